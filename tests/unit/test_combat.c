#include "tests/support/check.h"

#include "server/world/ship_systems.h"
#include "tests/support/test_world.h"

static const Vec3 ORIGIN = {0, 0, 0}, AHEAD = {0, 0, 1}, ASTERN = {0, 0, -1};
static const BubbleRules MATCH = {.match = true};

TEST(a_hit_does_half_the_lasers_power_to_the_shield_that_faces_it)
{
    const int damage[LASER_COUNT] = {0, 7, 7, 11, 25};
    for (LaserKind laser = 0; laser < LASER_COUNT; laser++) {
        TestWorld *world = test_world_create(MATCH);
        Pilot *shooter = test_world_add_pilot(world, ORIGIN, AHEAD);
        Pilot *facing = test_world_add_pilot(world, (Vec3){0, 0, 3000}, ASTERN);
        Pilot *fleeing = test_world_add_pilot(world, (Vec3){90, 0, 6000}, AHEAD);
        Pilot *aside = test_world_add_pilot(world, (Vec3){100, 0, 9000}, AHEAD);
        shooter->commander.lasers[VIEW_FRONT] = laser;
        shooter->input.held = HELD_FIRE;
        test_world_run(world, 1);
        assert_int_equal(facing->systems.fore_shield, 255 - damage[laser]);
        assert_int_equal(fleeing->systems.aft_shield, 255 - damage[laser]);
        assert_int_equal(fleeing->systems.fore_shield, 255);
        assert_int_equal(aside->systems.aft_shield, 255);
        test_world_destroy(world);
    }
}

TEST(each_view_fires_its_own_laser_in_its_own_direction)
{
    const Vec3 places[VIEW_COUNT] = {{0, 0, 900}, {0, 0, -900}, {-900, 0, 0}, {900, 0, 0}};
    for (View view = 0; view < VIEW_COUNT; view++) {
        TestWorld *world = test_world_create(MATCH);
        Pilot *shooter = test_world_add_pilot(world, ORIGIN, AHEAD);
        for (View place = 0; place < VIEW_COUNT; place++)
            test_world_add_pilot(world, places[place], places[place]);
        shooter->input = (Input){.held = HELD_FIRE, .view = view};
        test_world_run(world, 1);
        for (View place = 0; place < VIEW_COUNT; place++)
            assert_int_equal(world->pilots[1 + place].systems.aft_shield,
                             place == view ? 244 : 255);
        test_world_destroy(world);
    }
}

TEST(two_pilots_who_kill_each_other_on_one_tick_both_die)
{
    TestWorld *world = test_world_create(MATCH);
    test_world_add_pilot(world, ORIGIN, AHEAD);
    test_world_add_pilot(world, (Vec3){0, 0, 3000}, ASTERN);
    for (int i = 0; i < 2; i++) {
        world->pilots[i].systems.fore_shield = 0;
        pilot_ship(&world->pilots[i])->energy = 5;
        world->pilots[i].input.held = HELD_FIRE;
    }
    test_world_run(world, FUSE_TICKS);
    assert_int_equal(test_world_count_events(world, EVENT_DESTROYED), 0);
    test_world_run(world, 1);
    assert_int_equal(test_world_count_events(world, EVENT_DESTROYED), 2);
    assert_int_equal(ship_systems_cockpit(pilot_ship(&world->pilots[0])).lamps, LAMP_WRECKED);
    test_world_destroy(world);
}

TEST(shields_recharge_from_energy_only_while_it_is_at_least_half_full)
{
    TestWorld *world = test_world_create(MATCH);
    Pilot *pilot = test_world_add_pilot(world, ORIGIN, AHEAD);
    pilot->systems.fore_shield = pilot->systems.aft_shield = 0;
    pilot_ship(pilot)->energy = 126;
    test_world_run(world, 2 * 8 * TICKS_PER_BEAT);
    assert_int_equal(pilot_ship(pilot)->energy, 128);
    assert_int_equal(pilot->systems.fore_shield, 0);
    pilot->commander.fittings = FITTING_NAVAL_ENERGY;
    test_world_run(world, 8 * TICKS_PER_BEAT);
    assert_int_equal(pilot->systems.aft_shield, 1);
    assert_int_equal(pilot_ship(pilot)->energy, 128 - 2 + 3);
    test_world_destroy(world);
}

TEST(protection_stops_damage_until_it_runs_out_or_the_pilot_fires)
{
    TestWorld *world = test_world_create((BubbleRules){.match = true, .protection_ticks = 600});
    Pilot *shooter = test_world_add_pilot(world, ORIGIN, AHEAD);
    Pilot *target = test_world_add_pilot(world, (Vec3){0, 0, 3000}, AHEAD);
    shooter->input.held = HELD_FIRE;
    test_world_run(world, 599);
    assert_int_equal(shooter->systems.protected_ticks, 0);
    assert_int_equal(test_world_count_events(world, EVENT_HIT), 0);
    assert_true(test_world_noticed(world, shooter, NOTICE_TARGET_PROTECTED));
    test_world_run(world, 40);
    assert_true(target->systems.aft_shield < 255);
    test_world_destroy(world);
}

static void launch_missile(TestWorld *world, Pilot *pilot)
{
    pilot->input.pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
    test_world_run(world, 1);
}

TEST(a_missile_needs_a_lock_and_follows_its_target_round)
{
    TestWorld *world = test_world_create(MATCH);
    Pilot *shooter = test_world_add_pilot(world, ORIGIN, ASTERN);
    Pilot *target = test_world_add_pilot(world, (Vec3){0, 0, 4000}, AHEAD);
    launch_missile(world, shooter);
    assert_true(test_world_noticed(world, shooter, NOTICE_NO_LOCK));
    assert_int_equal(shooter->systems.missile_state, MISSILE_SEEKING);

    shooter->input = (Input){.view = VIEW_REAR, .pressed = PRESS_FIRE_MISSILE};
    test_world_run(world, 1);
    assert_int_equal(shooter->commander.missiles, 2);
    assert_true(test_world_noticed(world, target, NOTICE_INCOMING_MISSILE));
    assert_true(target->systems.lamps & LAMP_INCOMING);
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND && !test_world_count_events(world, EVENT_HIT);
         tick++)
        test_world_run(world, 1);
    assert_int_equal(target->systems.aft_shield, 5);
    assert_int_equal(test_world_count_objects(world, TYPE_MISSILE), 0);
    test_world_destroy(world);
}

TEST(a_second_missile_jams_while_the_first_is_in_flight)
{
    TestWorld *world = test_world_create(MATCH);
    Pilot *shooter = test_world_add_pilot(world, ORIGIN, AHEAD);
    test_world_add_pilot(world, (Vec3){0, 0, 9000}, AHEAD);
    launch_missile(world, shooter);
    launch_missile(world, shooter);
    assert_true(test_world_noticed(world, shooter, NOTICE_MISSILE_JAMMED));
    assert_int_equal(shooter->commander.missiles, 2);
    test_world_destroy(world);
}

TEST(ecm_destroys_missiles_within_scanner_range_and_costs_energy)
{
    TestWorld *world = test_world_create(MATCH);
    Pilot *shooter = test_world_add_pilot(world, ORIGIN, AHEAD);
    Pilot *target = test_world_add_pilot(world, (Vec3){0, 0, 9000}, AHEAD);
    Pilot *distant = test_world_add_pilot(world, (Vec3){30000, 0, 0}, AHEAD);
    launch_missile(world, shooter);
    distant->input.pressed = PRESS_ECM;
    test_world_run(world, 1);
    assert_int_equal(test_world_count_objects(world, TYPE_MISSILE), 1);
    target->input.pressed = PRESS_ECM;
    test_world_run(world, 1);
    assert_int_equal(test_world_count_objects(world, TYPE_MISSILE), 0);
    assert_true(shooter->systems.lamps & LAMP_ECM);
    test_world_run(world, 32 * TICKS_PER_BEAT);
    assert_false(shooter->systems.lamps & LAMP_ECM);
    assert_int_equal(pilot_ship(target)->energy, 255 - 32 + 4);
    test_world_destroy(world);
}

TEST(a_laser_shoots_down_a_missile_but_not_its_own)
{
    TestWorld *world = test_world_create(MATCH);
    Pilot *shooter = test_world_add_pilot(world, ORIGIN, AHEAD);
    Pilot *target = test_world_add_pilot(world, (Vec3){0, 0, 9000}, ASTERN);
    shooter->input.held = HELD_FIRE;
    launch_missile(world, shooter);
    test_world_run(world, 8);
    assert_int_equal(test_world_count_objects(world, TYPE_MISSILE), 1);
    target->input.held = HELD_FIRE;
    test_world_run(world, 1);
    assert_int_equal(test_world_count_objects(world, TYPE_MISSILE), 0);
    test_world_destroy(world);
}

TEST(in_a_collision_the_faster_pilot_comes_off_worse_and_only_once)
{
    TestWorld *world = test_world_create(MATCH);
    Pilot *fast = test_world_add_pilot(world, ORIGIN, AHEAD);
    Pilot *slow = test_world_add_pilot(world, (Vec3){0, 0, 135}, AHEAD);
    pilot_ship(fast)->mover.motion.speed = 40 * SPEED_STEPS;
    test_world_run(world, 7 * TICKS_PER_BEAT);
    assert_int_equal(fast->systems.fore_shield, 5);
    assert_int_equal(slow->systems.aft_shield, 175);
    test_world_destroy(world);
}

TEST(planet_and_sun_kill_whoever_flies_into_them)
{
    const ObjectType bodies[] = {TYPE_PLANET_CRATER, TYPE_SUN};
    const Cause causes[] = {CAUSE_PLANET, CAUSE_SUN};
    for (int i = 0; i < 2; i++) {
        TestWorld *world = test_world_create(MATCH);
        Pilot *pilot = test_world_add_pilot(world, ORIGIN, AHEAD);
        test_world_add_object(world, bodies[i], (Vec3){0, 0, 26000}, AHEAD);
        pilot->input.held = HELD_FASTER;
        while (object_present(pilot_ship(pilot)) && world->bubble->tick < 10 * TICKS_PER_SECOND)
            test_world_run(world, 1);
        assert_int_equal(test_world_count_events(world, EVENT_DESTROYED), 1);
        assert_int_equal(pilot_ship(pilot)->fatal_blow.cause, causes[i]);
        test_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_does_half_the_lasers_power_to_the_shield_that_faces_it),
        cmocka_unit_test(each_view_fires_its_own_laser_in_its_own_direction),
        cmocka_unit_test(two_pilots_who_kill_each_other_on_one_tick_both_die),
        cmocka_unit_test(shields_recharge_from_energy_only_while_it_is_at_least_half_full),
        cmocka_unit_test(protection_stops_damage_until_it_runs_out_or_the_pilot_fires),
        cmocka_unit_test(a_missile_needs_a_lock_and_follows_its_target_round),
        cmocka_unit_test(a_second_missile_jams_while_the_first_is_in_flight),
        cmocka_unit_test(ecm_destroys_missiles_within_scanner_range_and_costs_energy),
        cmocka_unit_test(a_laser_shoots_down_a_missile_but_not_its_own),
        cmocka_unit_test(in_a_collision_the_faster_pilot_comes_off_worse_and_only_once),
        cmocka_unit_test(planet_and_sun_kill_whoever_flies_into_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
