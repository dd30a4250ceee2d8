/* Hold space, in tonnes. Cargo, equipment and Trumbles share it. Breeding Trumbles or an imported
 * commander can overload it, in which case nothing more goes in. */
#pragma once

#include "common/rules/career/commander.h"

int hold_capacity(const Commander *commander);

/* Trumbles and a job's load included. */
int hold_cargo_weight(const Commander *commander);

int hold_equipment_weight(const Commander *commander);

/* Never below 0. */
int hold_free(const Commander *commander);

/* How many more units of `good` would go in. */
int hold_room_for(const Commander *commander, Good good);

/* A score for the illegal goods aboard. It sets the chance of meeting the police, and launching
 * adds it to the legal record. */
int hold_contraband(const Commander *commander);
