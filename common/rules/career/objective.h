/* An objective is one thing for a commander to do, and a reward is what it earns. Both are plain
 * data, from which the rows of mission_table.c are made. */
#pragma once

#include "common/rules/flight/object_type.h"
#include "common/rules/galaxy/galaxy.h"

typedef enum {
    OBJECTIVE_NONE,    /* can never be met */
    OBJECTIVE_DOCK,    /* reach any station in `galaxies`, with at least `min_points` */
    OBJECTIVE_FLY_TO,  /* fly into the station of `system`; an escape pod does not count */
    OBJECTIVE_DESTROY, /* destroy the ship of type `target` that appears for them in `system` */
} ObjectiveKind;

#define IN_GALAXY(number) (1 << ((number)-1)) /* counted from 1, as players do */
enum { IN_ANY_GALAXY = (1 << GALAXY_COUNT) - 1 };

/* Each kind uses only the fields that its comment names. */
typedef struct {
    ObjectiveKind kind;
    uint8_t galaxies; /* IN_GALAXY bits */
    int min_points;
    SystemId system;
    ObjectType target;
} Objective;

typedef struct {
    int64_t cash_tenths;
    uint32_t points;
    uint16_t fittings; /* Fitting bits */
} Reward;
