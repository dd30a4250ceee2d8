/* Interpolates between two recorded frames to make a view state, and converts a view state to a
 * recorded frame. */
#pragma once

#include "client/net/sky.h"
#include "proto/recording/still.h"

/* Too large for the stack. */
typedef struct {
    Sky sky;
    Contact contacts[SLOT_COUNT];
    Blast blasts[STILL_BLASTS_MAX];
    uint16_t later[SLOT_COUNT]; /* by slot: the object's index in the later frame, if it is there */
} Blend;

typedef struct {
    const Still *before, *after;
    double share;       /* from 0 at `before` to 1 at `after` */
    double ticks_since; /* since `before` */
    double time_s;
} Moment;

/* The view from `aboard`, which is one of `before`'s objects, or from `camera` if that is NULL. */
const Sky *blend_sky(Blend *blend, const Moment *moment, const StillObject *aboard,
                     const Pose *camera);

/* The viewer must be aboard a ship. Only that ship's dials are recorded. */
void still_from_sky(Still *still, const Sky *sky);
