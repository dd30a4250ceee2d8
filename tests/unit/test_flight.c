#include "tests/support/check.h"

#include "common/rules/flight/bodies.h"
#include "common/rules/flight/laser.h"
#include "common/rules/flight/mover.h"

static Mover cobra(void)
{
    return (Mover){.pose = POSE_ORIGIN, .motion = {.speed = SPEED_STEPS}, .helm = HELM_CLASSIC};
}

static void hold(Mover *ship, uint16_t keys, int beats)
{
    ship->input.held = keys;
    for (Tick tick = 0; tick < beats * TICKS_PER_BEAT; tick++)
        mover_step(ship, tick);
}

TEST(the_stick_takes_the_classic_time_to_go_over_and_to_come_back)
{
    Mover ship = cobra();
    hold(&ship, HELD_ROLL_RIGHT | HELD_CLIMB, 9);
    assert_true(ship.motion.roll < 127 * STICK_STEPS);
    hold(&ship, HELD_ROLL_RIGHT | HELD_CLIMB, 2);
    assert_int_equal(ship.motion.roll, 127 * STICK_STEPS);
    assert_int_equal(ship.motion.pitch, -127 * STICK_STEPS);
    hold(&ship, 0, 64);
    assert_int_equal(ship.motion.roll, 0);
    assert_true(ship.motion.pitch < 0);
}

TEST(full_stick_turns_at_the_classic_rates)
{
    Mover rolling = cobra(), diving = cobra();
    rolling.input = (Input){.roll_axis = AXIS_MAX};
    diving.input = (Input){.pitch_axis = AXIS_MAX};
    hold(&rolling, HELD_STICK, 1);
    hold(&diving, HELD_STICK, 1);
    assert_near(asin(rolling.pose.roof.x), 31.0 / 256, 1e-7);
    assert_near(asin(-diving.pose.nose.y), 8.0 / 256, 1e-7);
}

TEST(the_opposite_key_recentres_unless_that_is_switched_off)
{
    Mover ship = cobra();
    hold(&ship, HELD_DIVE, 10);
    Mover stubborn = ship;
    hold(&ship, HELD_CLIMB, 1);
    hold(&stubborn, HELD_CLIMB | HELD_NO_RECENTRE, 1);
    assert_true(ship.motion.pitch <= 0);
    assert_true(stubborn.motion.pitch > 100 * STICK_STEPS);
}

TEST(without_damping_the_stick_stays_where_it_was_left)
{
    Mover ship = cobra();
    hold(&ship, HELD_ROLL_LEFT | HELD_NO_DAMPING, 2);
    hold(&ship, HELD_NO_DAMPING, 50);
    assert_int_equal(ship.motion.roll, -28 * STICK_STEPS);
}

TEST(speed_changes_by_one_a_beat_from_one_to_forty)
{
    Mover ship = cobra();
    hold(&ship, HELD_FASTER, 10);
    assert_int_equal(ship.motion.speed, 11 * SPEED_STEPS);
    hold(&ship, HELD_FASTER, 60);
    double before = ship.pose.position.z;
    hold(&ship, 0, 1);
    assert_near(ship.pose.position.z - before, 40, 1e-9);
    hold(&ship, HELD_SLOWER, 60);
    assert_int_equal(ship.motion.speed, SPEED_STEPS);
}

TEST(a_turn_counter_is_worth_a_sixteenth_of_a_radian_a_beat)
{
    Mover ship = {.pose = POSE_ORIGIN, .motion = {.pitch = -3}, .helm = HELM_UNPILOTED};
    hold(&ship, 0, 8);
    assert_near(asin(ship.pose.nose.y), 3.0 / 16, 1e-7);
    ship.motion.roll = TURN_FOREVER;
    hold(&ship, 0, 300);
    assert_int_equal(ship.motion.roll, TURN_FOREVER);
}

static int shots_in(Gun *gun, LaserKind laser, int beats)
{
    int shots = 0;
    for (int tick = 0; tick < beats * TICKS_PER_BEAT; tick++)
        shots += gun_step(gun, laser, true);
    return shots;
}

TEST(each_laser_fires_at_its_own_rate_until_it_overheats)
{
    assert_int_equal(shots_in(&(Gun){0}, LASER_NONE, 50), 0);
    assert_int_equal(shots_in(&(Gun){0}, LASER_PULSE, 50), 10);
    assert_int_equal(shots_in(&(Gun){0}, LASER_MINING, 50), 2);
    Gun beam = {0};
    assert_int_equal(shots_in(&beam, LASER_BEAM, 35), 35);
    assert_int_equal(shots_in(&beam, LASER_BEAM, 80), 10);
}

TEST(planet_and_sun_turn_deadly_at_the_classic_distances)
{
    assert_int_equal(body_altitude(24900), 0);
    assert_true(body_altitude(25100) > 0);
    assert_int_equal(body_altitude(100000), 255);
    assert_int_equal(body_cabin_temperature(100000), CABIN_TEMPERATURE_REST);
    assert_true(body_cabin_temperature(32100) >= CABIN_TEMPERATURE_SCOOPING);
    assert_true(body_cabin_temperature(22500) <= 255);
    assert_true(body_cabin_temperature(22300) > 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stick_takes_the_classic_time_to_go_over_and_to_come_back),
        cmocka_unit_test(full_stick_turns_at_the_classic_rates),
        cmocka_unit_test(the_opposite_key_recentres_unless_that_is_switched_off),
        cmocka_unit_test(without_damping_the_stick_stays_where_it_was_left),
        cmocka_unit_test(speed_changes_by_one_a_beat_from_one_to_forty),
        cmocka_unit_test(a_turn_counter_is_worth_a_sixteenth_of_a_radian_a_beat),
        cmocka_unit_test(each_laser_fires_at_its_own_rate_until_it_overheats),
        cmocka_unit_test(planet_and_sun_turn_deadly_at_the_classic_distances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
