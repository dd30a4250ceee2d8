/* The automatic camera director. It uses only the view state to choose a pilot and a camera angle.
 *
 * Each pilot has a score called heat, which rises when they fire or are hit and decays in a few
 * seconds. The director cuts to a pilot with clearly more heat than the current one, but gives
 * every shot a minimum length and waits for an explosion to finish. After a long quiet spell it
 * tries the next pilot. */
#pragma once

#include "client/state/view_state.h"
#include "proto/messages/message.h"

typedef enum { ANGLE_SHOULDER, ANGLE_COCKPIT, ANGLE_CHASE, ANGLE_COUNT } Angle;

/* Starts as all zeros. */
typedef struct {
    Angle angle;
    double shot_s, quiet_s, wrecked_s; /* how long each has lasted */
    float heat[SLOT_COUNT];
} Director;

/* `view_state` may be NULL. True if there is a request to be sent. */
bool director_update(Director *director, const ViewState *view_state, double elapsed_s,
                     Message *request);
