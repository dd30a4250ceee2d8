/* A first trade run, flown through the real client against the real server. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/scripted.h"

enum { FLIGHT_SECONDS = 110 };

static TestServer start_universe(const char *data)
{
    return test_server_start_in(data, ARGS("--set", "universe.misjumps=false", "--set",
                                           "rules.encounters=false", "--set",
                                           "universe.equipment=docking_computer"));
}

static void launch_for_leesti(Scripted *client)
{
    scripted_step(client, "press 6");
    scripted_press_for(client, "F", "find");
    scripted_step(client, "type Leesti");
    scripted_step(client, "press Return");
    scripted_until(client, "chart.target", "Leesti");
    scripted_press_for(client, "1", "flight");
}

static void jump_and_dock(Scripted *client)
{
    scripted_step(client, "press H");
    scripted_until(client, "commander.system", "Leesti");
    scripted_until(client, "ship.speed", "3"); /* as every arrival is */
    scripted_until(client, "screen", "flight");
    scripted_step(client, "press C");
    scripted_step(client, "until commander.docked true %d", FLIGHT_SECONDS);
    scripted_state(client);
    scripted_until(client, "screen", "status");
}

static bool sees(Scripted *client, const char *name)
{
    const cJSON *shown = scripted_state(client);
    for (int i = 0; i < json_count(shown, "contacts"); i++)
        if (strcmp(json_text(shown, scratch_text("contacts.%d.name", i)), name) == 0)
            return true;
    return false;
}

static void await_sighting(Scripted *client, const char *name)
{
    for (int waited_s = 0; !sees(client, name); waited_s++) {
        assert_true(waited_s < FLIGHT_SECONDS);
        scripted_step(client, "wait 1");
    }
}

TEST(food_from_lave_sells_at_leesti_and_the_profit_outlasts_the_server)
{
    const char *data = scratch_folder();
    TestServer server = start_universe(data);
    Scripted trader = scripted_start_docked(&server, "Trader");
    Scripted other = scripted_start_docked(&server, "Other");

    /* Whatever the markets' luck, food costs at most 4.0 at Lave and fetches 6.0 at Leesti. */
    scripted_press_for(&trader, "2", "buy");
    scripted_step(&trader, "press Space");
    const cJSON *shown = scripted_until(&trader, "market.0.stock", "0");
    double tonnes = json_number(shown, "commander.cargo.Food");
    assert_true(tonnes >= 16);
    assert_near(json_number(shown, "commander.cash"),
                100 - tonnes * json_number(shown, "market.0.price"), 0.01);

    /* They meet here, because arrivals at Leesti are scattered out of each other's sight. */
    launch_for_leesti(&trader);
    scripted_press_for(&other, "1", "flight");
    await_sighting(&trader, "Other");
    await_sighting(&other, "Trader");
    scripted_quit(&other);

    jump_and_dock(&trader);
    scripted_press_for(&trader, "3", "sell");
    scripted_step(&trader, "press Space");
    double cash =
        json_number(scripted_until(&trader, "commander.cargo.Food", "0"), "commander.cash");
    assert_true(cash >= 100 + 2 * tonnes - 0.01);
    scripted_quit(&trader);
    test_server_stop(&server);

    server = start_universe(data);
    trader = scripted_start_in(trader.profile, ARGS(server.address, "--name", "Trader"));
    shown = scripted_until(&trader, "screen", "status");
    assert_string_equal(json_text(shown, "commander.system"), "Leesti");
    assert_near(json_number(shown, "commander.cash"), cash, 0);
    scripted_quit(&trader);
    test_server_stop(&server);
}

TEST(load_pilots_trade_in_a_universe)
{
    TestServer server = start_universe(scratch_folder());
    Outcome load =
        program_run("witchspace-load", ARGS(server.address, "--pilots", "4", "--seconds", "3"));
    assert_int_equal(load.status, 0);
    assert_contains(load.output, "\ndockings ");
    assert_contains(load.output, "\ndeals ");
    assert_true(strtol(strstr(load.output, "\ndeals ") + strlen("\ndeals "), NULL, 10) > 0);
    test_server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(food_from_lave_sells_at_leesti_and_the_profit_outlasts_the_server),
        program_test(load_pilots_trade_in_a_universe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
