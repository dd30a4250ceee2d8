/* A star system as a bubble: planet, sun and station, and the ways in.
 *
 * The world flies ships and reports when they leave. What that does to a career, and which bubble
 * comes next, is for the game mode:
 *   EVENT_DOCKED, EVENT_ESCAPED   the ship has already gone from the bubble
 *   EVENT_COUNTDOWN_OVER          the ship is still there, alive; the mode makes the jump
 * Poses here are relative to the anchor. Each way in returns NULL if the bubble is full. */
#pragma once

#include "server/world/bubble.h"

/* Call one of these on a new bubble. */
void star_system_populate(Bubble *bubble, SystemId id);
void star_system_make_witchspace(Bubble *bubble, SystemId left);

/* Launches a ship from the station's slot. Nothing can block it. */
Object *star_system_launch(Bubble *bubble, Pilot *pilot);

/* Brings a ship out of hyperspace beside `companion`, a ship in this bubble. With NULL it arrives
 * at a random point, if possible out of every pilot's scanner range. */
Object *star_system_arrive(Bubble *bubble, Pilot *pilot, const Object *companion);

/* Puts a ship back where it was saved, moved clear of the planet, sun or station if need be. */
Object *star_system_resume(Bubble *bubble, Pilot *pilot, const Pose *pose);

/* A place in formation with `leader`, in the stored frame. Each pilot has their own. */
Pose star_system_alongside(const Object *leader, const Pilot *pilot);

/* NULL except in a system. */
static inline Object *bubble_station(const Bubble *bubble)
{
    return bubble_find(bubble, bubble->place.station);
}

bool in_safe_zone(const Bubble *bubble, const Object *object);
