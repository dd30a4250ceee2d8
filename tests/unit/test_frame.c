#include "tests/support/check.h"

#include "common/base/rng.h"
#include "common/rules/flight/laser.h"
#include "common/rules/flight/object_type.h"

static const double EXACT = 1e-9;

TEST(back_to_back_pilots_are_each_behind_the_other)
{
    Pose first = POSE_ORIGIN;
    Pose second = {{0, 0, -256}, {-1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
    assert_vec_near(frame_pose_in(&second, &first).position, ((Vec3){0, 0, -256}), EXACT);
}

TEST(the_second_pilot_sees_the_first_and_an_object_in_their_own_frame)
{
    Pose first = POSE_ORIGIN;
    Pose second = {{1000, 0, 0}, {0, 0, 1}, {0, 1, 0}, {-1, 0, 0}};
    Pose seen = frame_pose_in(&second, &first);
    assert_vec_near(seen.position, ((Vec3){0, 0, 1000}), EXACT);
    assert_vec_near(seen.nose, ((Vec3){1, 0, 0}), EXACT);
    assert_vec_near(frame_point_in(&second, (Vec3){400, 50, 200}), ((Vec3){200, 50, 600}), EXACT);
}

TEST(each_window_turns_the_sky_as_the_original_did)
{
    const Vec3 expected[VIEW_COUNT] = {{1, 2, 3}, {-1, 2, -3}, {3, 2, -1}, {-3, 2, 1}};
    for (View view = 0; view < VIEW_COUNT; view++) {
        Pose window = frame_of_view(view);
        assert_vec_near(frame_point_in(&window, (Vec3){1, 2, 3}), expected[view], EXACT);
    }
}

TEST(the_sights_are_a_cylinder_as_wide_as_the_target)
{
    double radius = object_spec(TYPE_COBRA_MK3)->target_radius;
    assert_true(laser_in_sights((Vec3){67, 67, 5000}, radius));
    assert_false(laser_in_sights((Vec3){68, 68, 5000}, radius));
    assert_true(laser_in_sights((Vec3){67, 67, 65000}, radius));
    assert_false(laser_in_sights((Vec3){0, 0, 65536}, radius));
    assert_false(laser_in_sights((Vec3){0, 0, -1}, radius));
}

TEST(rolling_right_lowers_the_right_wing_and_diving_lowers_the_nose)
{
    Pose rolled = POSE_ORIGIN, dived = POSE_ORIGIN;
    pose_turn(&rolled, 0.1, 0);
    pose_turn(&dived, 0, 0.1);
    assert_near(rolled.side.y, -sin(0.1), 1e-7);
    assert_near(dived.nose.y, -sin(0.1), 1e-7);
}

static Pose any_pose(Rng *rng)
{
    Vec3 direction = rng_direction(rng);
    Vec3 position = vec_scale(direction, pow(10, rng_real(rng, 0, 7)));
    Vec3 nose = rng_direction(rng);
    return pose_facing(position, nose, rng_direction(rng));
}

static void assert_same_pose(Pose a, Pose b)
{
    assert_vec_near(a.position, b.position, 1e-5);
    assert_vec_near(a.side, b.side, 1e-12);
    assert_vec_near(a.roof, b.roof, 1e-12);
    assert_vec_near(a.nose, b.nose, 1e-12);
}

TEST(any_frame_can_be_undone_keeps_distances_and_shows_the_same_relations)
{
    Rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        Pose frame = any_pose(&rng);
        Pose a = any_pose(&rng);
        Pose b = any_pose(&rng);
        Pose a_in = frame_pose_in(&frame, &a), b_in = frame_pose_in(&frame, &b);
        assert_same_pose(frame_pose_out(&frame, &a_in), a);
        assert_same_pose(frame_pose_in(&frame, &frame), POSE_ORIGIN);
        assert_same_pose(frame_pose_in(&a_in, &b_in), frame_pose_in(&a, &b));
        assert_near(vec_distance(a_in.position, b_in.position),
                    vec_distance(a.position, b.position), 1e-5);
        assert_vec_near(vec_cross(a_in.side, a_in.roof), a_in.nose, 1e-12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(back_to_back_pilots_are_each_behind_the_other),
        cmocka_unit_test(the_second_pilot_sees_the_first_and_an_object_in_their_own_frame),
        cmocka_unit_test(each_window_turns_the_sky_as_the_original_did),
        cmocka_unit_test(the_sights_are_a_cylinder_as_wide_as_the_target),
        cmocka_unit_test(rolling_right_lowers_the_right_wing_and_diving_lowers_the_nose),
        cmocka_unit_test(any_frame_can_be_undone_keeps_distances_and_shows_the_same_relations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
