#include "tests/support/check.h"

#include "common/base/util.h"
#include "common/rules/flight/approach.h"
#include "common/rules/galaxy/layout.h"
#include "server/world/star_system.h"
#include "tests/support/test_world.h"

enum { STARTS = 1000, PATIENCE_TICKS = 300 * TICKS_PER_SECOND };

typedef enum {
    START_ARRIVING,
    START_LAUNCHED,
    START_BY_THE_HULL,
    START_BEHIND_STATION,
    START_IN_SAFE_ZONE,
    START_BEHIND_PLANET,
    START_OVER_PLANET,
    START_BEHIND_SUN,
    START_KINDS,
} StartKind;

static Vec3 about(Rng *rng, Vec3 centre, double nearest, double furthest)
{
    double distance = rng_real(rng, nearest, furthest);
    return vec_along(centre, rng_direction(rng), distance);
}

static Vec3 start_position(StartKind kind, const SystemLayout *layout, Rng *rng)
{
    const Pose *station = &layout->station;
    Vec3 past_sun = vec_normalize(vec_sub(layout->sun, station->position));
    switch (kind) {
    case START_BY_THE_HULL:
        return about(rng, station->position, 400, 1500);
    case START_BEHIND_STATION:
        return vec_along(station->position, station->nose, -rng_real(rng, 400, 20000));
    case START_BEHIND_PLANET:
        return vec_along(layout->planet, station->nose, rng_real(rng, 27000, 150000));
    case START_OVER_PLANET:
        return about(rng, layout->planet, 27000, 40000);
    case START_BEHIND_SUN:
        return vec_along(layout->sun, past_sun, rng_real(rng, 27000, 90000));
    default:
        return about(rng, station->position, 1500, 22000);
    }
}

static void place_ship(Bubble *bubble, Pilot *pilot, StartKind kind, Rng *rng)
{
    if (kind == START_ARRIVING) {
        star_system_arrive(bubble, pilot, NULL);
        return;
    }
    if (kind == START_LAUNCHED) {
        star_system_launch(bubble, pilot);
        return;
    }
    SystemLayout layout = system_layout(&bubble->place.system);
    Vec3 position = start_position(kind, &layout, rng);
    Vec3 nose = rng_direction(rng);
    Pose pose = pose_facing(position, nose, rng_direction(rng));
    /* Any speed from which the ship could still stop short of the station. */
    const Hull *hull = hull_spec(pilot->commander.hull);
    double gap = vec_distance(position, layout.station.position) - STATION_CONTACT_RADIUS;
    int speed = rng_between(rng, 1, min_int(hull->handling.top_speed, (int)sqrt(gap)));
    bubble_launch(bubble, pilot, hull->type, &pose, speed);
}

/* Returns the seconds taken. Fails if the ship is so much as scratched. */
static double dock_from(int seed)
{
    Rng rng = {(uint64_t)seed};
    TestWorld *world = test_world_create((BubbleRules){0});
    world->bubble->rng = (Rng){rng_next(&rng)};
    star_system_populate(world->bubble, (SystemId){0, (uint8_t)rng_below(&rng, GALAXY_SYSTEMS)});
    Pilot *pilot = &world->pilots[world->pilot_count++];
    *pilot = (Pilot){.id = 1,
                     .commander = {.hull = seed % HULL_COUNT, .fittings = FITTING_DOCKING_COMPUTER},
                     .input.pressed = PRESS_DOCKING_ON};
    place_ship(world->bubble, pilot, seed % START_KINDS, &rng);

    while (pilot->bubble && world->bubble->tick < PATIENCE_TICKS)
        test_world_run(world, 1);
    double seconds = (double)world->bubble->tick / TICKS_PER_SECOND;
    int hits = test_world_count_events(world, EVENT_HIT);
    if (test_world_count_events(world, EVENT_DOCKED) != 1 || hits > 0)
        fail_msg("start %d (kind %d, hull %d): %d hits after %.0f s", seed, seed % START_KINDS,
                 seed % HULL_COUNT, hits, seconds);
    test_world_destroy(world);
    return seconds;
}

TEST(it_docks_every_hull_unhurt_from_a_thousand_starts)
{
    double total_s[START_KINDS] = {0}, longest_s[START_KINDS] = {0};
    for (int seed = 0; seed < STARTS; seed++) {
        double seconds = dock_from(seed);
        total_s[seed % START_KINDS] += seconds;
        longest_s[seed % START_KINDS] = fmax(longest_s[seed % START_KINDS], seconds);
    }
    for (StartKind kind = 0; kind < START_KINDS; kind++)
        print_message("start %d: mean %.0f s, longest %.0f s of game time\n", kind,
                      total_s[kind] * START_KINDS / STARTS, longest_s[kind]);
    assert_true(total_s[START_ARRIVING] * START_KINDS / STARTS < 70);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_docks_every_hull_unhurt_from_a_thousand_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
