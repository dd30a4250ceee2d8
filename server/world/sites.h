/* What a pilot finds at the sites of site.h. Nothing is there until somebody comes. Then rocks,
 * pirates or traders are kept up around each visitor, so that nobody waits and nobody is crowded
 * out. */
#pragma once

#include "common/rules/galaxy/site.h"
#include "server/world/bubble.h"

/* For a pilot's ship, whenever bubble_survey_due(). */
void sites_survey(Bubble *bubble, Object *ship);

/* The site that a ship is at, or SITE_NONE. */
Site sites_locate(const Bubble *bubble, const Object *ship);

/* In the stored frame. */
Vec3 sites_position(const Bubble *bubble, Site site);

/* The system's hermit, who is spawned if need be. NULL if there is no room. */
Object *sites_hermit(Bubble *bubble);

/* A pilot's ship has hurt `victim`. A trader of the lane who has had enough drops their cargo. */
void sites_witness_attack(Bubble *bubble, const Object *ship, Object *victim);
