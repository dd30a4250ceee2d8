/* The AI that flies the demo when nobody is playing. It sees what a player would, and presses the
 * same keys. */
#pragma once

#include "client/input/keylog.h"
#include "client/net/fighter.h"

/* Starts as all zeros but for the fighter's `rng`. */
typedef struct {
    Fighter fighter;
    double next_look_s; /* by the view state's clock */
} DemoPilot;

/* Every frame. `keys` must have a plain key for each flight control, as the standard scheme has. */
void demo_pilot_fly(DemoPilot *pilot, const ViewState *view_state, KeyLog *keys);

void demo_pilot_release_keys(KeyLog *keys);
