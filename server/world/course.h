/* The in-system jump of a pilot who has set a course. It turns the ship and goes the whole way to a
 * site. It also goes to the station, and ends in front of the slot, but a long trip there has one
 * stop on the way at which anything may turn up. */
#pragma once

#include "server/world/bubble.h"

/* Where the pilot's next jump leads. SITE_NONE means that it is the classic leap straight ahead:
 * they have no course, are already there, or are plainly heading somewhere else. */
Site course_of_jump(const Bubble *bubble, const Object *ship);

/* Moves the ship. */
void course_jump(Bubble *bubble, Object *ship, Site site);
