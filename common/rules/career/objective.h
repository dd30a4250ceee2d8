/* An objective is one thing for a commander to do, and a reward is what it earns. Both are plain
 * data, from which the rows of mission_table.c and job_table.c are made. */
#pragma once

#include "common/rules/flight/object_type.h"
#include "common/rules/galaxy/site.h"

typedef struct Commander Commander;

typedef enum {
    OBJECTIVE_NONE,    /* can never be met */
    OBJECTIVE_DOCK,    /* reach any station in `galaxies`, with at least `min_points` */
    OBJECTIVE_FLY_TO,  /* fly into the station of `system`; an escape pod does not count */
    OBJECTIVE_DESTROY, /* destroy the ship of type `target` that appears for them in `system` */
    OBJECTIVE_REACH,   /* fly close to the `target` that appears for them in `system` */
    OBJECTIVE_PROTECT, /* beat off all who attack the `target` that appears for them in `system` */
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
    Site site; /* where in `system` it is; SITE_NONE if it has to be searched for */
} Objective;

/* Whether the commander is in the objective's system. */
bool objective_is_here(const Objective *objective, const Commander *commander);

/* For a commander who has reached a station, by flying in or in an escape pod. */
bool objective_met_by_docking(const Objective *objective, const Commander *commander,
                              bool flown_in);

typedef struct {
    int64_t cash_tenths;
    uint32_t points;
    uint16_t fittings; /* Fitting bits */
} Reward;
