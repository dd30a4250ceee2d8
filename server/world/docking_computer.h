/* The docking computer as a fitting: switching it on and off, and handing it the controls. How it
 * flies is in common/rules/flight/autopilot.h. */
#pragma once

#include "server/world/bubble.h"

/* Answers its keys, and switches it off if it has been destroyed or the station turns hostile. */
void docking_computer_operate(Bubble *bubble, Object *ship);

/* The pilot's input, with the computer's hands on stick and throttle while it is on. The views and
 * the weapons stay the pilot's. */
Input docking_computer_input(const Bubble *bubble, const Object *ship);
