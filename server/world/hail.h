/* Radio calls from AI ships and stations, and the registrations that identify the sender and the
 * recipient. */
#pragma once

#include "server/world/bubble.h"

/* An object's registration as a pilot is allowed to know it. */
Registration hail_registration(const Bubble *bubble, const Object *object, const Pilot *viewer);

/* Half of the time, a ship that has just turned up calls a pilot with one of `group`'s lines. */
void hail_maybe(Bubble *bubble, const Object *sender, const Object *ship, RadioCode group);

/* Every pilot in the safe zone hears what the station says, whoever it is said to. */
void hail_from_station(Bubble *bubble, const Object *recipient, RadioCode code);

RadioCode hail_any_line(Bubble *bubble, RadioCode group);
