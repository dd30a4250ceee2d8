/* The decisions of AI ships: whom to fight, and when to flee, bail out or launch escorts. A match's
 * AI pilots use the same code. The steering is in dogfight.h and traffic.h. */
#pragma once

#include "server/world/bubble.h"

enum { TACTICS_TURN_BEATS = 8 };

/* Once a beat. */
void tactics_run(Bubble *bubble);

/* A pilot's ship has hit `victim`, or launched a missile at it. */
void tactics_provoke(const Bubble *bubble, Object *victim, const Object *by);

/* Whether `object` is an AI ship or a missile that is out to get the pilot, who is in flight. */
bool tactics_hostile_to(const Object *object, const Pilot *pilot);

/* Makes an AI ship give up its fight for good, and fly straight off. */
void tactics_leave(const Bubble *bubble, Object *ship);
