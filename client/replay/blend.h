/* Makes a sky out of two stills, and a still out of a sky. */
#pragma once

#include "client/net/sky.h"
#include "proto/recording/still.h"

/* Large: allocate it. */
typedef struct {
    Sky sky;
    Contact contacts[SLOT_COUNT];
    Blast blasts[STILL_BLASTS_MAX];
    uint16_t later[SLOT_COUNT]; /* by slot: an object's place in the later still, if it is there */
} Blend;

typedef struct {
    const Still *before, *after;
    double share;       /* of the way from one to the other */
    double ticks_since; /* the first */
    double time_s;
} Moment;

/* The sky from one of `before`'s objects, or if `aboard` is NULL from a camera at `camera`. */
const Sky *blend_sky(Blend *blend, const Moment *moment, const StillObject *aboard,
                     const Pose *camera);

/* For a viewer who is aboard a ship. Only that one has dials. */
void still_from_sky(Still *still, const Sky *sky);
