/* Who was after a pilot when they left the game in flight. It is saved with them and is there again
 * when they resume, so that quitting shakes off nobody, and brings back nobody who was beaten.
 *
 * A ship that another pilot has on their scanner is part of their game too. It stays where it is,
 * and is not saved, so no ship can be killed twice. */
#pragma once

#include "server/world/object.h"

enum { PURSUERS_MAX = 12 };

typedef struct {
    uint8_t ships[PURSUERS_MAX]; /* ObjectTypes, then zeros */
    bool station_hostile;
} Pursuit;

/* Each of these needs the pilot's ship to be in a bubble. */

Pursuit pursuit_capture(const Pilot *pilot);

/* Takes the ships that pursuit_capture lists out of the bubble. */
void pursuit_suspend(const Pilot *pilot);

/* They come back repaired, and ahead of the pilot. Any number that is no ship's is skipped. */
void pursuit_resume(Pilot *pilot, const Pursuit *pursuit);
