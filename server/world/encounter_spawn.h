/* Spawns each kind of encounter: chooses the ship types, their positions and their first
 * intentions. encounters.h decides when.
 *
 * `ship` belongs to the pilot whom the encounter is for, and it appears ahead of them. Nothing
 * appears if the spot is inside a planet or a sun, or if the bubble is full. */
#pragma once

#include "server/world/bubble.h"

/* Near enough for a fight to start within seconds. */
enum { ENCOUNTER_CLOSE_RANGE = 6500 };

/* A spot in the pilot's frame: in the front window, and about that far off. */
Vec3 encounter_spot_ahead(Bubble *bubble, double range);

/* Spawns an object at rest at `spot`, which is in the ship's frame. NULL if it cannot. */
Object *encounter_spawn_at(Bubble *bubble, const Object *ship, ObjectType type, Vec3 spot);

/* The same for a ship with its AI on, which faces the pilot but has no grudge yet. */
Object *encounter_spawn_fighter(Bubble *bubble, const Object *ship, ObjectType type, Vec3 spot);

/* Spawns an object ahead with its AI off, crossing the pilot's path at that listed speed. */
Object *encounter_spawn_passer_by(Bubble *bubble, const Object *ship, ObjectType type, double range,
                                  int listed_speed);

void encounter_spawn_trader(Bubble *bubble, const Object *ship);
void encounter_spawn_junk(Bubble *bubble, const Object *ship);
void encounter_spawn_police(Bubble *bubble, const Object *ship);
void encounter_spawn_lone_hunter(Bubble *bubble, const Object *ship);
void encounter_spawn_pack(Bubble *bubble, const Object *ship, int size);
void encounter_spawn_thargoid(Bubble *bubble, const Object *ship);
void encounter_spawn_cougar(Bubble *bubble, const Object *ship);

/* The ship that the pilot's mission is to destroy. Each pilot on that mission gets their own. */
void encounter_spawn_mission_target(Bubble *bubble, const Object *ship, ObjectType type);

/* A ship of that type, already in a fight with the pilot. */
void encounter_spawn_pursuer(Bubble *bubble, const Object *ship, ObjectType type);
