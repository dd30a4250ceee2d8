#include "tests/support/check.h"

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "server/world/jump.h"
#include "server/world/law.h"
#include "server/world/loot.h"
#include "server/world/tactics.h"
#include "tests/support/test_system.h"

static const Vec3 ORIGIN = {0, 0, 0}, IN_SIGHTS = {0, 0, 3000};

/* `a` has `b` in the front sights, and `b` has `a` in the rear ones. */
typedef struct {
    TestWorld *world;
    Pilot *a, *b;
} Pair;

static Pair pair_at(BubbleRules rules, SystemId system)
{
    TestWorld *world = test_system_create(rules, system);
    Pair pair = {.world = world, .a = test_system_add_pilot(world, ORIGIN)};
    pair.b = test_system_add_pilot(world, IN_SIGHTS);
    pair.b->input.view = VIEW_REAR;
    return pair;
}

/* Each shoots the other. What they were shown beforehand must agree with what happens. */
static void assert_truce(Pair p, Notice why)
{
    bool truce = why != NOTICE_NONE;
    assert_int_equal((test_system_marks(p.world, p.a, pilot_ship(p.b)) & MARK_PROTECTED) != 0,
                     truce);
    assert_int_equal((test_system_marks(p.world, p.b, pilot_ship(p.a)) & MARK_PROTECTED) != 0,
                     truce);
    test_system_fire(p.world, p.a, 1);
    test_system_fire(p.world, p.b, 1);
    assert_int_equal(test_world_count_events(p.world, EVENT_HIT), truce ? 0 : 2);
    assert_int_equal(test_world_noticed(p.world, p.a, why), truce);
    assert_int_equal(test_world_noticed(p.world, p.b, why), truce);
    assert_int_equal(jump_refusal(p.world->bubble, pilot_ship(p.b)) == NOTICE_JUMP_UNDER_FIRE,
                     !truce);
    test_world_destroy(p.world);
}

TEST(the_hosts_setting_says_where_pilots_may_fight)
{
    assert_truce(pair_at((BubbleRules){.pvp = PVP_OPEN}, SYSTEM_LAVE), NOTICE_NONE);
    assert_truce(pair_at((BubbleRules){.pvp = PVP_ANARCHY}, SYSTEM_RIEDQUAT), NOTICE_NONE);
    assert_truce(pair_at((BubbleRules){.pvp = PVP_ANARCHY}, SYSTEM_LAVE),
                 NOTICE_TRUCE_OUTSIDE_ANARCHY);
    assert_truce(pair_at((BubbleRules){.pvp = PVP_OFF}, SYSTEM_RIEDQUAT), NOTICE_TRUCE_EVERYWHERE);
}

TEST(no_damage_passes_if_either_pilot_is_a_novice)
{
    for (int points = 7; points <= 8; points++) {
        Pair p = pair_at((BubbleRules){.novice_points = 8}, SYSTEM_RIEDQUAT);
        p.a->commander.kill_points_256ths = 8 * POINT_STEPS;
        p.b->commander.kill_points_256ths = (uint32_t)points * POINT_STEPS;
        assert_truce(p, points < 8 ? NOTICE_TRUCE_NOVICE : NOTICE_NONE);
    }
}

TEST(no_damage_passes_into_or_out_of_the_safe_zone)
{
    Pair p = pair_at((BubbleRules){0}, SYSTEM_RIEDQUAT);
    test_system_move(p.world, pilot_ship(p.a),
                     test_system_safe_place(p.world, (Vec3){0, 0, -30000}));
    test_system_move(p.world, pilot_ship(p.b),
                     test_system_safe_place(p.world, (Vec3){0, 0, -26000}));
    assert_false(in_safe_zone(p.world->bubble, pilot_ship(p.a)));
    assert_truce(p, NOTICE_TRUCE_SAFE_ZONE);
}

TEST(over_30_damage_in_a_minute_is_an_assault_and_firing_back_is_not)
{
    Pair p = pair_at((BubbleRules){0}, SYSTEM_LAVE);
    test_system_fire(p.world, p.a, 2);
    test_world_run(p.world, 61 * TICKS_PER_SECOND);
    test_system_fire(p.world, p.a, 2);
    assert_int_equal(p.a->commander.legal_record, 0);
    test_system_fire(p.world, p.a, 8);
    assert_int_equal(p.a->commander.legal_record, 15);
    assert_true(test_world_noticed(p.world, p.a, NOTICE_ASSAULT));
    assert_true(test_system_marks(p.world, p.b, pilot_ship(p.a)) & MARK_HOSTILE);

    test_system_fire(p.world, p.b, 8);
    test_system_shoot_down(p.world, p.b, pilot_ship(p.a));
    assert_int_equal(p.b->commander.legal_record, 0);
    test_world_destroy(p.world);
}

TEST(a_murderer_is_a_fugitive_for_30_minutes_except_in_an_anarchy)
{
    Pair lawless = pair_at((BubbleRules){0}, SYSTEM_RIEDQUAT);
    test_system_fire(lawless.world, lawless.a, 8);
    test_system_shoot_down(lawless.world, lawless.a, pilot_ship(lawless.b));
    assert_int_equal(lawless.a->commander.legal_record, 0);
    test_world_destroy(lawless.world);

    Pair p = pair_at((BubbleRules){0}, SYSTEM_LAVE);
    p.b->commander.cash_tenths = 9000;
    test_system_shoot_down(p.world, p.a, pilot_ship(p.b));
    Commander *murderer = &p.a->commander;
    assert_int_equal(murderer->cash_tenths + murderer->kill_points_256ths, 0);
    test_world_run(p.world, 29 * 60 * TICKS_PER_SECOND);
    legal_record_set(murderer, 0);
    assert_int_equal(legal_status(murderer->legal_record), LEGAL_FUGITIVE);
    test_world_run(p.world, 60 * TICKS_PER_SECOND);
    legal_record_set(murderer, 0);
    assert_int_equal(murderer->legal_record, 0);
    test_world_destroy(p.world);
}

TEST(the_bounty_on_a_fugitive_comes_out_of_their_own_cash)
{
    for (int cash = 1200; cash <= 12000; cash *= 10) {
        Pair p = pair_at((BubbleRules){0}, SYSTEM_LAVE);
        p.b->commander.legal_record = LEGAL_RECORD_FUGITIVE;
        p.b->commander.cash_tenths = cash;
        test_system_shoot_down(p.world, p.a, pilot_ship(p.b));
        assert_int_equal(p.a->commander.cash_tenths, min_int(cash, 5000));
        assert_int_equal(p.a->commander.cash_tenths + p.b->commander.cash_tenths, cash);
        assert_int_equal(p.a->commander.legal_record + p.a->commander.kill_points_256ths, 0);
        test_world_destroy(p.world);
    }
}

TEST(a_missile_whose_launcher_has_left_is_a_dud)
{
    Pair p = pair_at((BubbleRules){0}, SYSTEM_LAVE);
    p.a->input.pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
    test_world_run(p.world, 1);
    assert_non_null(test_system_find(p.world, TYPE_MISSILE));
    bubble_withdraw(p.a);
    test_world_run(p.world, 10 * TICKS_PER_SECOND);
    assert_null(test_system_find(p.world, TYPE_MISSILE));
    assert_int_equal(test_world_count_events(p.world, EVENT_HIT), 0);
    test_world_destroy(p.world);
}

TEST(the_last_hit_earns_one_bounty_shared_with_wingmates_in_scanner_range)
{
    TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_LAVE);
    Pilot *killer = test_system_add_pilot(world, ORIGIN);
    Pilot *stranger = test_system_add_pilot(world, (Vec3){0, 0, 500});
    Pilot *near = test_system_add_pilot(world, (Vec3){16000, 0, 0});
    Pilot *far = test_system_add_pilot(world, (Vec3){17000, 0, 0});
    killer->side = near->side = far->side = 1;
    Object *pirate = test_system_add_before(world, killer, TYPE_MAMBA, IN_SIGHTS);
    test_system_fire(world, stranger, 2);
    assert_int_equal(pirate->energy, 90 - 46);
    test_system_shoot_down(world, killer, pirate);
    assert_int_equal(test_world_count_events(world, EVENT_REWARDED), 2);
    assert_int_equal(test_system_last(world, near, EVENT_REWARDED)->reward.bounty_tenths, 75);
    assert_int_equal(killer->commander.cash_tenths, 75);
    assert_int_equal(near->commander.kill_points_256ths, 64);
    assert_int_equal(far->commander.cash_tenths + stranger->commander.cash_tenths, 0);
    test_world_destroy(world);
}

TEST(killing_a_cop_makes_a_fugitive_and_killing_a_trader_in_deep_space_does_not)
{
    TestWorld *world = test_system_create((BubbleRules){0}, SYSTEM_LAVE);
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    test_system_shoot_down(world, pilot, test_system_add_before(world, pilot, TYPE_BOA, IN_SIGHTS));
    assert_int_equal(pilot->commander.legal_record, 0);
    assert_false(law_station_hostile(world->bubble, pilot));
    test_system_shoot_down(world, pilot,
                           test_system_add_before(world, pilot, TYPE_VIPER, (Vec3){0, 0, 900}));
    assert_int_equal(pilot->commander.legal_record, 64);
    test_world_destroy(world);
}

TEST(a_station_sends_four_vipers_after_whoever_attacks_an_innocent_until_they_leave)
{
    TestWorld *world = test_system_create((BubbleRules){.encounters = true}, SYSTEM_LAVE);
    Pilot *culprit = test_system_add_pilot(world, test_system_safe_place(world, ORIGIN));
    Pilot *bystander =
        test_system_add_pilot(world, test_system_safe_place(world, (Vec3){0, 9000, 0}));
    test_system_add_before(world, culprit, TYPE_SHUTTLE, IN_SIGHTS);
    test_system_fire(world, culprit, 1);
    assert_true(test_world_noticed(world, culprit, NOTICE_STATION_ANGERED));
    assert_false(law_station_hostile(world->bubble, bystander));
    culprit->systems.protected_ticks = INT16_MAX;
    test_world_run(world, 180 * TICKS_PER_SECOND);
    assert_int_equal(test_world_count_objects(world, TYPE_VIPER), 4);
    assert_true(tactics_hostile_to(test_system_find(world, TYPE_VIPER), culprit));
    assert_false(tactics_hostile_to(test_system_find(world, TYPE_VIPER), bystander));

    test_system_move(world, pilot_ship(culprit), ORIGIN);
    test_world_run(world, TICKS_PER_BEAT);
    assert_false(law_station_hostile(world->bubble, culprit));
    test_world_destroy(world);
}

TEST(a_station_takes_offence_and_no_harm)
{
    TestWorld *world =
        test_system_create((BubbleRules){.missiles_kill_outright = true}, SYSTEM_LAVE);
    Pilot *pilot =
        test_system_add_pilot(world, test_system_safe_place(world, (Vec3){10000, 0, 19600}));
    pilot->input.pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
    test_system_fire(world, pilot, 30);
    assert_int_equal(bubble_station(world->bubble)->energy, 240);
    assert_true(law_station_hostile(world->bubble, pilot));
    test_world_destroy(world);
}

TEST(a_lawful_station_takes_a_scrambled_ship_for_a_pirate_and_a_lax_one_does_not)
{
    const int records[] = {0, 30, 60, 100, 180};
    for (Government government = 0; government < GOVERNMENT_COUNT; government++) {
        bool lawful = government == GOVERNMENT_MULTI || government >= GOVERNMENT_COMMUNIST;
        for (int i = 0; i < COUNT_OF(records); i++) {
            TestWorld *world = test_system_create(
                (BubbleRules){0}, career_find_system(ECONOMY_POOR_INDUSTRIAL, government, 1));
            Pilot *pilot = test_system_add_pilot(world, test_system_safe_place(world, ORIGIN));
            pilot->commander.scrambled = true;
            pilot->commander.legal_record = (uint8_t)records[i];
            test_world_run(world, TICKS_PER_SECOND);
            bool raised = lawful && records[i] < 100;
            assert_int_equal(pilot->commander.legal_record, raised ? 100 : records[i]);
            assert_int_equal(test_world_count_events(world, EVENT_RADIO), raised);
            if (raised) {
                RadioCall call = test_system_last(world, pilot, EVENT_RADIO)->call;
                assert_in_range(call.code, RADIO_SCRAMBLED, RADIO_SCRAMBLED + RADIO_LINES - 1);
                assert_true(registration_equal(call.recipient, REGISTRATION_HIDDEN));
            }
            test_world_destroy(world);
        }
    }
}

TEST(a_novices_canister_is_neither_a_gift_nor_a_mine)
{
    Pair p = pair_at((BubbleRules){.novice_points = 8}, SYSTEM_LAVE);
    p.a->commander.kill_points_256ths = 8 * POINT_STEPS;
    p.a->commander.fittings = p.b->commander.fittings = FITTING_SCOOPS;
    p.b->commander.cargo[GOOD_FURS] = 1;
    assert_true(loot_jettison(p.b, GOOD_FURS));
    Object *canister = test_system_find(p.world, TYPE_CANISTER);
    for (int above = -1; above <= 1; above += 2) {
        test_system_move(p.world, canister, (Vec3){0, 30 * above, 20});
        test_world_run(p.world, 1);
    }
    assert_true(test_world_noticed(p.world, p.a, NOTICE_NOVICES_CARGO));
    assert_int_equal(test_world_count_events(p.world, EVENT_HIT), 0);
    test_system_move(p.world, canister, (Vec3){0, -30, 3020});
    test_world_run(p.world, 1);
    assert_int_equal(p.b->commander.cargo[GOOD_FURS], 1);
    test_world_destroy(p.world);
}

static void press(Pair p, uint16_t keys)
{
    p.world->bubble->event_count = 0;
    p.a->input.pressed = keys;
    test_world_run(p.world, TICKS_PER_BEAT);
}

TEST(an_iff_unit_reads_what_a_missile_locks_on_to)
{
    Pair p = pair_at((BubbleRules){0}, SYSTEM_LAVE);
    press(p, PRESS_ARM_MISSILE | PRESS_IDENTIFY);
    assert_true(test_world_noticed(p.world, p.a, NOTICE_NO_IFF));
    assert_int_equal(test_world_count_events(p.world, EVENT_IDENTIFIED), 0);

    p.a->commander.fittings |= FITTING_IFF;
    press(p, PRESS_IDENTIFY);
    assert_int_equal(p.a->systems.missile_state, MISSILE_LOCKED);
    assert_int_equal(test_world_count_events(p.world, EVENT_IDENTIFIED), 1);
    assert_int_equal(test_system_last(p.world, p.a, EVENT_IDENTIFIED)->reading.registration.number,
                     124);

    p.b->commander.scrambled = true;
    press(p, PRESS_ARM_MISSILE);
    assert_int_equal(test_system_last(p.world, p.a, EVENT_IDENTIFIED)->reading.registration.number,
                     0);
    test_world_destroy(p.world);
}

TEST(with_no_missiles_the_iff_key_makes_one_query_which_can_be_cancelled)
{
    Pair p = pair_at((BubbleRules){0}, SYSTEM_LAVE);
    p.a->commander.fittings |= FITTING_IFF;
    p.a->commander.missiles = 0;
    p.a->input.view = VIEW_LEFT;
    press(p, PRESS_IDENTIFY);
    press(p, PRESS_UNARM_MISSILE);
    p.a->input.view = VIEW_FRONT;
    press(p, 0);
    assert_int_equal(test_world_count_events(p.world, EVENT_IDENTIFIED), 0);
    press(p, PRESS_IDENTIFY);
    assert_int_equal(test_world_count_events(p.world, EVENT_IDENTIFIED), 1);

    test_system_add_before(p.world, p.a, TYPE_ROCK_HERMIT, (Vec3){0, 0, 1000});
    press(p, PRESS_IDENTIFY);
    assert_int_equal(test_world_count_events(p.world, EVENT_IDENTIFIED), 0);
    assert_true(test_world_noticed(p.world, p.a, NOTICE_NO_REGISTRATION));
    test_world_destroy(p.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_setting_says_where_pilots_may_fight),
        cmocka_unit_test(no_damage_passes_if_either_pilot_is_a_novice),
        cmocka_unit_test(no_damage_passes_into_or_out_of_the_safe_zone),
        cmocka_unit_test(over_30_damage_in_a_minute_is_an_assault_and_firing_back_is_not),
        cmocka_unit_test(a_murderer_is_a_fugitive_for_30_minutes_except_in_an_anarchy),
        cmocka_unit_test(the_bounty_on_a_fugitive_comes_out_of_their_own_cash),
        cmocka_unit_test(a_missile_whose_launcher_has_left_is_a_dud),
        cmocka_unit_test(the_last_hit_earns_one_bounty_shared_with_wingmates_in_scanner_range),
        cmocka_unit_test(
            killing_a_cop_makes_a_fugitive_and_killing_a_trader_in_deep_space_does_not),
        cmocka_unit_test(
            a_station_sends_four_vipers_after_whoever_attacks_an_innocent_until_they_leave),
        cmocka_unit_test(a_station_takes_offence_and_no_harm),
        cmocka_unit_test(
            a_lawful_station_takes_a_scrambled_ship_for_a_pirate_and_a_lax_one_does_not),
        cmocka_unit_test(a_novices_canister_is_neither_a_gift_nor_a_mine),
        cmocka_unit_test(an_iff_unit_reads_what_a_missile_locks_on_to),
        cmocka_unit_test(with_no_missiles_the_iff_key_makes_one_query_which_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
