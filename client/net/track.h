/* One predicted object: a mover that has been stepped up to the present, and the remainder of its
 * last correction, which fades so that nothing jumps. Poses are in the anchor's frame, so that an
 * error in predicting the pilot's own ship moves nothing else. */
#pragma once

#include "common/rules/flight/mover.h"

typedef struct {
    Mover mover;
    Pose shown;  /* the mover's pose with the fading error added */
    Pose before; /* what was shown a tick earlier */
    bool settling;
    Vec3 position_error, nose_error, roof_error;
} Track;

/* Puts the object there at once, with no fading. */
void track_place(Track *track, const Mover *mover);

/* Replaces the prediction with a better one. Returns the distance between the two. */
double track_correct(Track *track, const Mover *mover);

void track_step(Track *track, Tick tick);

/* The shown pose, interpolated `share` of the way from the last tick to this one. */
Pose track_between(const Track *track, double share);
