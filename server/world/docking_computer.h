/* Switches the docking computer on and off, and gives it the controls. Its steering is in
 * autopilot.h. */
#pragma once

#include "server/world/bubble.h"

/* Handles its keys, and switches it off if it has been destroyed or the station turns hostile. */
void docking_computer_operate(Bubble *bubble, Object *ship);

/* The pilot's input, with the stick and throttle replaced by the computer's while it is on. The
 * pilot keeps the views and the weapons. */
Input docking_computer_input(const Bubble *bubble, const Object *ship);
