#include "tests/support/check.h"

#include "common/base/util.h"
#include "server/world/encounters.h"
#include "server/world/grudge.h"
#include "server/world/hail.h"
#include "server/world/jump.h"
#include "server/world/spawn.h"
#include "server/world/traffic.h"
#include "tests/support/test_system.h"

enum { ROLLS = 40000, ROLL_TICKS = 256 * TICKS_PER_BEAT };

static const Vec3 ORIGIN = {0, 0, 0};
static const SystemId ORARRA = {1, 193};

typedef struct {
    int types[TYPE_COUNT];
    int lone, packs[5]; /* rolls that brought attackers, by the lull that they left */
    int pirates, hostile_pirates, hostile_hunters;
    int calls[RADIO_CODE_COUNT]; /* by group */
} Tally;

static void count_ships(const TestWorld *world, const Pilot *pilot, Tally *tally)
{
    int attackers = 0;
    FOR_EACH_OBJECT (object, world->bubble) {
        if (object->pilot || !object_is_loose(object->type))
            continue;
        bool hostile = grudge_held(object, pilot_ship(pilot));
        bool pirate = (object->brain.roles & ROLE_PIRATE) && object->type != TYPE_THARGOID;
        tally->types[object->type]++;
        tally->pirates += pirate;
        tally->hostile_pirates += pirate && hostile;
        tally->hostile_hunters += object->type == TYPE_FER_DE_LANCE && hostile;
        attackers += pirate || object->type == TYPE_FER_DE_LANCE;
    }
    if (attackers == 1 && pilot->systems.quiet_checks == 1)
        tally->lone++;
    else if (attackers > 0)
        tally->packs[attackers]++;
}

/* Each roll is made in an empty sky, with no lull. */
static Tally roll_many(TestWorld *world, Pilot *pilot)
{
    Tally tally = {0};
    for (int roll = 0; roll < ROLLS; roll++) {
        pilot->systems.quiet_checks = 0;
        encounters_check(world->bubble, pilot_ship(pilot));
        count_ships(world, pilot, &tally);
        assert_true(world->bubble->event_count <= 1);
        if (world->bubble->event_count == 1)
            tally.calls[world->bubble->events[0].call.code / RADIO_LINES * RADIO_LINES]++;
        test_system_clear(world);
    }
    return tally;
}

static Tally tally_for(BubbleRules rules, SystemId system, Commander commander)
{
    TestWorld *world = test_system_create(rules, system);
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    commander.system = system;
    pilot->commander = commander;
    Tally tally = roll_many(world, pilot);
    test_world_destroy(world);
    return tally;
}

static int packs_of(const Tally *tally)
{
    return tally->packs[1] + tally->packs[2] + tally->packs[3] + tally->packs[4];
}

/* Within four standard deviations. */
#define assert_rate(count, tries, chance) \
    assert_near(count, (tries) * (chance), 4 * sqrt((tries) * (chance) * (1 - (chance))) + 1)

static const double TRADER_RATE = 35.0 / 256 * 0.07;

TEST(attackers_come_as_often_as_each_government_allows)
{
    const int in_256[GOVERNMENT_COUNT] = {256, 78, 66, 55, 44, 33, 22, 11};
    for (Government government = 0; government < GOVERNMENT_COUNT; government++) {
        Tally tally =
            tally_for((BubbleRules){0}, career_find_system(ECONOMY_POOR_INDUSTRIAL, government, 1),
                      (Commander){0});
        double attack = (1 - TRADER_RATE) * in_256[government] / 256;
        assert_rate(tally.lone, ROLLS, attack * 100 / 256);
        for (int size = 1; size <= 4; size++)
            assert_rate(tally.packs[size], ROLLS, attack * 156 / 256 / 4);
        assert_rate(tally.types[TYPE_THARGOID], ROLLS, 31.0 / 32 / 256);
        assert_int_equal(tally.types[TYPE_THARGON], tally.types[TYPE_THARGOID]);
        assert_int_equal(tally.types[TYPE_VIPER], 0);
    }
}

TEST(traffic_junk_and_packs_are_mixed_as_in_1984)
{
    Tally tally = tally_for((BubbleRules){0}, SYSTEM_RIEDQUAT, (Commander){0});
    const int *types = tally.types;
    int traders =
        types[TYPE_COBRA_MK3] + types[TYPE_PYTHON] + types[TYPE_BOA] + types[TYPE_ANACONDA];
    assert_rate(traders, ROLLS, TRADER_RATE);
    assert_rate(types[TYPE_BOULDER], ROLLS, 35.0 / 256 * 0.47);
    assert_rate(types[TYPE_ASTEROID], ROLLS, 35.0 / 256 * 0.44);
    assert_rate(types[TYPE_ROCK_HERMIT], ROLLS, 35.0 / 256 * 0.01);
    assert_rate(types[TYPE_FER_DE_LANCE], tally.lone, 0.25);
    int members = tally.packs[1] + 2 * tally.packs[2] + 3 * tally.packs[3] + 4 * tally.packs[4];
    assert_rate(types[TYPE_MAMBA], members, 0.30);
    assert_rate(types[TYPE_SIDEWINDER], members, 0.18);
    assert_in_range(types[TYPE_COUGAR], 1, 14);

    assert_rate(tally.calls[RADIO_TRADER], traders, 0.5);
    assert_rate(tally.calls[RADIO_PIRATE], packs_of(&tally) + tally.lone - types[TYPE_FER_DE_LANCE],
                0.5);
}

TEST(only_traders_turn_up_in_the_safe_zone)
{
    TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_RIEDQUAT);
    Tally tally =
        roll_many(world, test_system_add_pilot(world, test_system_safe_place(world, ORIGIN)));
    assert_rate(tally.types[TYPE_BOA], ROLLS, TRADER_RATE / 4);
    assert_int_equal(tally.pirates + tally.lone + tally.types[TYPE_BOULDER], 0);
    test_world_destroy(world);
}

TEST(contraband_draws_the_police_who_keep_pirates_away)
{
    Commander smuggler = {
        .cargo[GOOD_NARCOTICS] = 10, .cargo[GOOD_FIREARMS] = 12, .legal_record = 40};
    Tally tally = tally_for((BubbleRules){0}, SYSTEM_RIEDQUAT, smuggler);
    double police = (1 - TRADER_RATE) * 255 / 256 * 64 / 256;
    assert_rate(tally.types[TYPE_VIPER], ROLLS, police);
    assert_rate(tally.calls[RADIO_POLICE], tally.types[TYPE_VIPER], 0.5);
    assert_rate(tally.lone + packs_of(&tally), ROLLS, 1 - TRADER_RATE - police);
}

TEST(a_bounty_hunter_arrives_neutral_and_silent_below_a_record_of_40)
{
    Tally light = tally_for((BubbleRules){0}, SYSTEM_RIEDQUAT, (Commander){.legal_record = 39});
    assert_int_equal(light.hostile_hunters + light.calls[RADIO_HUNTER], 0);
    Tally heavy = tally_for((BubbleRules){0}, SYSTEM_RIEDQUAT, (Commander){.legal_record = 40});
    assert_int_equal(heavy.hostile_hunters, heavy.types[TYPE_FER_DE_LANCE]);
    assert_rate(heavy.calls[RADIO_HUNTER], heavy.hostile_hunters, 0.5);
    Tally classic =
        tally_for((BubbleRules){.hunters_always_hostile = true}, SYSTEM_RIEDQUAT, (Commander){0});
    assert_int_equal(classic.hostile_hunters, classic.types[TYPE_FER_DE_LANCE]);
}

TEST(half_of_all_pirates_let_a_scrambled_fugitive_pass)
{
    Commander commander = {.scrambled = true, .legal_record = 49};
    Tally offender = tally_for((BubbleRules){0}, SYSTEM_RIEDQUAT, commander);
    assert_int_equal(offender.hostile_pirates, offender.pirates);
    commander.legal_record = 50;
    Tally fugitive = tally_for((BubbleRules){0}, SYSTEM_RIEDQUAT, commander);
    assert_rate(fugitive.hostile_pirates, fugitive.pirates, 0.5);
}

TEST(thargoids_chase_the_plans)
{
    Tally tally =
        tally_for((BubbleRules){0}, SYSTEM_LAVE, (Commander){.mission = MISSION_CARRYING});
    assert_rate(tally.types[TYPE_THARGOID], ROLLS, (1 - TRADER_RATE) * 57 / 256);
}

static void roll_until(TestWorld *world, const Pilot *pilot, ObjectType type, int count)
{
    for (int roll = 0; roll < 1000 && test_world_count_objects(world, type) < count; roll++) {
        FOR_EACH_OBJECT (object, world->bubble)
            if (object->type != type && !object->pilot && object_is_loose(object->type))
                bubble_remove(world->bubble, object);
        encounters_check(world->bubble, pilot_ship(pilot));
    }
}

TEST(each_hunter_has_one_constrictor_which_no_stranger_can_touch)
{
    TestWorld *world = test_system_create((BubbleRules){0}, ORARRA);
    Pilot *hunter = test_system_add_pilot(world, ORIGIN);
    Pilot *rival = test_system_add_pilot(world, (Vec3){1000, 0, 0});
    hunter->commander.mission = rival->commander.mission = MISSION_HUNTING;
    roll_until(world, hunter, TYPE_CONSTRICTOR, 2);
    assert_int_equal(test_world_count_objects(world, TYPE_CONSTRICTOR), 1);
    Object *quarry = test_system_find(world, TYPE_CONSTRICTOR);
    roll_until(world, rival, TYPE_CONSTRICTOR, 2);
    assert_int_equal(test_world_count_objects(world, TYPE_CONSTRICTOR), 2);

    quarry->brain.on = false;
    test_system_move(world, quarry, (Vec3){1000, 0, 40});
    assert_true(test_system_marks(world, rival, quarry) & MARK_PROTECTED);
    assert_false(test_system_marks(world, hunter, quarry) & MARK_PROTECTED);
    test_system_fire(world, rival, 1);
    assert_true(test_world_noticed(world, rival, NOTICE_TARGET_RESERVED));
    assert_int_equal(quarry->life, LIFE_ALIVE);
    assert_int_equal(quarry->energy, 252);

    test_system_move(world, quarry, (Vec3){0, 0, 2000});
    hunter->commander.lasers[VIEW_FRONT] = LASER_BEAM;
    test_system_fire(world, hunter, 1);
    assert_true(test_world_noticed(world, hunter, NOTICE_LASER_TOO_WEAK));
    hunter->commander.lasers[VIEW_FRONT] = LASER_MILITARY;
    test_system_fire(world, hunter, 1);
    assert_int_equal(quarry->energy, 247);
    test_system_shoot_down(world, hunter, quarry);
    assert_int_equal(hunter->commander.mission, MISSION_HUNT_WON);
    assert_int_equal(rival->commander.mission, MISSION_HUNTING);

    bubble_withdraw(rival);
    test_world_run(world, 5 * TICKS_PER_SECOND);
    assert_int_equal(test_world_count_objects(world, TYPE_CONSTRICTOR), 0);
    test_world_destroy(world);
}

TEST(arrivals_are_scattered_ahead_unless_the_host_wants_the_classic_spots)
{
    assert_vec_near(spawn_scattered_spot(255, 31), ((Vec3){-8191, -7967, 4608}), 0);
    for (int fixed = 0; fixed < 2; fixed++) {
        TestWorld *world =
            test_system_create((BubbleRules){.fixed_spawn_spots = fixed}, SYSTEM_RIEDQUAT);
        Pilot *pilot = test_world_add_pilot(world, ORIGIN, (Vec3){1, 0, 0});
        double nearest = INFINITY, furthest = 0;
        for (int i = 0; i < 200; i++) {
            roll_until(world, pilot, TYPE_MAMBA, 1);
            Vec3 at = frame_point_in(&pilot_ship(pilot)->mover.pose,
                                     object_position(test_system_find(world, TYPE_MAMBA)));
            nearest = fmin(nearest, at.z);
            furthest = fmax(furthest, at.z);
            test_system_clear(world);
        }
        assert_in_range(nearest, fixed ? 6399 : 17 * 256, fixed ? 6420 : 7000);
        assert_in_range(furthest, fixed ? 6600 : 18000, fixed ? 6656 : 81 * 256);
        test_world_destroy(world);
    }
}

TEST(no_roll_is_made_with_twelve_ships_on_the_scanner)
{
    TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_RIEDQUAT);
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    for (int i = 0; i < ENCOUNTER_SHIPS_MAX; i++)
        test_system_add_before(world, pilot, TYPE_BOA, (Vec3){0, 0, 9000});
    int slots = world->bubble->slot_count;
    for (int roll = 0; roll < 100; roll++)
        encounters_check(world->bubble, pilot_ship(pilot));
    assert_int_equal(world->bubble->slot_count, slots);
    bubble_remove(world->bubble, test_system_find(world, TYPE_BOA));
    for (int roll = 0; roll < 100; roll++)
        encounters_check(world->bubble, pilot_ship(pilot));
    int objects = 0;
    FOR_EACH_OBJECT (object, world->bubble)
        objects += object_present(object);
    assert_true(objects >= slots); /* the Boa's place has been filled */
    test_world_destroy(world);
}

TEST(rolls_come_every_256_beats_and_at_once_after_a_jump)
{
    TestWorld *world = test_system_create((BubbleRules){.encounters = true}, SYSTEM_RIEDQUAT);
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    uint32_t before = world->bubble->serials;
    test_world_run(world, ROLL_TICKS - 1);
    assert_int_equal(world->bubble->serials, before);
    test_world_run(world, 1);
    assert_true(world->bubble->serials > before);

    test_system_clear(world);
    before = world->bubble->serials;
    pilot->systems.quiet_checks = 3;
    assert_true(jump_in_system(pilot));
    test_world_run(world, TICKS_PER_BEAT);
    assert_true(world->bubble->serials > before);
    test_world_destroy(world);
}

TEST(an_object_goes_only_when_every_pilot_has_left_it_behind)
{
    TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_LAVE);
    Pilot *far = test_system_add_pilot(world, ORIGIN);
    Pilot *near = test_system_add_pilot(world, (Vec3){1000, 0, 0});
    test_system_add_before(world, far, TYPE_ASTEROID, (Vec3){58000, 0, 0});
    test_world_run(world, 10 * TICKS_PER_SECOND);
    assert_non_null(test_system_find(world, TYPE_ASTEROID));
    bubble_withdraw(near);
    test_world_run(world, 5 * TICKS_PER_SECOND);
    assert_null(test_system_find(world, TYPE_ASTEROID));
    assert_non_null(bubble_station(world->bubble));
    test_world_destroy(world);
}

TEST(a_wing_in_witchspace_meets_one_ambush_and_nothing_else)
{
    TestWorld *world =
        test_world_create((BubbleRules){.encounters = true, .protection_ticks = INT16_MAX});
    star_system_make_witchspace(world->bubble, SYSTEM_RIEDQUAT);
    test_system_add_pilot(world, ORIGIN);
    test_system_add_pilot(world, (Vec3){600, 0, 0});
    test_world_run(world, 4 * ROLL_TICKS);
    assert_int_equal(test_world_count_objects(world, TYPE_THARGOID), 4);
    assert_int_equal(test_world_count_objects(world, TYPE_THARGON), 4);
    assert_int_equal(world->bubble->serials, 2 + 8);
    test_world_destroy(world);
}

static void assert_prints(Registration registration, const char *expected)
{
    char text[REGISTRATION_TEXT_SIZE];
    registration_print(registration, text);
    assert_string_equal(text, expected);
}

TEST(registrations_follow_the_register_and_are_masked_for_each_viewer)
{
    TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_LAVE);
    Pilot *pilot = test_system_add_pilot(world, ORIGIN),
          *twin = test_system_add_pilot(world, ORIGIN);
    twin->commander.registration = (Registration){{'G', 'V'}, 228};
    const Object *boa = test_system_add_before(world, pilot, TYPE_BOA, TEST_SYSTEM_AHEAD);
    const Object *pirate = test_system_add_before(world, pilot, TYPE_KRAIT, TEST_SYSTEM_AHEAD);
    const Object *viper = test_system_add_before(world, pilot, TYPE_VIPER, TEST_SYSTEM_AHEAD);
    assert_prints(hail_registration(world->bubble, boa, pilot), "GV-228");
    assert_prints(hail_registration(world->bubble, boa, twin), "?\?-???");
    assert_prints(hail_registration(world->bubble, pirate, pilot), "?\?-???");
    assert_prints(hail_registration(world->bubble, viper, pilot), "TS-057");
    test_world_destroy(world);
}

TEST(a_ship_in_the_corridor_holds_a_departure_and_is_told_so)
{
    TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_LAVE);
    Pilot *parked = test_system_add_pilot(world, ORIGIN),
          *distant = test_system_add_pilot(world, ORIGIN);
    Pilot *bystander = test_system_add_pilot(world, test_system_safe_place(world, ORIGIN));
    test_system_move_by_station(world, pilot_ship(parked), (Vec3){0, 150, 2300});
    uint32_t before = world->bubble->serials;
    traffic_try_departure(world->bubble);
    assert_int_equal(world->bubble->serials, before);
    RadioCall call = test_system_last(world, parked, EVENT_RADIO)->call;
    assert_prints(call.sender, "C1-007");
    assert_prints(call.recipient, "AB-123");
    assert_int_equal(call.code, RADIO_DOCK_OR_LEAVE);
    assert_null(test_system_last(world, distant, EVENT_RADIO));

    parked->commander.scrambled = true;
    traffic_try_departure(world->bubble);
    assert_prints(test_system_last(world, bystander, EVENT_RADIO)->call.recipient, "?\?-???");

    test_system_move_by_station(world, pilot_ship(parked), (Vec3){0, 150, 2500});
    traffic_try_departure(world->bubble);
    assert_int_equal(world->bubble->serials, before + 1);
    test_world_destroy(world);
}

TEST(a_calm_station_sends_out_shuttles_and_transporters_that_land)
{
    TestWorld *world = test_system_create((BubbleRules){.encounters = true}, SYSTEM_LAVE);
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    bool shuttle = false, transporter = false;
    for (int step = 0; step < 120; step++) {
        test_system_move(world, pilot_ship(pilot), test_system_safe_place(world, ORIGIN));
        test_world_run(world, 10 * TICKS_PER_SECOND);
        shuttle |= test_system_find(world, TYPE_SHUTTLE) != NULL;
        transporter |= test_system_find(world, TYPE_TRANSPORTER) != NULL;
        assert_in_range(test_world_count_objects(world, TYPE_TRANSPORTER), 0, 1);
    }
    assert_true(shuttle && transporter);
    assert_in_range(world->bubble->slot_count, 5, 14);
    test_world_destroy(world);
}

TEST(a_pilot_who_flies_straight_out_of_the_slot_does_not_run_down_a_departure)
{
    for (int delay_s = 2; delay_s < 60; delay_s += 3) {
        TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_LAVE);
        test_system_add_pilot(world, test_system_safe_place(world, ORIGIN));
        world->bubble->serials += (uint32_t)delay_s;
        traffic_try_departure(world->bubble);
        test_world_run(world, delay_s * TICKS_PER_SECOND);
        Pilot *hasty = &world->pilots[world->pilot_count++];
        *hasty = (Pilot){.id = 2, .input.held = HELD_FASTER};
        star_system_launch(world->bubble, hasty);
        test_world_run(world, 30 * TICKS_PER_SECOND);
        assert_int_equal(test_world_count_events(world, EVENT_DESTROYED), 0);
        test_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attackers_come_as_often_as_each_government_allows),
        cmocka_unit_test(traffic_junk_and_packs_are_mixed_as_in_1984),
        cmocka_unit_test(only_traders_turn_up_in_the_safe_zone),
        cmocka_unit_test(contraband_draws_the_police_who_keep_pirates_away),
        cmocka_unit_test(a_bounty_hunter_arrives_neutral_and_silent_below_a_record_of_40),
        cmocka_unit_test(half_of_all_pirates_let_a_scrambled_fugitive_pass),
        cmocka_unit_test(thargoids_chase_the_plans),
        cmocka_unit_test(each_hunter_has_one_constrictor_which_no_stranger_can_touch),
        cmocka_unit_test(arrivals_are_scattered_ahead_unless_the_host_wants_the_classic_spots),
        cmocka_unit_test(no_roll_is_made_with_twelve_ships_on_the_scanner),
        cmocka_unit_test(rolls_come_every_256_beats_and_at_once_after_a_jump),
        cmocka_unit_test(an_object_goes_only_when_every_pilot_has_left_it_behind),
        cmocka_unit_test(a_wing_in_witchspace_meets_one_ambush_and_nothing_else),
        cmocka_unit_test(registrations_follow_the_register_and_are_masked_for_each_viewer),
        cmocka_unit_test(a_ship_in_the_corridor_holds_a_departure_and_is_told_so),
        cmocka_unit_test(a_calm_station_sends_out_shuttles_and_transporters_that_land),
        cmocka_unit_test(a_pilot_who_flies_straight_out_of_the_slot_does_not_run_down_a_departure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
