/* A site is somewhere in a system that is worth flying to. Players know them as places. They come
 * from the system's seed, so they are the same for everybody and nothing is stored. */
#pragma once

#include "common/base/vec.h"
#include "common/rules/galaxy/market.h"

/* These go on the wire, so new ones go at the end. */
typedef enum {
    SITE_NONE,
    SITE_STATION,
    SITE_FIELD,
    SITE_HAUNT,
    SITE_LANE,
    SITE_HERMIT,
    SITE_COUNT,
} Site;

enum { SITE_RADIUS = 24000 };

/* Such as "Asteroid field". */
const char *site_name(Site site);

/* A line on what there is to do there. */
const char *site_purpose(Site site);

/* The best-policed systems have no pirate haunt. */
bool site_exists(const StarSystem *system, Site site);

/* In the system's own frame (see layout.h). No site overlaps another, a body or the safe zone. */
Vec3 site_position(const StarSystem *system, Site site);

/* The site other than the station that a position is in, or SITE_NONE. */
Site site_at(const StarSystem *system, Vec3 position);

/* What the rocks of the system's asteroid field hold. */
Good site_ore(const StarSystem *system);
