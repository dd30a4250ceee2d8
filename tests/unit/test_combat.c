#include "tests/support/check.h"

#include "server/world/systems.h"
#include "tests/support/range.h"

static const Vec3 ORIGIN = {0, 0, 0}, AHEAD = {0, 0, 1}, ASTERN = {0, 0, -1};
static const BubbleRules MATCH = {.match = true};

TEST(a_hit_does_half_the_lasers_power_to_the_shield_that_faces_it)
{
    const int damage[LASER_COUNT] = {0, 7, 7, 11, 25};
    for (LaserKind laser = 0; laser < LASER_COUNT; laser++) {
        Range *range = range_create(MATCH);
        Pilot *shooter = range_add_pilot(range, ORIGIN, AHEAD);
        Pilot *facing = range_add_pilot(range, (Vec3){0, 0, 3000}, ASTERN);
        Pilot *fleeing = range_add_pilot(range, (Vec3){90, 0, 6000}, AHEAD);
        Pilot *aside = range_add_pilot(range, (Vec3){100, 0, 9000}, AHEAD);
        shooter->commander.lasers[VIEW_FRONT] = laser;
        shooter->input.held = HELD_FIRE;
        range_run(range, 1);
        assert_int_equal(facing->systems.fore_shield, 255 - damage[laser]);
        assert_int_equal(fleeing->systems.aft_shield, 255 - damage[laser]);
        assert_int_equal(fleeing->systems.fore_shield, 255);
        assert_int_equal(aside->systems.aft_shield, 255);
        range_destroy(range);
    }
}

TEST(each_view_fires_its_own_laser_in_its_own_direction)
{
    const Vec3 places[VIEW_COUNT] = {{0, 0, 900}, {0, 0, -900}, {-900, 0, 0}, {900, 0, 0}};
    for (View view = 0; view < VIEW_COUNT; view++) {
        Range *range = range_create(MATCH);
        Pilot *shooter = range_add_pilot(range, ORIGIN, AHEAD);
        for (View place = 0; place < VIEW_COUNT; place++)
            range_add_pilot(range, places[place], places[place]);
        shooter->input = (Input){.held = HELD_FIRE, .view = view};
        range_run(range, 1);
        for (View place = 0; place < VIEW_COUNT; place++)
            assert_int_equal(range->pilots[1 + place].systems.aft_shield,
                             place == view ? 244 : 255);
        range_destroy(range);
    }
}

TEST(two_pilots_who_kill_each_other_on_one_tick_both_die)
{
    Range *range = range_create(MATCH);
    range_add_pilot(range, ORIGIN, AHEAD);
    range_add_pilot(range, (Vec3){0, 0, 3000}, ASTERN);
    for (int i = 0; i < 2; i++) {
        range->pilots[i].systems.fore_shield = 0;
        pilot_ship(&range->pilots[i])->energy = 5;
        range->pilots[i].input.held = HELD_FIRE;
    }
    range_run(range, FUSE_TICKS);
    assert_int_equal(range_count_events(range, EVENT_DESTROYED), 0);
    range_run(range, 1);
    assert_int_equal(range_count_events(range, EVENT_DESTROYED), 2);
    assert_int_equal(systems_cockpit(pilot_ship(&range->pilots[0])).lamps, LAMP_WRECKED);
    range_destroy(range);
}

TEST(shields_recharge_from_energy_only_while_it_is_at_least_half_full)
{
    Range *range = range_create(MATCH);
    Pilot *pilot = range_add_pilot(range, ORIGIN, AHEAD);
    pilot->systems.fore_shield = pilot->systems.aft_shield = 0;
    pilot_ship(pilot)->energy = 126;
    range_run(range, 2 * 8 * TICKS_PER_BEAT);
    assert_int_equal(pilot_ship(pilot)->energy, 128);
    assert_int_equal(pilot->systems.fore_shield, 0);
    pilot->commander.fittings = FITTING_NAVAL_ENERGY;
    range_run(range, 8 * TICKS_PER_BEAT);
    assert_int_equal(pilot->systems.aft_shield, 1);
    assert_int_equal(pilot_ship(pilot)->energy, 128 - 2 + 3);
    range_destroy(range);
}

TEST(protection_stops_damage_until_it_runs_out_or_the_pilot_fires)
{
    Range *range = range_create((BubbleRules){.match = true, .protection_ticks = 600});
    Pilot *shooter = range_add_pilot(range, ORIGIN, AHEAD);
    Pilot *target = range_add_pilot(range, (Vec3){0, 0, 3000}, AHEAD);
    shooter->input.held = HELD_FIRE;
    range_run(range, 599);
    assert_int_equal(shooter->systems.protected_ticks, 0);
    assert_int_equal(range_count_events(range, EVENT_HIT), 0);
    assert_true(range_noticed(range, shooter, NOTICE_TARGET_PROTECTED));
    range_run(range, 40);
    assert_true(target->systems.aft_shield < 255);
    range_destroy(range);
}

static void launch_missile(Range *range, Pilot *pilot)
{
    pilot->input.pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
    range_run(range, 1);
}

TEST(a_missile_needs_a_lock_and_follows_its_target_round)
{
    Range *range = range_create(MATCH);
    Pilot *shooter = range_add_pilot(range, ORIGIN, ASTERN);
    Pilot *target = range_add_pilot(range, (Vec3){0, 0, 4000}, AHEAD);
    launch_missile(range, shooter);
    assert_true(range_noticed(range, shooter, NOTICE_NO_LOCK));
    assert_int_equal(shooter->systems.missile_state, MISSILE_SEEKING);

    shooter->input = (Input){.view = VIEW_REAR, .pressed = PRESS_FIRE_MISSILE};
    range_run(range, 1);
    assert_int_equal(shooter->commander.missiles, 2);
    assert_true(range_noticed(range, target, NOTICE_INCOMING_MISSILE));
    assert_true(target->systems.lamps & LAMP_INCOMING);
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND && !range_count_events(range, EVENT_HIT);
         tick++)
        range_run(range, 1);
    assert_int_equal(target->systems.aft_shield, 5);
    assert_int_equal(range_count_objects(range, TYPE_MISSILE), 0);
    range_destroy(range);
}

TEST(a_second_missile_jams_while_the_first_is_in_flight)
{
    Range *range = range_create(MATCH);
    Pilot *shooter = range_add_pilot(range, ORIGIN, AHEAD);
    range_add_pilot(range, (Vec3){0, 0, 9000}, AHEAD);
    launch_missile(range, shooter);
    launch_missile(range, shooter);
    assert_true(range_noticed(range, shooter, NOTICE_MISSILE_JAMMED));
    assert_int_equal(shooter->commander.missiles, 2);
    range_destroy(range);
}

TEST(ecm_destroys_missiles_within_scanner_range_and_costs_energy)
{
    Range *range = range_create(MATCH);
    Pilot *shooter = range_add_pilot(range, ORIGIN, AHEAD);
    Pilot *target = range_add_pilot(range, (Vec3){0, 0, 9000}, AHEAD);
    Pilot *distant = range_add_pilot(range, (Vec3){30000, 0, 0}, AHEAD);
    launch_missile(range, shooter);
    distant->input.pressed = PRESS_ECM;
    range_run(range, 1);
    assert_int_equal(range_count_objects(range, TYPE_MISSILE), 1);
    target->input.pressed = PRESS_ECM;
    range_run(range, 1);
    assert_int_equal(range_count_objects(range, TYPE_MISSILE), 0);
    assert_true(shooter->systems.lamps & LAMP_ECM);
    range_run(range, 32 * TICKS_PER_BEAT);
    assert_false(shooter->systems.lamps & LAMP_ECM);
    assert_int_equal(pilot_ship(target)->energy, 255 - 32 + 4);
    range_destroy(range);
}

TEST(a_laser_shoots_down_a_missile_but_not_its_own)
{
    Range *range = range_create(MATCH);
    Pilot *shooter = range_add_pilot(range, ORIGIN, AHEAD);
    Pilot *target = range_add_pilot(range, (Vec3){0, 0, 9000}, ASTERN);
    shooter->input.held = HELD_FIRE;
    launch_missile(range, shooter);
    range_run(range, 8);
    assert_int_equal(range_count_objects(range, TYPE_MISSILE), 1);
    target->input.held = HELD_FIRE;
    range_run(range, 1);
    assert_int_equal(range_count_objects(range, TYPE_MISSILE), 0);
    range_destroy(range);
}

TEST(in_a_collision_the_faster_pilot_comes_off_worse_and_only_once)
{
    Range *range = range_create(MATCH);
    Pilot *fast = range_add_pilot(range, ORIGIN, AHEAD);
    Pilot *slow = range_add_pilot(range, (Vec3){0, 0, 135}, AHEAD);
    pilot_ship(fast)->mover.motion.speed = 40 * SPEED_STEPS;
    range_run(range, 7 * TICKS_PER_BEAT);
    assert_int_equal(fast->systems.fore_shield, 5);
    assert_int_equal(slow->systems.aft_shield, 175);
    range_destroy(range);
}

TEST(planet_and_sun_kill_whoever_flies_into_them)
{
    const ObjectType bodies[] = {TYPE_PLANET_CRATER, TYPE_SUN};
    const Cause causes[] = {CAUSE_PLANET, CAUSE_SUN};
    for (int i = 0; i < 2; i++) {
        Range *range = range_create(MATCH);
        Pilot *pilot = range_add_pilot(range, ORIGIN, AHEAD);
        range_add_object(range, bodies[i], (Vec3){0, 0, 26000}, AHEAD);
        pilot->input.held = HELD_FASTER;
        while (object_present(pilot_ship(pilot)) && range->bubble->tick < 10 * TICKS_PER_SECOND)
            range_run(range, 1);
        assert_int_equal(range_count_events(range, EVENT_DESTROYED), 1);
        assert_int_equal(pilot_ship(pilot)->fatal_blow.cause, causes[i]);
        range_destroy(range);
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
