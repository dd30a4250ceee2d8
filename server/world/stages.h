/* One tick of a bubble, in stages that can be called separately. Normal flight runs them all. A
 * scene with nobody at the controls, such as the end of a duel, leaves out the first.
 * server/snapshot then publishes the result. */
#pragma once

#include "server/world/bubble.h"

/* Hands each pilot's input to their ship. */
void stage_controls(Bubble *bubble);

/* Tactics, then movement, then the move into player 1's new frame. */
void stage_objects(Bubble *bubble, Tick tick);

/* Weapons, collisions, recharging, planet and sun, and last of all deaths. */
void stage_world(Bubble *bubble);

void bubble_tick(Bubble *bubble, Tick tick);
