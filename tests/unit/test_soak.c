/* The short form of bench_soak, and the frame transform on which a long run depends. */
#include "tests/support/check.h"

#include "tests/support/soak.h"

TEST(a_busy_universe_keeps_its_shape_and_its_size)
{
    Sim *sim = soak_create(4, 1);
    SoakFigures early = soak_run(sim, 8), late = soak_run(sim, 8);
    assert_true(late.deals > early.deals && late.dockings > early.dockings);
    assert_true(late.heap_bytes <= early.heap_bytes + early.heap_bytes / 2);
    assert_near(late.worst_skew, 0, 1e-9);
    assert_near(late.worst_drift, 0, 1e-3);
    sim_destroy(sim);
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
        cmocka_unit_test(a_busy_universe_keeps_its_shape_and_its_size),
        cmocka_unit_test(any_frame_can_be_undone_keeps_distances_and_shows_the_same_relations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
