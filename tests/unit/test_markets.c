/* Earned money, and the markets that it moves. */
#include "common/rules/career/earnings.h"
#include "tests/support/check.h"
#include "tests/support/sim_community.h"

enum { HOUR_S = 60 * 60, FORTUNE_TENTHS = 1000000, LOAD_T = 30 };

static SimClient *join_with(Sim *sim, const char *name, int64_t earned_tenths)
{
    Commander commander = career_docked(SYSTEM_LEESTI, HULL_ANACONDA, FORTUNE_TENTHS);
    commander.earnings.net_tenths = earned_tenths;
    return sim_career_join_as(sim, name, commander);
}

static const Commander *redock(SimClient *client, SystemId system)
{
    sim_dock_at(client, system);
    sim_run(client->sim, 6);
    return sim_committed(client);
}

static void deal(SimClient *client, DealKind kind, int units)
{
    Commander *commander = &sim_pilot(client)->commander;
    commander->stock[GOOD_COMPUTERS] = UINT8_MAX;
    assert_int_equal(sim_career_deal(client, (Deal){kind, GOOD_COMPUTERS, (uint8_t)units, 0}),
                     DEAL_DONE);
}

static void haul(SimClient *client, int units)
{
    redock(client, SYSTEM_LEESTI);
    deal(client, DEAL_BUY_GOODS, units);
    redock(client, SYSTEM_DISO);
    deal(client, DEAL_SELL_GOODS, units);
}

TEST(only_profit_from_play_is_earned)
{
    Commander commander = career_jameson();
    const DealRules rules = DEAL_RULES_DEFAULT;
    Deal sell_laser = {DEAL_SELL_EQUIPMENT, (uint8_t)equipment_for_laser(LASER_PULSE), 1, 0};
    assert_int_equal(deal_apply(&commander, sell_laser, &rules, NULL), DEAL_DONE);
    assert_int_equal(commander_giveable(&commander), 0);

    int64_t cash = commander.cash_tenths;
    deal_apply(&commander, (Deal){DEAL_BUY_GOODS, GOOD_FOOD, 10, 0}, &rules, NULL);
    assert_false(commander_can_give_cargo(&commander));
    commander.system = SYSTEM_LEESTI;
    commander_set_station(&commander, commander.market);
    deal_apply(&commander, (Deal){.kind = DEAL_SELL_ALL_GOODS}, &rules, NULL);
    int64_t profit = commander.cash_tenths - cash;
    assert_true(profit > 0);
    assert_false(commander_give(&commander, profit + 1));
    assert_true(commander_give(&commander, profit));
    assert_int_equal(commander_giveable(&commander), 0);
}

TEST(a_worn_route_pays_the_next_pilot_less_and_recovers_in_hours)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *first = join_with(sim, "First", FORTUNE_TENTHS);
    SimClient *second = join_with(sim, "Second", FORTUNE_TENTHS);
    haul(first, 4 * PRESSURE_UNITS_PER_PERCENT);
    sim_disconnect(first);
    sim_disconnect(second);
    sim_restart(sim);
    sim_career_rejoin(second);

    const Commander *commander = redock(second, SYSTEM_LEESTI);
    assert_int_equal(commander->shift.buy_percent[GOOD_COMPUTERS], 4);
    assert_int_equal(commander->shift.sell_percent[GOOD_COMPUTERS], 0);
    redock(second, SYSTEM_DISO);
    assert_int_equal(sim_last(second, MSG_FINANCES)->finances.shift.sell_percent[GOOD_COMPUTERS],
                     -4);
    int worn = deal_sell_price(commander, GOOD_COMPUTERS);
    assert_true(worn < deal_classic_price(commander, GOOD_COMPUTERS));
    sim_pilot(second)->commander.cargo[GOOD_COMPUTERS] = 1;
    deal(second, DEAL_SELL_GOODS, 1);
    assert_int_equal(sim_last(second, MSG_DEAL_ANSWER)->deal_answer.cost_tenths, -worn);

    sim->slept_s += PRESSURE_HALF_LIFE_S;
    assert_int_equal(redock(second, SYSTEM_DISO)->shift.sell_percent[GOOD_COMPUTERS], -2);
    sim->slept_s += 6 * HOUR_S;
    assert_int_equal(redock(second, SYSTEM_DISO)->shift.sell_percent[GOOD_COMPUTERS], 0);
    sim_destroy(sim);
}

TEST(starting_cash_and_unsaved_deals_move_nothing_and_a_beginner_pays_no_surcharge)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *fresh = join_with(sim, "Fresh", 0);
    SimClient *veteran = join_with(sim, "Veteran", FORTUNE_TENTHS);
    deal(fresh, DEAL_BUY_GOODS, 2 * LOAD_T);
    deal(fresh, DEAL_SELL_GOODS, LOAD_T);
    sim->commander_store.full = true;
    sim_pilot(veteran)->commander.stock[GOOD_COMPUTERS] = LOAD_T;
    assert_int_equal(sim_career_deal(veteran, (Deal){DEAL_BUY_GOODS, GOOD_COMPUTERS, LOAD_T, 0}),
                     DEAL_CANNOT_SAVE);
    sim->commander_store.full = false;
    sim_run_seconds(sim, 2);
    assert_int_equal(sim_universe(sim)->shared.revision, 0);

    deal(veteran, DEAL_BUY_GOODS, 2 * LOAD_T);
    assert_true(redock(veteran, SYSTEM_LEESTI)->shift.buy_percent[GOOD_COMPUTERS] > 0);
    assert_int_equal(redock(fresh, SYSTEM_LEESTI)->shift.buy_percent[GOOD_COMPUTERS], 0);
    sim_destroy(sim);
}

/* Three accounts, one of them fresh, try random orders of buying, selling and docking again. */
TEST(no_way_of_pumping_one_market_gains)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        Sim *sim = sim_career_quiet_universe();
        Rng rng = {seed};
        SimClient *ring[] = {join_with(sim, "A", FORTUNE_TENTHS),
                             join_with(sim, "B", FORTUNE_TENTHS), join_with(sim, "C", 0)};
        bool moved = false;
        for (int step = 0; step < 150; step++) {
            SimClient *client = ring[rng_below(&rng, 3)];
            const Commander *commander = sim_committed(client);
            if (step < 15 || rng_chance(&rng, 128))
                redock(client, SYSTEM_LEESTI);
            int aboard = commander->cargo[GOOD_COMPUTERS];
            if (step >= 15 && aboard > 0 && (aboard > 2 * LOAD_T || rng_chance(&rng, 128)))
                deal(client, DEAL_SELL_GOODS, rng_between(&rng, 1, aboard));
            else if (step >= 15)
                deal(client, DEAL_BUY_GOODS, rng_between(&rng, 1, LOAD_T));
            moved |= commander->shift.buy_percent[GOOD_COMPUTERS] > 0;
            assert_true(commander->cash_tenths +
                            (int64_t)commander->cargo[GOOD_COMPUTERS] *
                                deal_classic_price(commander, GOOD_COMPUTERS) <=
                        FORTUNE_TENTHS);
        }
        assert_true(moved);
        sim_destroy(sim);
    }
}

TEST(with_markets_off_prices_stay_classic)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = join_with(sim, "Jameson", FORTUNE_TENTHS);
    haul(client, 2 * LOAD_T);
    sim->settings.community.markets = false;
    sim_run(sim, 1);
    Revision revision = sim_universe(sim)->shared.revision;
    haul(client, 2 * LOAD_T);
    assert_int_equal(sim_committed(client)->shift.sell_percent[GOOD_COMPUTERS], 0);
    assert_int_equal(sim_universe(sim)->shared.revision, revision);
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_profit_from_play_is_earned),
        cmocka_unit_test(a_worn_route_pays_the_next_pilot_less_and_recovers_in_hours),
        cmocka_unit_test(
            starting_cash_and_unsaved_deals_move_nothing_and_a_beginner_pays_no_surcharge),
        cmocka_unit_test(no_way_of_pumping_one_market_gains),
        cmocka_unit_test(with_markets_off_prices_stay_classic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
