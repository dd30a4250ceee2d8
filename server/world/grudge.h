/* Who is out to get whom. Nothing is hostile to everybody: a ship holds grudges against particular
 * pilots' ships, so docking, jumping or dying ends them. */
#pragma once

#include "server/world/bubble.h"

bool grudge_held(const Object *ship, const Object *against);

/* Puts `against` first among the ship's grudges. With too many, the oldest goes. */
void grudge_take(Object *ship, const Object *against);

/* The same, for a ship that has shown its hand by firing. */
void grudge_declare(Object *ship, const Object *against);

/* A launched ship takes up its parent's quarrels. */
void grudge_inherit(Object *ship, const Object *parent);

void grudge_drop_all(Object *ship);
