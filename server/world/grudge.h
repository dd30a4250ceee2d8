/* Hostility. No ship is hostile to everybody: it holds grudges against particular pilots' ships. A
 * grudge ends when that ship docks, jumps or dies. */
#pragma once

#include "server/world/bubble.h"

bool grudge_held(const Object *ship, const Object *against);

/* Puts `against` first among the ship's grudges. With too many, the oldest goes. */
void grudge_take(Object *ship, const Object *against);

/* The same, and marks that the ship has fired on `against`. */
void grudge_declare(Object *ship, const Object *against);

/* Declares grudges against a pilot and their wingmates nearby, so that all see the ship as hostile.
 * Ships that are spawned one after another go for different members first. */
void grudge_declare_on_wing(const Bubble *bubble, Object *ship, const Object *against);

/* Copies the parent's grudges to a ship that it has launched. */
void grudge_inherit(Object *ship, const Object *parent);

void grudge_drop_all(Object *ship);
