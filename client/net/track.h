/* One object as the client follows it: a mover carried up to the present, and what is left of the
 * last correction, which fades so that nothing jumps. All in the anchor's frame, so that a mistake
 * about the own ship moves nothing else. */
#pragma once

#include "common/rules/flight/mover.h"

typedef struct {
    Mover mover;
    Pose shown;  /* the mover's pose with the fading error added */
    Pose before; /* what was shown a tick earlier */
    bool settling;
    Vec3 position_error, nose_error, roof_error;
} Track;

void track_place(Track *track, const Mover *mover);

/* Takes a better idea of the present. Returns how far off the old one was. */
double track_correct(Track *track, const Mover *mover);

void track_step(Track *track, Tick tick);

/* `share` of the way from the last tick to this one. */
Pose track_between(const Track *track, double share);
