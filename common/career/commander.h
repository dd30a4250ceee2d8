/* A commander: everything about a pilot that outlasts a flight. A match flies a throwaway one. */
#pragma once

#include "common/hull.h"
#include "common/laser.h"
#include "common/name.h"

typedef enum {
    FITTING_LARGE_BAY = 1 << 0,
    FITTING_ECM = 1 << 1,
    FITTING_SCOOPS = 1 << 2,
    FITTING_ESCAPE_POD = 1 << 3,
    FITTING_ENERGY_BOMB = 1 << 4,
    FITTING_IFF = 1 << 5,
    FITTING_EXTRA_ENERGY = 1 << 6,
    FITTING_NAVAL_ENERGY = 1 << 7,
    FITTING_DOCKING_COMPUTER = 1 << 8,
    FITTING_GALACTIC_DRIVE = 1 << 9,
} Fitting;

typedef struct {
    char name[NAME_SIZE];
    HullId hull;
    LaserKind lasers[VIEW_COUNT];
    uint16_t fittings;
    uint8_t missiles;
    uint8_t fuel_tenths;
} Commander;
