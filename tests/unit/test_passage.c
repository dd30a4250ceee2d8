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
#include "server/world/star_system.h"
#include "server/world/systems.h"
#include "tests/support/range.h"

static const Vec3 ORIGIN = {0, 0, 0}, AHEAD = {0, 0, 1}, SIDEWAYS = {-1, 0, 0};
static const double DEGREE = PI / 180;

static Range *lave(void)
{
    Range *range = range_create((BubbleRules){0});
    star_system_furnish(range->bubble, SYSTEM_LAVE);
    return range;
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
    return systems_cockpit(pilot_ship(pilot)).lamps;
}

static void press(Range *range, Pilot *pilot, uint16_t keys)
{
    pilot->input.pressed = keys;
    range_run(range, 1);
}

/* A pilot `out` along the slot's axis (behind the station if negative), flying at its centre, with
 * the wings `rolled` from the slot and turning with it. */
static Pilot *add_approaching(Range *range, double out, double rolled, int speed)
{
    Pilot *pilot = range_add_pilot(range, ORIGIN, AHEAD);
    Mover *mover = &pilot_ship(pilot)->mover;
    const Pose *station = &bubble_station(range->bubble)->mover.pose;
    mover->pose =
        pose_facing(frame_point_out(station, (Vec3){0, 0, out}), vec_scale(station->nose, -out),
                    frame_direction_out(station, (Vec3){cos(rolled), sin(rolled), 0}));
    mover->motion.speed = (int16_t)(speed * SPEED_STEPS);
    double share = STATION_SPIN_RAD / TURN_RATE_UNIT_RAD / helm_handling(mover->helm).max_roll;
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
                    1.5 * STATION_SPIN_RAD);
}

TEST(a_good_approach_docks_at_any_speed_without_a_word)
{
    for (int speed = 2; speed <= 42; speed += 20) {
        Range *range = lave();
        Pilot *pilot = add_approaching(range, 1000, 0, speed);
        range_run(range, 30 * TICKS_PER_SECOND);
        assert_null(pilot->bubble);
        assert_int_equal(range_count_events(range, EVENT_DOCKED), 1);
        assert_int_equal(range_count_events(range, EVENT_NOTICE), 0);
        range_destroy(range);
    }
}

static void check_warning_then_bounce(Range *range, Pilot *pilot, Notice warning, Notice bounce)
{
    int warned_ticks = 0;
    for (int tick = 0; tick < 2000 && !range_noticed(range, pilot, bounce); tick++) {
        range_run(range, 1);
        warned_ticks += range_noticed(range, pilot, warning);
    }
    assert_true(range_noticed(range, pilot, bounce));
    assert_in_range(warned_ticks, 3 * TICKS_PER_SECOND, 5 * TICKS_PER_SECOND);
    assert_int_equal(pilot->systems.fore_shield, GAUGE_MAX - 16 * 10);
    assert_int_equal(pilot_ship(pilot)->mover.motion.speed, SPEED_STEPS);
    assert_false(object_near(pilot_ship(pilot), bubble_station(range->bubble), 400));
    range_destroy(range);
}

TEST(a_bad_approach_is_warned_of_and_then_bounced_with_the_reason)
{
    Range *range = lave();
    check_warning_then_bounce(range, add_approaching(range, 2000, PI / 2, 10),
                              NOTICE_APPROACH_ROLLED, NOTICE_BOUNCED_ROLLED);
    range = lave();
    check_warning_then_bounce(range, add_approaching(range, -2000, 0, 10), NOTICE_APPROACH_ASKEW,
                              NOTICE_BOUNCED_ASKEW);
    range = lave();
    Pilot *wide = add_approaching(range, 2000, 0, 10);
    Pose *pose = &pilot_ship(wide)->mover.pose;
    pose->position = vec_along(pose->position, pose->roof, 120);
    check_warning_then_bounce(range, wide, NOTICE_APPROACH_OFF_CENTRE, NOTICE_BOUNCED_OFF_CENTRE);
}

TEST(a_bounce_at_full_speed_is_fatal_and_says_so)
{
    Range *range = lave();
    Pilot *pilot = add_approaching(range, 1000, PI / 2, 42);
    range_run(range, 3 * TICKS_PER_SECOND);
    assert_true(lamps(pilot) & LAMP_WRECKED);
    assert_int_equal(pilot_ship(pilot)->fatal_blow.cause, CAUSE_DOCKING);
    range_destroy(range);
}

TEST(a_doomed_ship_neither_docks_nor_escapes)
{
    Range *range = lave();
    Pilot *pilot = add_approaching(range, 220, 0, 20);
    pilot->commander.fittings |= FITTING_ESCAPE_POD;
    damage_destroy(pilot_ship(pilot), (Blow){0});
    press(range, pilot, PRESS_ESCAPE_POD);
    range_run(range, TICKS_PER_SECOND);
    assert_int_equal(range_count_events(range, EVENT_DOCKED), 0);
    assert_int_equal(range_count_events(range, EVENT_ESCAPED), 0);
    assert_int_equal(range_count_events(range, EVENT_DESTROYED), 1);
    range_destroy(range);
}

TEST(eight_launch_on_one_tick_past_a_ship_parked_in_the_slot)
{
    Range *range = lave();
    range->bubble->rules.protection_ticks = 10 * TICKS_PER_SECOND;
    Pose station = lave_layout().station;
    Vec3 mouth = vec_along(station.position, station.nose, 300);
    range_add_object(range, TYPE_ANACONDA, mouth, AHEAD);
    Pilot parked = {.id = 99};
    bubble_launch(range->bubble, &parked, TYPE_COBRA_MK3,
                  &(Pose){mouth, station.side, station.roof, station.nose}, 1);
    parked.systems.protected_ticks = 0;
    for (; range->pilot_count < 8; range->pilot_count++) {
        range->pilots[range->pilot_count].id = (PilotId)range->pilot_count + 1;
        assert_non_null(star_system_launch(range->bubble, &range->pilots[range->pilot_count]));
    }
    range_run(range, 15 * TICKS_PER_SECOND);
    for (int i = 0; i < 8; i++) {
        const Pilot *pilot = &range->pilots[i];
        assert_int_equal(pilot->systems.fore_shield + pilot->systems.aft_shield, 2 * GAUGE_MAX);
        assert_near(vec_distance(place_of(pilot), station.position), 256 + 12 * 15 * 15, 1);
        assert_true(lamps(pilot) & LAMP_SAFE_ZONE);
    }
    range_destroy(range);
}

TEST(arrivals_come_out_of_scanner_range_of_a_pilot_in_wait_and_facing_the_station)
{
    Range *range = lave();
    const Object *camper = pilot_ship(range_add_pilot(range, ORIGIN, AHEAD));
    for (int i = 0; i < 200; i++) {
        Pilot pilot = {.id = 2};
        const Object *ship = star_system_arrive(range->bubble, &pilot, NULL);
        assert_false(object_near(ship, camper, SCANNER_RANGE));
        assert_false(in_safe_zone(range->bubble, ship));
        Vec3 station = object_position(bubble_station(range->bubble));
        assert_near(vec_unit(frame_point_in(&ship->mover.pose, station)).z, 1, 1e-9);
        bubble_withdraw(&pilot);
    }
    Pilot mate = {.id = 3};
    assert_true(object_near(star_system_arrive(range->bubble, &mate, camper), camper, 3000));
    range_destroy(range);
}

TEST(a_ship_resumes_where_it_was_unless_that_would_destroy_it)
{
    Range *range = lave();
    Pilot safe = {.id = 1}, diving = {.id = 2};
    Pose pose = pose_facing((Vec3){5, 6, 7}, SIDEWAYS, AHEAD);
    star_system_resume(range->bubble, &safe, &pose);
    assert_vec_near(place_of(&safe), pose.position, 1e-6);
    pose.position = vec_along(lave_layout().planet, SIDEWAYS, -25100);
    star_system_resume(range->bubble, &diving, &pose);
    range_run(range, 20 * TICKS_PER_SECOND);
    assert_int_equal(range_count_events(range, EVENT_DESTROYED), 0);
    range_destroy(range);
}

TEST(a_jump_moves_only_its_pilot)
{
    Range *range = lave();
    Pilot *jumper = range_add_pilot(range, ORIGIN, SIDEWAYS);
    Pilot *other = range_add_pilot(range, (Vec3){0, 900, 0}, SIDEWAYS);
    Object *junk = range_add_object(range, TYPE_CANISTER, (Vec3){0, 0, 900}, AHEAD);
    press(range, jumper, PRESS_JUMP);
    press(range, jumper, PRESS_JUMP); /* too soon */
    assert_int_equal(range_count_events(range, EVENT_JUMPED), 1);
    assert_near(place_of(jumper).x, -65536, 1);
    assert_near(place_of(other).x, 0, 1);
    assert_near(bubble_to_anchor(range->bubble, &junk->mover.pose).position.x, 0, 1e-6);

    assert_true(jump_alongside(other, pilot_ship(jumper)));
    assert_true(object_near(pilot_ship(other), pilot_ship(jumper), 3000));
    range_destroy(range);
}

static void check_jumps_end(Vec3 towards, double from_it, double tolerance, Notice why)
{
    Range *range = lave();
    Vec3 start = {0, towards.y, 0};
    Pilot *pilot = range_add_pilot(range, start, vec_sub(towards, start));
    for (int i = 0; i < 100 && !range_noticed(range, pilot, why); i++) {
        press(range, pilot, PRESS_JUMP);
        range_run(range, TICKS_PER_SECOND / 2);
    }
    assert_true(range_noticed(range, pilot, why));
    assert_near(vec_distance(place_of(pilot), towards), from_it, tolerance);
    range_destroy(range);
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
    Range *range = lave();
    Pilot *pilot = range_add_pilot(range, ORIGIN, AHEAD);
    Object *ship = pilot_ship(pilot);
    range_add_object(range, TYPE_SHUTTLE, (Vec3){900, 0, 0}, AHEAD);
    Object *far = range_add_object(range, TYPE_MAMBA, (Vec3){0, 0, 17000}, AHEAD);
    far->brain.on = true;
    grudge_take(far, ship);
    assert_int_equal(jump_refusal(range->bubble, ship), NOTICE_NONE);

    far->mover.pose.position.z = 16000;
    press(range, pilot, PRESS_JUMP);
    assert_true(range_noticed(range, pilot, NOTICE_JUMP_HOSTILE));
    assert_int_equal(range_count_events(range, EVENT_JUMPED), 0);
    bubble_remove(range->bubble, far);

    range_add_object(range, TYPE_MISSILE, (Vec3){0, 9000, 0}, AHEAD)->target = ship->self;
    assert_int_equal(jump_refusal(range->bubble, ship), NOTICE_JUMP_MISSILE);

    Pilot *shot = range_add_pilot(range, (Vec3){50000, 0, 0}, AHEAD);
    range_add_pilot(range, (Vec3){50000, 0, -2000}, AHEAD)->input.held = HELD_FIRE;
    range_run(range, 1);
    assert_int_equal(jump_refusal(range->bubble, pilot_ship(shot)), NOTICE_JUMP_UNDER_FIRE);
    range_destroy(range);
}

TEST(a_hostile_station_refuses_that_pilot_alone_and_cannot_be_harmed)
{
    Range *range = lave();
    Pilot *vandal = add_approaching(range, 600, 0, 10);
    Pilot *honest = add_approaching(range, 900, 0, 10);
    vandal->commander.fittings |= FITTING_DOCKING_COMPUTER;
    vandal->input.held |= HELD_FIRE;
    range_run(range, TICKS_PER_SECOND);
    press(range, vandal, PRESS_DOCKING_ON);
    assert_false(lamps(vandal) & LAMP_AUTOPILOT);
    range_run(range, 5 * TICKS_PER_SECOND);
    assert_true(range_noticed(range, vandal, NOTICE_DOCKING_REFUSED));
    assert_non_null(vandal->bubble);
    assert_null(honest->bubble);
    assert_int_equal(bubble_station(range->bubble)->energy, object_spec(TYPE_CORIOLIS)->max_energy);
    range_destroy(range);
}

TEST(witchspace_has_no_jump_no_pod_and_nowhere_to_dock)
{
    Range *range = range_create((BubbleRules){0});
    star_system_make_witchspace(range->bubble, SYSTEM_LAVE);
    Pilot *pilot = range_add_pilot(range, ORIGIN, AHEAD);
    pilot->commander.fittings |= FITTING_ESCAPE_POD | FITTING_DOCKING_COMPUTER;
    press(range, pilot, PRESS_JUMP | PRESS_ESCAPE_POD | PRESS_DOCKING_ON);
    assert_true(range_noticed(range, pilot, NOTICE_JUMP_WITCHSPACE));
    assert_true(range_noticed(range, pilot, NOTICE_NO_STATION));
    assert_int_equal(lamps(pilot), LAMP_WITCHSPACE);
    range_destroy(range);
}

TEST(the_pod_and_the_docking_computer_must_be_fitted)
{
    Range *range = lave();
    Pilot *pilot = range_add_pilot(range, ORIGIN, SIDEWAYS);
    press(range, pilot, PRESS_ESCAPE_POD | PRESS_DOCKING_ON);
    assert_true(range_noticed(range, pilot, NOTICE_NO_POD));
    assert_true(range_noticed(range, pilot, NOTICE_NO_DOCKING_COMPUTER));
    assert_int_equal(lamps(pilot), 0);

    pilot->commander.fittings |= FITTING_ESCAPE_POD | FITTING_DOCKING_COMPUTER;
    press(range, pilot, PRESS_DOCKING_ON);
    assert_int_equal(lamps(pilot), LAMP_AUTOPILOT);
    press(range, pilot, PRESS_DOCKING_OFF);
    assert_int_equal(lamps(pilot), 0);
    press(range, pilot, PRESS_ESCAPE_POD);
    assert_int_equal(range_count_events(range, EVENT_ESCAPED), 1);
    assert_null(pilot->bubble);
    range_destroy(range);
}

TEST(scoops_fill_the_tank_near_the_sun)
{
    Range *range = lave();
    Vec3 sun = lave_layout().sun;
    Pilot *near = range_add_pilot(range, vec_along(sun, SIDEWAYS, 30000), AHEAD);
    Pilot *bare = range_add_pilot(range, vec_along(sun, SIDEWAYS, -30000), AHEAD);
    Pilot *far = range_add_pilot(range, vec_along(sun, SIDEWAYS, 33000), AHEAD);
    near->commander.fittings = far->commander.fittings = FITTING_SCOOPS;
    for (int i = 0; i < range->pilot_count; i++)
        pilot_ship(&range->pilots[i])->mover.motion.speed = 36 * SPEED_STEPS;
    range_run(range, 32 * TICKS_PER_BEAT);
    assert_int_equal(near->commander.fuel_tenths, 5);
    assert_int_equal(bare->commander.fuel_tenths + far->commander.fuel_tenths, 0);
    near->commander.fuel_tenths = 68;
    range_run(range, 32 * TICKS_PER_BEAT);
    assert_int_equal(near->commander.fuel_tenths, 70);
    assert_true(range_noticed(range, near, NOTICE_TANK_FULL));
    range_destroy(range);
}

TEST(hyperspace_counts_from_15_for_85_beats_and_self_destruct_for_10_seconds)
{
    Range *range = lave();
    Pilot *pilot = range_add_pilot(range, ORIGIN, AHEAD);
    assert_true(countdown_start(pilot, COUNTDOWN_HYPERSPACE, 55));
    assert_false(countdown_start(pilot, COUNTDOWN_SELF_DESTRUCT, 0));
    range_run(range, 15 * TICKS_PER_BEAT - 1);
    assert_int_equal(systems_cockpit(pilot_ship(pilot)).countdown, 15);
    range_run(range, 70 * TICKS_PER_BEAT);
    assert_int_equal(systems_cockpit(pilot_ship(pilot)).countdown, 1);
    assert_int_equal(range->bubble->event_count, 0);
    range_run(range, 1);
    assert_int_equal(range->bubble->events[0].kind, EVENT_COUNTDOWN_OVER);
    assert_int_equal(range->bubble->events[0].countdown.destination, 55);

    assert_true(countdown_start(pilot, COUNTDOWN_SELF_DESTRUCT, 0));
    range_run(range, 10 * TICKS_PER_SECOND - 1);
    assert_int_equal(pilot_ship(pilot)->life, LIFE_ALIVE);
    range_run(range, TICKS_PER_SECOND);
    assert_true(lamps(pilot) & LAMP_WRECKED);
    assert_int_equal(pilot_ship(pilot)->fatal_blow.cause, CAUSE_SELF_DESTRUCT);
    range_destroy(range);
}

TEST(the_corridor_is_blocked_by_ships_alone_and_pilots_first)
{
    assert_true(corridor_contains((Vec3){120, 160, 160}));
    assert_false(corridor_contains((Vec3){121, 160, 160}));
    assert_false(corridor_contains((Vec3){0, 0, 159}));
    assert_false(corridor_contains((Vec3){0, 0, 2400}));

    Range *range = lave();
    Pose station = lave_layout().station;
    Vec3 inside = vec_along(station.position, station.nose, 1000);
    const ObjectType junk[] = {TYPE_MISSILE, TYPE_CANISTER, TYPE_ESCAPE_POD, TYPE_ROCK_HERMIT};
    for (int i = 0; i < COUNT_OF(junk); i++)
        range_add_object(range, junk[i], inside, AHEAD);
    assert_null(corridor_first_blocker(range->bubble));
    const Object *viper = range_add_object(range, TYPE_VIPER, inside, AHEAD);
    assert_ptr_equal(corridor_first_blocker(range->bubble), viper);
    const Object *ship = pilot_ship(range_add_pilot(range, inside, AHEAD));
    assert_ptr_equal(corridor_first_blocker(range->bubble), ship);
    range_destroy(range);
}

TEST(in_a_crowd_the_docking_computer_tries_the_drive_less_often_and_still_jumps)
{
    enum { CROWD = 400, TICKS = 120 };
    Range *range = lave();
    Pilot *pilot = range_add_pilot(range, ORIGIN, lave_layout().station.position);
    for (int i = 0; i < CROWD; i++)
        range_add_object(range, TYPE_CANISTER, (Vec3){5000, 200.0 * i / CROWD, -5000}, AHEAD);
    pilot->commander.fittings |= FITTING_DOCKING_COMPUTER;
    press(range, pilot, PRESS_DOCKING_ON);
    int tries = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        tries += docking_computer_input(range->bubble, pilot_ship(pilot)).pressed == PRESS_JUMP;
        range_run(range, 1);
    }
    assert_in_range(tries, 1, TICKS / 4);
    assert_true(range_count_events(range, EVENT_JUMPED) >= 2);
    range_destroy(range);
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
