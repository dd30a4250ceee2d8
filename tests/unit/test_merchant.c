/* The load program's merchants, in a whole simulated universe. */
#include "tests/support/check.h"

#include <stdio.h>

#include "tests/support/sim.h"

enum { MERCHANTS = 8 };

static Sim *start_trading(const Settings *settings, SimLink link)
{
    Sim *sim = sim_create(settings, 1);
    for (int i = 0; i < MERCHANTS; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Merchant %d", i);
        sim_join(sim, name, link)->trading = true;
    }
    return sim;
}

TEST(over_a_poor_link_new_commanders_dock_by_hand_and_grow_rich)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.rules.encounters = false;
    Sim *sim = start_trading(&settings, (SimLink){150, 20, 5});
    sim_run_seconds(sim, 400);
    int rich = 0;
    for (int i = 0; i < MERCHANTS; i++) {
        const SimClient *client = sim->clients[i];
        const Commander *commander = &client->merchant.commander;
        int64_t wealth = commander->cash_tenths;
        for (Good good = 0; good < GOOD_COUNT; good++)
            wealth += (int64_t)commander->cargo[good] * deal_sell_price(commander, good);
        rich += wealth > 1500;
        assert_true(client->merchant.dockings >= 3);
        assert_true(client->merchant.deals > 2 * client->merchant.dockings);
        assert_false(commander_has(commander, FITTING_DOCKING_COMPUTER));
        assert_false(sim_noticed(client, NOTICE_BOUNCED_ROLLED));
    }
    assert_true(rich > MERCHANTS / 2);
    sim_destroy(sim);
}

TEST(among_pirates_they_fight_back_and_keep_trading)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    Sim *sim = start_trading(&settings, (SimLink){0});
    sim_run_seconds(sim, 600);
    uint64_t dockings = 0, points = 0;
    for (int i = 0; i < MERCHANTS; i++) {
        dockings += sim->clients[i]->merchant.dockings;
        points += sim->clients[i]->merchant.commander.kill_points_256ths;
    }
    print_message("%d dockings and %d/256 points\n", (int)dockings, (int)points);
    assert_true(dockings / MERCHANTS >= 2);
    assert_true(points > 0);
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_a_poor_link_new_commanders_dock_by_hand_and_grow_rich),
        cmocka_unit_test(among_pirates_they_fight_back_and_keep_trading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
