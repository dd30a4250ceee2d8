/* The AI ships that were attacking a pilot who logged out in flight. They are saved with the
 * commander and spawned again on resuming, so that logging out is no escape.
 *
 * A ship that another pilot has on their scanner stays in the bubble and is not saved, so that it
 * cannot be killed twice. */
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

/* Spawns the saved ships ahead of the pilot, at full energy. A number that is not a ship type is
 * skipped. */
void pursuit_resume(Pilot *pilot, const Pursuit *pursuit);
