#include "common/rules/galaxy/site.h"

#include <assert.h>

#include "common/base/util.h"
#include "common/rules/galaxy/layout.h"

/* The sites stand round a ring, on the far side of the station from the planet. */
enum { RING_BEHIND_STATION = 50000, RING_RADIUS_MIN = 64000, RING_RADIUS_STEP = 4000 };

static const struct {
    const char *name, *purpose;
} SITES[SITE_COUNT] = {
    [SITE_NONE] = {"Nowhere", ""},
    [SITE_STATION] = {"Station", "The jump ends in front of the slot."},
    [SITE_FIELD] = {"Asteroid field", "Shoot the rocks and scoop the ore."},
    [SITE_HAUNT] = {"Pirate haunt", "They come in waves, with prices on their heads."},
    [SITE_LANE] = {"Trade lane", "A trader who is hurt drops cargo. That is a crime."},
    [SITE_HERMIT] = {"Hermit", "Fly close for a free tank of fuel."},
};

const char *site_name(Site site)
{
    assert(site < SITE_COUNT);
    return SITES[site].name;
}

const char *site_purpose(Site site)
{
    assert(site < SITE_COUNT);
    return SITES[site].purpose;
}

bool site_exists(const StarSystem *system, Site site)
{
    return site != SITE_NONE && (site != SITE_HAUNT || system->government < GOVERNMENT_DEMOCRACY);
}

Vec3 site_position(const StarSystem *system, Site site)
{
    Pose station = system_layout(system).station;
    if (site < SITE_FIELD)
        return station.position;
    int number = (int)site - SITE_FIELD;
    double turns = (double)number / (SITE_COUNT - SITE_FIELD) + system->seed.words[0] / 65536.0;
    double radius = RING_RADIUS_MIN + RING_RADIUS_STEP * (system->seed.words[1] >> 2 * number & 3);
    return frame_point_out(&station, (Vec3){radius * cos(2 * PI * turns),
                                            radius * sin(2 * PI * turns), -RING_BEHIND_STATION});
}

Site site_at(const StarSystem *system, Vec3 position)
{
    for (Site site = SITE_FIELD; site < SITE_COUNT; site++)
        if (vec_within(position, site_position(system, site), SITE_RADIUS))
            return site;
    return SITE_NONE;
}

Good site_ore(const StarSystem *system)
{
    static const Good ORES[] = {GOOD_GOLD, GOOD_PLATINUM, GOOD_GEM_STONES};
    return ORES[system->seed.words[2] % COUNT_OF(ORES)];
}
