/* Missiles, and the E.C.M. that destroys them. */
#pragma once

#include "server/world/bubble.h"

/* A pilot's missile and E.C.M. keys, and the search for a lock. */
void missiles_operate(Bubble *bubble, Object *ship);

/* How many a ship has left, whoever flies it. */
uint8_t *missiles_aboard(Object *ship);

/* Returns false, and spends nothing, when the launcher is jammed. */
bool missiles_launch(Bubble *bubble, Object *ship, Object *target);

/* Once a beat. */
void missiles_steer(Bubble *bubble);

/* Running E.C.M.s destroy missiles, and the rest strike what they have reached. */
void missiles_resolve(Bubble *bubble);

/* Whether anybody's E.C.M. is running within reach of `object`. */
bool ecm_running_near(const Bubble *bubble, const Object *object);
