/* Refits are improvements that are bought a mark at a time. They weigh nothing, move to each new
 * hull, and cannot be sold. None of them helps in a fight between pilots. */
#pragma once

#include "common/rules/career/commander.h"

typedef struct {
    const char *name;
    const char *effect; /* follows a figure, as in "8% more damage to AI ships" */
    int per_mark;       /* that figure */
} RefitSpec;

const RefitSpec *refit_spec(Refit refit);

/* The spec's figure for the mark that the commander has. */
int refit_bonus(const Commander *commander, Refit refit);

/* Of the next mark, in tenths of a credit; 0 if there is no better. */
int64_t refit_price(const Commander *commander, Refit refit);

WorkResult refit_check(const Commander *commander, Refit refit);
WorkResult refit_buy(Commander *commander, Refit refit);

/* The refit whose next mark costs least, or REFIT_COUNT if all are at their best. */
Refit refit_cheapest(const Commander *commander);
