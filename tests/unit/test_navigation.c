#include "tests/support/check.h"

#include "common/base/util.h"
#include "common/rules/flight/approach.h"
#include "common/rules/flight/autopilot.h"
#include "common/rules/galaxy/layout.h"
#include "server/world/corridor.h"
#include "server/world/countdown.h"
#include "server/world/damage.h"
#include "server/world/docking_computer.h"
#include "server/world/grudge.h"
#include "server/world/jump.h"
#include "server/world/ship_systems.h"
#include "server/world/star_system.h"
#include "tests/support/test_world.h"

static const Vec3 ORIGIN = {0, 0, 0}, AHEAD = {0, 0, 1}, SIDEWAYS = {-1, 0, 0};
static const double DEGREE = PI / 180;

static TestWorld *lave(void)
{
    TestWorld *world = test_world_create((BubbleRules){0});
    star_system_populate(world->bubble, SYSTEM_LAVE);
    return world;
}

static SystemLayout lave_layout(void)
{
    StarSystem system = system_at(SYSTEM_LAVE);
    return system_layout(&system);
}

static Vec3 place_of(const Pilot *pilot)
{
    return bubble_to_anchor(pilot->bubble, &pilot_ship(pilot)->mover.pose).position;
}

static uint8_t lamps(const Pilot *pilot)
{
    return ship_systems_cockpit(pilot_ship(pilot)).lamps;
}

static void press(TestWorld *world, Pilot *pilot, uint16_t keys)
{
    pilot->input.pressed = keys;
    test_world_run(world, 1);
}

/* A pilot `out` along the slot's axis (behind the station if negative), flying at its centre, with
 * the wings `rolled` from the slot and turning with it. */
static Pilot *add_approaching(TestWorld *world, double out, double rolled, int speed)
{
    Pilot *pilot = test_world_add_pilot(world, ORIGIN, AHEAD);
    Mover *mover = &pilot_ship(pilot)->mover;
    const Pose *station = &bubble_station(world->bubble)->mover.pose;
    mover->pose =
        pose_facing(frame_point_out(station, (Vec3){0, 0, out}), vec_scale(station->nose, -out),
                    frame_direction_out(station, (Vec3){cos(rolled), sin(rolled), 0}));
    mover->motion.speed = (int16_t)(speed * SPEED_STEPS);
    double share = (double)STATION_SPIN / helm_handling(mover->helm).max_roll;
    pilot->input = (Input){.held = HELD_STICK, .roll_axis = (int8_t)lround(share * AXIS_MAX)};
    return pilot;
}

/* A station at `bearing` from dead ahead, turned `askew` from facing the ship and then `rolled`. */
static ApproachFault judge(double bearing, double askew, double rolled)
{
    Pose station =
        pose_facing((Vec3){0, 200 * sin(bearing), 200 * cos(bearing)},
                    (Vec3){0, sin(askew), -cos(askew)}, (Vec3){cos(rolled), sin(rolled), 0});
    return approach_judge(&station);
}

TEST(the_checks_have_the_classic_limits)
{
    assert_int_equal(judge(0, 26 * DEGREE, 0), APPROACH_GOOD);
    assert_int_equal(judge(0, 27 * DEGREE, 0), APPROACH_ASKEW);
    assert_int_equal(judge(21.5 * DEGREE, 0, 0), APPROACH_GOOD);
    assert_int_equal(judge(22.5 * DEGREE, 0, 0), APPROACH_OFF_CENTRE);
    assert_int_equal(judge(0, 0, 33 * DEGREE), APPROACH_GOOD);
    assert_int_equal(judge(0, 0, 34 * DEGREE), APPROACH_ROLLED);
    assert_int_equal(judge(0, 0, 147 * DEGREE), APPROACH_GOOD);
}

TEST(every_hull_can_roll_well_faster_than_a_station)
{
    for (HullId hull = 0; hull < HULL_COUNT; hull++)
        assert_true(hull_spec(hull)->handling.max_roll * TURN_RATE_UNIT_RAD >
                    1.5 * station_spin_rad(TURN_STATION));
}

TEST(a_good_approach_docks_at_any_speed_without_a_word)
{
    for (int speed = 2; speed <= 42; speed += 20) {
        TestWorld *world = lave();
        Pilot *pilot = add_approaching(world, 1000, 0, speed);
        test_world_run(world, 30 * TICKS_PER_SECOND);
        assert_null(pilot->bubble);
        assert_int_equal(test_world_count_events(world, EVENT_DOCKED), 1);
        assert_int_equal(test_world_count_events(world, EVENT_NOTICE), 0);
        test_world_destroy(world);
    }
}

static void check_warning_then_bounce(TestWorld *world, Pilot *pilot, Notice warning, Notice bounce)
{
    int warned_ticks = 0;
    for (int tick = 0; tick < 2000 && !test_world_noticed(world, pilot, bounce); tick++) {
        test_world_run(world, 1);
        warned_ticks += test_world_noticed(world, pilot, warning);
    }
    assert_true(test_world_noticed(world, pilot, bounce));
    assert_in_range(warned_ticks, 3 * TICKS_PER_SECOND, 5 * TICKS_PER_SECOND);
    assert_int_equal(pilot->systems.fore_shield, GAUGE_MAX - 16 * 10);
    assert_int_equal(pilot_ship(pilot)->mover.motion.speed, SPEED_STEPS);
    assert_false(object_near(pilot_ship(pilot), bubble_station(world->bubble), 400));
    test_world_destroy(world);
}

TEST(a_bad_approach_is_warned_of_and_then_bounced_with_the_reason)
{
    TestWorld *world = lave();
    check_warning_then_bounce(world, add_approaching(world, 2000, PI / 2, 10),
                              NOTICE_APPROACH_ROLLED, NOTICE_BOUNCED_ROLLED);
    world = lave();
    check_warning_then_bounce(world, add_approaching(world, -2000, 0, 10), NOTICE_APPROACH_ASKEW,
                              NOTICE_BOUNCED_ASKEW);
    world = lave();
    Pilot *wide = add_approaching(world, 2000, 0, 10);
    Pose *pose = &pilot_ship(wide)->mover.pose;
    pose->position = vec_along(pose->position, pose->roof, 120);
    check_warning_then_bounce(world, wide, NOTICE_APPROACH_OFF_CENTRE, NOTICE_BOUNCED_OFF_CENTRE);
}

TEST(a_bounce_at_full_speed_is_fatal_and_says_so)
{
    TestWorld *world = lave();
    Pilot *pilot = add_approaching(world, 1000, PI / 2, 42);
    test_world_run(world, 3 * TICKS_PER_SECOND);
    assert_true(lamps(pilot) & LAMP_WRECKED);
    assert_int_equal(pilot_ship(pilot)->fatal_blow.cause, CAUSE_DOCKING);
    test_world_destroy(world);
}

TEST(a_doomed_ship_neither_docks_nor_escapes)
{
    TestWorld *world = lave();
    Pilot *pilot = add_approaching(world, 220, 0, 20);
    pilot->commander.fittings |= FITTING_ESCAPE_POD;
    damage_destroy(pilot_ship(pilot), (Blow){0});
    press(world, pilot, PRESS_ESCAPE_POD);
    test_world_run(world, TICKS_PER_SECOND);
    assert_int_equal(test_world_count_events(world, EVENT_DOCKED), 0);
    assert_int_equal(test_world_count_events(world, EVENT_ESCAPED), 0);
    assert_int_equal(test_world_count_events(world, EVENT_DESTROYED), 1);
    test_world_destroy(world);
}

TEST(eight_launch_on_one_tick_past_a_ship_parked_in_the_slot)
{
    TestWorld *world = lave();
    world->bubble->rules.protection_ticks = 10 * TICKS_PER_SECOND;
    Pose station = lave_layout().station;
    Vec3 mouth = vec_along(station.position, station.nose, 300);
    test_world_add_object(world, TYPE_ANACONDA, mouth, AHEAD);
    Pilot parked = {.id = 99};
    bubble_launch(world->bubble, &parked, TYPE_COBRA_MK3,
                  &(Pose){mouth, station.side, station.roof, station.nose}, 1);
    parked.systems.protected_ticks = 0;
    for (; world->pilot_count < 8; world->pilot_count++) {
        world->pilots[world->pilot_count].id = (PilotId)world->pilot_count + 1;
        assert_non_null(star_system_launch(world->bubble, &world->pilots[world->pilot_count]));
    }
    test_world_run(world, 15 * TICKS_PER_SECOND);
    for (int i = 0; i < 8; i++) {
        const Pilot *pilot = &world->pilots[i];
        assert_int_equal(pilot->systems.fore_shield + pilot->systems.aft_shield, 2 * GAUGE_MAX);
        assert_near(vec_distance(place_of(pilot), station.position), 256 + 12 * 15 * 15, 1);
        assert_true(lamps(pilot) & LAMP_SAFE_ZONE);
    }
    test_world_destroy(world);
}

TEST(arrivals_come_out_of_scanner_range_of_a_pilot_in_wait_and_facing_the_station)
{
    TestWorld *world = lave();
    const Object *camper = pilot_ship(test_world_add_pilot(world, ORIGIN, AHEAD));
    for (int i = 0; i < 200; i++) {
        Pilot pilot = {.id = 2};
        const Object *ship = star_system_arrive(world->bubble, &pilot, NULL);
        assert_false(object_near(ship, camper, SCANNER_RANGE));
        assert_false(in_safe_zone(world->bubble, ship));
        Vec3 station = object_position(bubble_station(world->bubble));
        assert_near(vec_normalize(frame_point_in(&ship->mover.pose, station)).z, 1, 1e-9);
        bubble_withdraw(&pilot);
    }
    Pilot mate = {.id = 3};
    assert_true(object_near(star_system_arrive(world->bubble, &mate, camper), camper, 3000));
    test_world_destroy(world);
}

TEST(a_ship_resumes_where_it_was_unless_that_would_destroy_it)
{
    TestWorld *world = lave();
    Pilot safe = {.id = 1}, diving = {.id = 2};
    Pose pose = pose_facing((Vec3){5, 6, 7}, SIDEWAYS, AHEAD);
    star_system_resume(world->bubble, &safe, &pose);
    assert_vec_near(place_of(&safe), pose.position, 1e-6);
    pose.position = vec_along(lave_layout().planet, SIDEWAYS, -25100);
    star_system_resume(world->bubble, &diving, &pose);
    test_world_run(world, 20 * TICKS_PER_SECOND);
    assert_int_equal(test_world_count_events(world, EVENT_DESTROYED), 0);
    test_world_destroy(world);
}

TEST(a_jump_moves_only_its_pilot)
{
    TestWorld *world = lave();
    Pilot *jumper = test_world_add_pilot(world, ORIGIN, SIDEWAYS);
    Pilot *other = test_world_add_pilot(world, (Vec3){0, 900, 0}, SIDEWAYS);
    Object *junk = test_world_add_object(world, TYPE_CANISTER, (Vec3){0, 0, 900}, AHEAD);
    press(world, jumper, PRESS_JUMP);
    press(world, jumper, PRESS_JUMP); /* too soon */
    assert_int_equal(test_world_count_events(world, EVENT_JUMPED), 1);
    assert_near(place_of(jumper).x, -65536, 1);
    assert_near(place_of(other).x, 0, 1);
    assert_near(bubble_to_anchor(world->bubble, &junk->mover.pose).position.x, 0, 1e-6);

    assert_true(jump_alongside(other, pilot_ship(jumper)));
    assert_true(object_near(pilot_ship(other), pilot_ship(jumper), 3000));
    test_world_destroy(world);
}

static void check_jumps_end(Vec3 towards, double from_it, double tolerance, Notice why)
{
    TestWorld *world = lave();
    Vec3 start = {0, towards.y, 0};
    Pilot *pilot = test_world_add_pilot(world, start, vec_sub(towards, start));
    for (int i = 0; i < 100 && !test_world_noticed(world, pilot, why); i++) {
        press(world, pilot, PRESS_JUMP);
        test_world_run(world, TICKS_PER_SECOND / 2);
    }
    assert_true(test_world_noticed(world, pilot, why));
    assert_near(vec_distance(place_of(pilot), towards), from_it, tolerance);
    test_world_destroy(world);
}

TEST(jumps_stop_short_of_station_planet_sun_and_deep_space)
{
    SystemLayout layout = lave_layout();
    check_jumps_end(layout.station.position, 16000, 20, NOTICE_JUMP_STATION);
    check_jumps_end(layout.planet, JUMP_BODY_CLEARANCE, 20, NOTICE_JUMP_PLANET);
    check_jumps_end(layout.sun, JUMP_BODY_CLEARANCE, 20, NOTICE_JUMP_SUN);
    check_jumps_end(SIDEWAYS, 64 * 65536, 65536, NOTICE_JUMP_DEEP_SPACE);
}

TEST(only_danger_blocks_a_jump)
{
    TestWorld *world = lave();
    Pilot *pilot = test_world_add_pilot(world, ORIGIN, AHEAD);
    Object *ship = pilot_ship(pilot);
    test_world_add_object(world, TYPE_SHUTTLE, (Vec3){900, 0, 0}, AHEAD);
    Object *far = test_world_add_object(world, TYPE_MAMBA, (Vec3){0, 0, 17000}, AHEAD);
    far->brain.on = true;
    grudge_take(far, ship);
    assert_int_equal(jump_refusal(world->bubble, ship), NOTICE_NONE);

    far->mover.pose.position.z = 16000;
    press(world, pilot, PRESS_JUMP);
    assert_true(test_world_noticed(world, pilot, NOTICE_JUMP_HOSTILE));
    assert_int_equal(test_world_count_events(world, EVENT_JUMPED), 0);
    bubble_remove(world->bubble, far);

    test_world_add_object(world, TYPE_MISSILE, (Vec3){0, 9000, 0}, AHEAD)->target = ship->self;
    assert_int_equal(jump_refusal(world->bubble, ship), NOTICE_JUMP_MISSILE);

    Pilot *shot = test_world_add_pilot(world, (Vec3){50000, 0, 0}, AHEAD);
    test_world_add_pilot(world, (Vec3){50000, 0, -2000}, AHEAD)->input.held = HELD_FIRE;
    test_world_run(world, 1);
    assert_int_equal(jump_refusal(world->bubble, pilot_ship(shot)), NOTICE_JUMP_UNDER_FIRE);
    test_world_destroy(world);
}

TEST(a_hostile_station_refuses_that_pilot_alone_and_cannot_be_harmed)
{
    TestWorld *world = lave();
    Pilot *vandal = add_approaching(world, 600, 0, 10);
    Pilot *honest = add_approaching(world, 900, 0, 10);
    vandal->commander.fittings |= FITTING_DOCKING_COMPUTER;
    vandal->input.held |= HELD_FIRE;
    test_world_run(world, TICKS_PER_SECOND);
    press(world, vandal, PRESS_DOCKING_ON);
    assert_false(lamps(vandal) & LAMP_AUTOPILOT);
    test_world_run(world, 5 * TICKS_PER_SECOND);
    assert_true(test_world_noticed(world, vandal, NOTICE_DOCKING_REFUSED));
    assert_non_null(vandal->bubble);
    assert_null(honest->bubble);
    assert_int_equal(bubble_station(world->bubble)->energy, object_spec(TYPE_CORIOLIS)->max_energy);
    test_world_destroy(world);
}

TEST(witchspace_has_no_jump_no_pod_and_nowhere_to_dock)
{
    TestWorld *world = test_world_create((BubbleRules){0});
    star_system_make_witchspace(world->bubble, SYSTEM_LAVE);
    Pilot *pilot = test_world_add_pilot(world, ORIGIN, AHEAD);
    pilot->commander.fittings |= FITTING_ESCAPE_POD | FITTING_DOCKING_COMPUTER;
    press(world, pilot, PRESS_JUMP | PRESS_ESCAPE_POD | PRESS_DOCKING_ON);
    assert_true(test_world_noticed(world, pilot, NOTICE_JUMP_WITCHSPACE));
    assert_true(test_world_noticed(world, pilot, NOTICE_NO_STATION));
    assert_int_equal(lamps(pilot), LAMP_WITCHSPACE);
    test_world_destroy(world);
}

TEST(the_pod_and_the_docking_computer_must_be_fitted)
{
    TestWorld *world = lave();
    Pilot *pilot = test_world_add_pilot(world, ORIGIN, SIDEWAYS);
    press(world, pilot, PRESS_ESCAPE_POD | PRESS_DOCKING_ON);
    assert_true(test_world_noticed(world, pilot, NOTICE_NO_POD));
    assert_true(test_world_noticed(world, pilot, NOTICE_NO_DOCKING_COMPUTER));
    assert_int_equal(lamps(pilot), 0);

    pilot->commander.fittings |= FITTING_ESCAPE_POD | FITTING_DOCKING_COMPUTER;
    press(world, pilot, PRESS_DOCKING_ON);
    assert_int_equal(lamps(pilot), LAMP_AUTOPILOT);
    press(world, pilot, PRESS_DOCKING_OFF);
    assert_int_equal(lamps(pilot), 0);
    press(world, pilot, PRESS_ESCAPE_POD);
    assert_int_equal(test_world_count_events(world, EVENT_ESCAPED), 1);
    assert_null(pilot->bubble);
    test_world_destroy(world);
}

TEST(scoops_fill_the_tank_near_the_sun)
{
    TestWorld *world = lave();
    Vec3 sun = lave_layout().sun;
    Pilot *near = test_world_add_pilot(world, vec_along(sun, SIDEWAYS, 30000), AHEAD);
    Pilot *bare = test_world_add_pilot(world, vec_along(sun, SIDEWAYS, -30000), AHEAD);
    Pilot *far = test_world_add_pilot(world, vec_along(sun, SIDEWAYS, 33000), AHEAD);
    near->commander.fittings = far->commander.fittings = FITTING_SCOOPS;
    for (int i = 0; i < world->pilot_count; i++)
        pilot_ship(&world->pilots[i])->mover.motion.speed = 36 * SPEED_STEPS;
    test_world_run(world, 32 * TICKS_PER_BEAT);
    assert_int_equal(near->commander.fuel_tenths, 5);
    assert_int_equal(bare->commander.fuel_tenths + far->commander.fuel_tenths, 0);
    near->commander.fuel_tenths = 68;
    test_world_run(world, 32 * TICKS_PER_BEAT);
    assert_int_equal(near->commander.fuel_tenths, 70);
    assert_true(test_world_noticed(world, near, NOTICE_TANK_FULL));
    test_world_destroy(world);
}

TEST(hyperspace_counts_from_15_for_85_beats_and_self_destruct_for_10_seconds)
{
    TestWorld *world = lave();
    Pilot *pilot = test_world_add_pilot(world, ORIGIN, AHEAD);
    assert_true(countdown_start(pilot, COUNTDOWN_HYPERSPACE, 55));
    assert_false(countdown_start(pilot, COUNTDOWN_SELF_DESTRUCT, 0));
    test_world_run(world, 15 * TICKS_PER_BEAT - 1);
    assert_int_equal(ship_systems_cockpit(pilot_ship(pilot)).countdown, 15);
    test_world_run(world, 70 * TICKS_PER_BEAT);
    assert_int_equal(ship_systems_cockpit(pilot_ship(pilot)).countdown, 1);
    assert_int_equal(world->bubble->event_count, 0);
    test_world_run(world, 1);
    assert_int_equal(world->bubble->events[0].kind, EVENT_COUNTDOWN_OVER);
    assert_int_equal(world->bubble->events[0].countdown.destination, 55);

    assert_true(countdown_start(pilot, COUNTDOWN_SELF_DESTRUCT, 0));
    test_world_run(world, 10 * TICKS_PER_SECOND - 1);
    assert_int_equal(pilot_ship(pilot)->life, LIFE_ALIVE);
    test_world_run(world, TICKS_PER_SECOND);
    assert_true(lamps(pilot) & LAMP_WRECKED);
    assert_int_equal(pilot_ship(pilot)->fatal_blow.cause, CAUSE_SELF_DESTRUCT);
    test_world_destroy(world);
}

TEST(the_corridor_is_blocked_by_ships_alone_and_pilots_first)
{
    assert_true(corridor_contains((Vec3){120, 160, 160}));
    assert_false(corridor_contains((Vec3){121, 160, 160}));
    assert_false(corridor_contains((Vec3){0, 0, 159}));
    assert_false(corridor_contains((Vec3){0, 0, 2400}));

    TestWorld *world = lave();
    Pose station = lave_layout().station;
    Vec3 inside = vec_along(station.position, station.nose, 1000);
    const ObjectType junk[] = {TYPE_MISSILE, TYPE_CANISTER, TYPE_ESCAPE_POD, TYPE_ROCK_HERMIT};
    for (int i = 0; i < COUNT_OF(junk); i++)
        test_world_add_object(world, junk[i], inside, AHEAD);
    assert_null(corridor_first_blocker(world->bubble));
    const Object *viper = test_world_add_object(world, TYPE_VIPER, inside, AHEAD);
    assert_ptr_equal(corridor_first_blocker(world->bubble), viper);
    const Object *ship = pilot_ship(test_world_add_pilot(world, inside, AHEAD));
    assert_ptr_equal(corridor_first_blocker(world->bubble), ship);
    test_world_destroy(world);
}

TEST(in_a_crowd_the_docking_computer_tries_the_drive_less_often_and_still_jumps)
{
    enum { CROWD = 400, TICKS = 120 };
    TestWorld *world = lave();
    Pilot *pilot = test_world_add_pilot(world, ORIGIN, lave_layout().station.position);
    for (int i = 0; i < CROWD; i++)
        test_world_add_object(world, TYPE_CANISTER, (Vec3){5000, 200.0 * i / CROWD, -5000}, AHEAD);
    pilot->commander.fittings |= FITTING_DOCKING_COMPUTER;
    press(world, pilot, PRESS_DOCKING_ON);
    int tries = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        tries += docking_computer_input(world->bubble, pilot_ship(pilot)).pressed == PRESS_JUMP;
        test_world_run(world, 1);
    }
    assert_in_range(tries, 1, TICKS / 4);
    assert_true(test_world_count_events(world, EVENT_JUMPED) >= 2);
    test_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checks_have_the_classic_limits),
        cmocka_unit_test(every_hull_can_roll_well_faster_than_a_station),
        cmocka_unit_test(a_good_approach_docks_at_any_speed_without_a_word),
        cmocka_unit_test(a_bad_approach_is_warned_of_and_then_bounced_with_the_reason),
        cmocka_unit_test(a_bounce_at_full_speed_is_fatal_and_says_so),
        cmocka_unit_test(a_doomed_ship_neither_docks_nor_escapes),
        cmocka_unit_test(eight_launch_on_one_tick_past_a_ship_parked_in_the_slot),
        cmocka_unit_test(
            arrivals_come_out_of_scanner_range_of_a_pilot_in_wait_and_facing_the_station),
        cmocka_unit_test(a_ship_resumes_where_it_was_unless_that_would_destroy_it),
        cmocka_unit_test(a_jump_moves_only_its_pilot),
        cmocka_unit_test(jumps_stop_short_of_station_planet_sun_and_deep_space),
        cmocka_unit_test(only_danger_blocks_a_jump),
        cmocka_unit_test(a_hostile_station_refuses_that_pilot_alone_and_cannot_be_harmed),
        cmocka_unit_test(witchspace_has_no_jump_no_pod_and_nowhere_to_dock),
        cmocka_unit_test(the_pod_and_the_docking_computer_must_be_fitted),
        cmocka_unit_test(scoops_fill_the_tank_near_the_sun),
        cmocka_unit_test(hyperspace_counts_from_15_for_85_beats_and_self_destruct_for_10_seconds),
        cmocka_unit_test(the_corridor_is_blocked_by_ships_alone_and_pilots_first),
        cmocka_unit_test(
            in_a_crowd_the_docking_computer_tries_the_drive_less_often_and_still_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
