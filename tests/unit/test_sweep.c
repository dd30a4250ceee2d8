/* The sweep's shortcut to what is in the sights, against looking at everything. */
#include "tests/support/check.h"

#include "common/rules/flight/laser.h"
#include "server/world/sweep.h"
#include "tests/support/test_world.h"

enum { RAYS = 200, TARGETS = 40, RADIUS = UINT8_MAX };

static bool ray_meets(Ray ray, const Object *wanted)
{
    for (const Object *object = ray_next(&ray); object; object = ray_next(&ray))
        if (object == wanted)
            return true;
    return false;
}

/* At the rim of the beam, and for the most part at one of its ends. */
static Vec3 spot_barely_in_sights(Rng *rng)
{
    const double depths[] = {1, LASER_RANGE - 1, rng_real(rng, 1, LASER_RANGE - 1)};
    double angle = rng_real(rng, -4, 4);
    return (Vec3){(RADIUS - 1) * cos(angle), (RADIUS - 1) * sin(angle), depths[rng_below(rng, 3)]};
}

TEST(a_ray_meets_all_that_is_barely_in_the_sights_whichever_way_it_points)
{
    Rng rng = {1};
    for (int i = 0; i < RAYS; i++) {
        TestWorld *world = test_world_create((BubbleRules){0});
        Vec3 nose = i == 0 ? (Vec3){0, 0, 1} : rng_direction(&rng);
        Pose window = pose_facing(vec_scale(rng_direction(&rng), 5000), nose, (Vec3){0, 1, 0});
        const Object *targets[TARGETS];
        for (int k = 0; k < TARGETS; k++) {
            Vec3 spot = spot_barely_in_sights(&rng);
            assert_true(laser_in_sights(spot, RADIUS));
            targets[k] =
                test_world_add_object(world, TYPE_VIPER, frame_point_out(&window, spot), nose);
        }
        sweep_sort(world->bubble);
        for (int k = 0; k < TARGETS; k++)
            assert_true(ray_meets(sweep_ray(world->bubble, &window), targets[k]));
        test_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_all_that_is_barely_in_the_sights_whichever_way_it_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
