/* A spectator looks out of one pilot's ship at a time. */
#pragma once

#include "server/game/guest.h"

/* Sets the guest's viewpoint in `scene`: the pilot whom they watch, or somebody else if that pilot
 * has gone, or a still camera if nobody is flying. */
void watch_follow(Guest *guest, const Scene *scene);

/* Moves on to the next pilot (1) or the one before (-1), in order of joining. */
void watch_step(Guest *guest, const Scene *scene, int step);
