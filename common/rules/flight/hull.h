/* The hulls that a pilot can fly. */
#pragma once

#include "common/rules/flight/flight.h"
#include "common/rules/flight/object_type.h"

/* These numbers are saved with a commander and feed the courier offers. */
typedef enum {
    HULL_COBRA_MK3,
    HULL_ADDER,
    HULL_GECKO,
    HULL_MORAY,
    HULL_COBRA_MK1,
    HULL_FER_DE_LANCE,
    HULL_PYTHON,
    HULL_BOA,
    HULL_ANACONDA,
    HULL_ASP,
    HULL_SIDEWINDER,
    HULL_KRAIT,
    HULL_MAMBA,
    HULL_COUNT,
} HullId;

enum { SHIELD_STRENGTH_STANDARD = 7, MISSILES_MAX = 16, FUEL_TENTHS_MAX = 125 };

typedef struct {
    ObjectType type; /* its name, looks, target radius and size class */
    Handling handling;
    uint8_t shield_strength;
    uint8_t recharge; /* energy gained every eighth beat */
    uint8_t laser_mounts;
    uint8_t missiles;
    uint8_t tank_tenths;
    uint8_t hold_t, large_hold_t;
    uint8_t price_category;
    uint8_t max_economy; /* shipyards in poorer economies do not stock it */
    bool anarchy_only;
    int32_t price_cr;
} Hull;

const Hull *hull_spec(HullId id);

/* What a laser or missile hit of `damage` costs behind shields of the given strength. */
int hull_damage_taken(int shield_strength, int damage);
