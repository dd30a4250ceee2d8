#include "common/rules/galaxy/layout.h"

enum {
    LEAGUE = 65536, /* the original places bodies by the top byte of a coordinate */
    SUN_SIDESTEP = 65792,
    STATION_ORBIT = 2 * BODY_RADIUS,
    DODO_TECH_LEVEL = 11,
};

ObjectType system_station_type(const StarSystem *system)
{
    return system->tech_level >= DODO_TECH_LEVEL ? TYPE_DODO : TYPE_CORIOLIS;
}

/* Original routine SOLAR. */
SystemLayout system_layout(const StarSystem *system)
{
    int ahead = seed_high_byte(system->seed, 0) % 4 + 3, aside = ahead / 2;
    int sun_aside = seed_high_byte(system->seed, 2) % 4;
    int sun_behind = seed_high_byte(system->seed, 1) % 8 | 1;
    Vec3 planet = vec_scale((Vec3){aside, aside, ahead}, LEAGUE);
    Vec3 inward = vec_normalize(planet);
    return (SystemLayout){
        .planet = planet,
        .sun = {sun_aside * SUN_SIDESTEP, planet.y, -sun_behind * LEAGUE},
        .station = pose_facing(vec_along(planet, inward, -STATION_ORBIT), inward, (Vec3){0, 1, 0}),
        .planet_type = (system->tech_level - 1) & 2 ? TYPE_PLANET_CRATER : TYPE_PLANET_MERIDIANS,
        .station_type = system_station_type(system),
    };
}
