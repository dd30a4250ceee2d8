/* A bot that flies by keyboard, for the title's demo and the load program. Every 100 to 400 ms it
 * reads the view state and picks the keys to hold until next time. It tries each combination
 * through the flight step, and takes the one that brings the sights nearest to its target. */
#pragma once

#include "client/state/view_state.h"
#include "common/base/rng.h"

/* Starts as all zeros but for `rng`. */
typedef struct {
    Rng rng;
    Input input;
    int ticks_left;
    Slot target;
} Fighter;

static inline bool fighter_wants_look(const Fighter *fighter)
{
    return fighter->ticks_left <= 0;
}

bool fighter_is_prey(const Contact *contact);

void fighter_look(Fighter *fighter, const ViewState *view_state);

/* The same with a target of the caller's choosing, which may be NULL. */
void fighter_attack(Fighter *fighter, const ViewState *view_state, const Contact *target);

/* An InputSource's `read`, whose context is a Fighter. */
Input fighter_read(void *context);
