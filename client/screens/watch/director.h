/* The director decides whom to watch, and how, from nothing but the sky.
 *
 * Each pilot gathers heat by firing and being hit, and loses it in a few seconds. The director cuts
 * to one who is clearly hotter than the present subject, but lets every shot run for a while, and
 * stays on an explosion. When nothing happens for long, it tries the next pilot. */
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
