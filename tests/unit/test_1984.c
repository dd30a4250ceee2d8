/* The 1984 preset. Each hard edge is tried with the preset and without it. */
#include "common/base/util.h"
#include "common/rules/flight/approach.h"
#include "server/modes/universe/preset.h"
#include "server/world/damage.h"
#include "server/world/jump.h"
#include "tests/support/check.h"
#include "tests/support/sim_career.h"
#include "tests/support/trip.h"

static const Preset PRESETS[] = {PRESET_CLASSIC, PRESET_1984};

TEST(the_preset_drops_the_additions_and_each_part_has_a_setting)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    assert_false(preset_hard_rules(&settings).mass_lock);
    settings.hard.mass_lock = SWITCH_ON;
    assert_true(preset_hard_rules(&settings).mass_lock && preset_play_rules(&settings).jobs);

    settings.universe.preset = PRESET_1984;
    settings.hard.fatal_docking = SWITCH_OFF;
    HardRules hard = preset_hard_rules(&settings);
    assert_true(hard.fast_station && !hard.fatal_docking && !hard.saved_games);
    assert_memory_equal((PlayRules[]){preset_play_rules(&settings)}, &(PlayRules){0},
                        sizeof(PlayRules));
    assert_false(preset_community_rules(&settings).markets);
    settings.hard.additions = SWITCH_ON;
    assert_true(preset_community_rules(&settings).markets && preset_play_rules(&settings).jobs);
}

TEST(ships_and_the_safe_zone_lock_the_jump_but_junk_and_pilots_do_not)
{
    for (int hard = 0; hard < COUNT_OF(PRESETS); hard++) {
        TestWorld *world = test_system_create(trip_rules(PRESETS[hard]), SYSTEM_LAVE);
        Pilot *pilot = test_system_add_pilot(world, (Vec3){0});
        const Object *ship = pilot_ship(pilot);
        test_system_add_pilot(world, (Vec3){900, 0, 0});
        test_system_add_before(world, pilot, TYPE_ASTEROID, (Vec3){0, 900, 0});
        test_system_add_before(world, pilot, TYPE_SHUTTLE, (Vec3){0, -900, 0});
        assert_int_equal(jump_refusal(world->bubble, ship), NOTICE_NONE);
        Object *trader = test_system_add_before(world, pilot, TYPE_BOA, (Vec3){0, 0, -30000});
        assert_int_equal(jump_refusal(world->bubble, ship),
                         hard ? NOTICE_JUMP_HOSTILE : NOTICE_NONE);
        bubble_remove(world->bubble, trader);

        test_system_move_by_station(world, pilot_ship(pilot), (Vec3){0, 0, -40000});
        assert_int_equal(jump_refusal(world->bubble, ship),
                         hard ? NOTICE_JUMP_STATION : NOTICE_NONE);
        test_world_destroy(world);
    }
}

TEST(the_station_turns_fast_unless_a_hull_near_it_cannot)
{
    TestWorld *world = test_system_create(trip_rules(PRESET_1984), SYSTEM_LAVE);
    Object *ship = pilot_ship(test_system_add_pilot(world, (Vec3){0}));
    test_system_move_by_station(world, ship, (Vec3){3000, 0, 0});
    const Object *station = bubble_station(world->bubble);
    for (int slow = 0; slow < 2; slow++) {
        ship->mover.helm = slow ? HULL_BOA : HULL_COBRA_MK1;
        test_world_run(world, TICKS_PER_BEAT);
        Vec3 roof = bubble_to_anchor(world->bubble, &station->mover.pose).roof;
        test_world_run(world, TICKS_PER_BEAT);
        double turned =
            acos(vec_dot(roof, bubble_to_anchor(world->bubble, &station->mover.pose).roof));
        assert_near(turned, slow ? 6.0 / 256 : 1.0 / 16, 1e-3);
    }
    test_world_destroy(world);
}

/* The ship, a moment after it has met the back of the station. */
static Object hit_station(Preset preset, int speed, int *shields)
{
    TestWorld *world = test_system_create(trip_rules(preset), SYSTEM_LAVE);
    Pilot *pilot = test_system_add_pilot(world, (Vec3){0});
    Object *ship = pilot_ship(pilot);
    ship->mover.pose = bubble_station(world->bubble)->mover.pose;
    test_system_move_by_station(world, ship, (Vec3){0, 0, -STATION_CONTACT_RADIUS});
    ship->mover.motion.speed = (int16_t)(speed * SPEED_STEPS);
    test_world_run(world, 4 * TICKS_PER_BEAT);
    Object after = *ship;
    *shields = pilot->systems.fore_shield;
    test_world_destroy(world);
    return after;
}

TEST(a_failed_docking_kills_from_speed_5_and_scrapes_below_it)
{
    int shields;
    assert_int_equal(hit_station(PRESET_CLASSIC, 5, &shields).life, LIFE_ALIVE);
    assert_int_equal(hit_station(PRESET_1984, 5, &shields).life, LIFE_DOOMED);
    Object scraped = hit_station(PRESET_1984, 4, &shields);
    assert_true(scraped.life == LIFE_ALIVE && scraped.mover.motion.speed == SPEED_STEPS);
    assert_in_range(GAUGE_MAX - shields, 4 * 5 - 1, 4 * 5); /* it may have recharged by one */
}

TEST(traffic_collides_and_a_near_miss_hurts)
{
    for (int hard = 0; hard < COUNT_OF(PRESETS); hard++) {
        TestWorld *world = test_system_create(trip_rules(PRESETS[hard]), SYSTEM_LAVE);
        Pilot *pilot = test_system_add_pilot(world, (Vec3){0});
        for (int range = 300; range >= 200; range -= 100) {
            Object *missile =
                test_system_add_before(world, pilot, TYPE_MISSILE, (Vec3){0, 0, range});
            damage_destroy(missile, (Blow){.cause = CAUSE_ECM});
            test_world_run(world, 2);
        }
        assert_int_equal(GAUGE_MAX - pilot->systems.fore_shield, hard ? 80 : 0);

        test_system_move_by_station(world, pilot_ship(pilot), (Vec3){0, 0, 1000});
        test_system_add_before(world, pilot, TYPE_SHUTTLE, (Vec3){0, 0, 30})->parent =
            world->bubble->place.station;
        test_world_run(world, 1);
        assert_int_equal(test_world_noticed(world, pilot, NOTICE_COLLISION), hard);
        test_world_destroy(world);
    }
}

TEST(flights_meet_attackers_as_often_as_the_government_allows)
{
    const int in_256[GOVERNMENT_COUNT] = {256, 78, 66, 55, 44, 33, 22, 11};
    for (Government government = 0; government < GOVERNMENT_COUNT; government++) {
        SystemId system = career_find_system(ECONOMY_POOR_INDUSTRIAL, government, 1);
        TripTally tally = trips_fly((TripPlan){.preset = PRESET_1984, .system = system}, 100);
        double odds = 0.99 * in_256[government] / 256; /* a trader ends one roll in 100 */
        assert_true(tally.rolls > 200);
        assert_near(tally.attacks, tally.rolls * odds, 3.5 * sqrt(tally.rolls * odds * (1 - odds)));
    }
}

TEST(the_docking_computer_brings_every_hull_in_alive)
{
    for (HullId hull = 0; hull < HULL_COUNT; hull++)
        assert_int_equal(trips_fly((TripPlan){PRESET_1984, SYSTEM_LEESTI, hull, true}, 2).docked,
                         2);
}

TEST(an_ai_pilots_laser_overheats_in_every_preset)
{
    assert_in_range(trip_count_shots(SKILL_HIGH, LASER_BEAM, 4), 25, 30);
    /* 242 degrees and 15 a second of cooling pay for 8 degrees a shot. */
    assert_in_range(trip_count_shots(SKILL_HIGH, LASER_BEAM, 40), 100, 106);
}

static Sim *solo_game(Preset preset)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.universe.preset = preset;
    settings.universe.solo = true;
    settings.rules.encounters = false;
    return sim_create(&settings, 1);
}

static void buy_food(SimClient *client)
{
    assert_int_equal(sim_career_deal(client, (Deal){DEAL_BUY_GOODS, GOOD_FOOD, 1, 0}), DEAL_DONE);
}

static void save(SimClient *client)
{
    sim_send(client, &(Message){.type = MSG_SAVE_GAME});
    sim_run_seconds(client->sim, 1);
}

/* Returns the food that the commander has afterwards. */
static int die(SimClient *client)
{
    if (sim_career_commander(client)->docked)
        sim_career_launch(client);
    sim_career_order(client, ORDER_SELF_DESTRUCT, 0);
    assert_int_equal(sim_career_await_travel(client, 20), TRAVEL_RESTARTED);
    return sim_career_commander(client)->cargo[GOOD_FOOD];
}

TEST(death_returns_to_the_save_and_quitting_does_not)
{
    Sim *sim = solo_game(PRESET_1984);
    SimClient *client = sim_career_join(sim, "Al");
    buy_food(client);
    assert_int_equal(die(client), 0);
    assert_int_equal(sim_career_commander(client)->cash_tenths, 1000);

    buy_food(client);
    save(client);
    int64_t cash_tenths = sim_career_commander(client)->cash_tenths;
    assert_int_equal(sim_last(client, MSG_SAVED_GAME)->saved_game.cash_tenths, cash_tenths);
    buy_food(client);
    sim_career_launch(client);
    save(client);
    assert_true(sim_noticed(client, NOTICE_NOT_DOCKED));
    sim_restart(sim);
    sim_career_rejoin(client);
    assert_false(sim_career_commander(client)->docked);
    assert_int_equal(sim_career_commander(client)->cargo[GOOD_FOOD], 2);
    assert_int_equal(die(client), 1);
    assert_int_equal(sim_career_commander(client)->cash_tenths, cash_tenths);

    sim_career_order(client, ORDER_START_OVER, 0);
    assert_int_equal(die(client), 0);
    sim_destroy(sim);
}

TEST(an_older_career_and_a_game_with_company_never_go_back)
{
    for (int company = 0; company < 2; company++) {
        Sim *sim = solo_game(company ? PRESET_1984 : PRESET_CLASSIC);
        SimClient *client = sim_career_join(sim, "Al");
        sim->settings.universe.preset = PRESET_1984;
        if (company)
            sim_career_join(sim, "Bo");
        buy_food(client);
        save(client);
        assert_int_equal(die(client), 0);
        assert_true(sim_career_commander(client)->cash_tenths < 900);
        sim_destroy(sim);
    }
}

TEST(starting_over_gives_back_the_first_registration_if_it_is_free)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *first = sim_career_join(sim, "Al"), *second = sim_career_join(sim, "Bo");
    sim_career_order(second, ORDER_START_OVER, 0);
    assert_false(
        registration_equal(sim_career_commander(second)->registration, REGISTRATION_FIRST));
    commander_renew_registration(&sim_career_of(first)->pilot.commander, &sim->rng);
    sim_run_seconds(sim, 1);
    sim_career_order(second, ORDER_START_OVER, 0);
    assert_true(registration_equal(sim_career_commander(second)->registration, REGISTRATION_FIRST));
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_preset_drops_the_additions_and_each_part_has_a_setting),
        cmocka_unit_test(ships_and_the_safe_zone_lock_the_jump_but_junk_and_pilots_do_not),
        cmocka_unit_test(the_station_turns_fast_unless_a_hull_near_it_cannot),
        cmocka_unit_test(a_failed_docking_kills_from_speed_5_and_scrapes_below_it),
        cmocka_unit_test(traffic_collides_and_a_near_miss_hurts),
        cmocka_unit_test(flights_meet_attackers_as_often_as_the_government_allows),
        cmocka_unit_test(the_docking_computer_brings_every_hull_in_alive),
        cmocka_unit_test(an_ai_pilots_laser_overheats_in_every_preset),
        cmocka_unit_test(death_returns_to_the_save_and_quitting_does_not),
        cmocka_unit_test(an_older_career_and_a_game_with_company_never_go_back),
        cmocka_unit_test(starting_over_gives_back_the_first_registration_if_it_is_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
