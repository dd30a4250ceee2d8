/* The options for each seat of a duel. One table gives the rows of the set-up screen, the
 * protocol's ranges, and the words that an organiser types. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/error.h"
#include "common/rules/flight/hull.h"
#include "common/rules/flight/laser.h"
#include "common/rules/flight/object_type.h"

typedef enum {
    DUEL_SHIP,
    DUEL_LASER,
    DUEL_ENERGY_UNIT,
    DUEL_MISSILES,
    DUEL_ECM,
    DUEL_WIN_BY,
    DUEL_PILOT,
    DUEL_OPTION_COUNT,
    DUEL_EQUIPMENT_COUNT = DUEL_WIN_BY, /* the options before this one can be randomised */
} DuelOption;

/* The choices for DUEL_PILOT. */
typedef enum { FLOWN_BY_PERSON, FLOWN_BY_NOVICE, FLOWN_BY_VETERAN, FLOWN_BY_ACE } FlownBy;
enum { FLOWN_BY_COUNT = FLOWN_BY_ACE + 1, DUEL_CHOICES_MAX = 9 };

/* As settings spell FLOWN_BY_NOVICE and those after it. */
extern const char *const SKILL_KEYS[FLOWN_BY_COUNT - FLOWN_BY_NOVICE];

typedef struct {
    const char *key, *label;
    int count;
    const char *choices[DUEL_CHOICES_MAX];
} DuelOptionSpec;

const DuelOptionSpec *duel_option_spec(DuelOption option);

typedef struct {
    uint8_t chosen[DUEL_OPTION_COUNT]; /* each indexes its option's `choices` */
} DuelSetup;

/* A person in a Cobra with a pulse laser and three missiles, fighting for survival. */
DuelSetup duel_setup_default(void);

/* Moves to the next choice (1) or the previous one (-1), wrapping round at the ends. */
void duel_setup_step(DuelSetup *setup, DuelOption option, int step);

/* From text such as "ship=krait", in any case. Who flies cannot be set this way. */
bool duel_setup_assign(DuelSetup *setup, const char *assignment, Error *error);

const char *duel_setup_words(const DuelSetup *setup, DuelOption option);
ObjectType duel_setup_ship(const DuelSetup *setup);

/* Whose figures it has, when hulls have their own. Two of the ships are sold nowhere, and borrow.
 */
HullId duel_setup_hull(const DuelSetup *setup);

LaserKind duel_setup_laser(const DuelSetup *setup);

/* 0 when only survival wins. */
int duel_setup_hits_to_win(const DuelSetup *setup);
