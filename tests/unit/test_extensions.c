/* A client that asks for no extension hears nothing but version 1. */
#include "tests/support/check.h"

#include "tests/support/sim.h"

static void check_mode(ServerMode mode)
{
    Settings settings = sim_settings(mode);
    Sim *sim = sim_create(&settings, 1);
    SimClient *current = sim_join(sim, "Ada", (SimLink){0});
    SimClient *plain = sim_join(sim, "Bob", (SimLink){0});
    sim_disconnect(plain);
    plain->join_request.extensions = 0;
    sim_connect(plain);
    current->fighting = plain->fighting = mode != MODE_UNIVERSE;
    current->trading = plain->trading = mode == MODE_UNIVERSE;
    sim_run_seconds(sim, 120);

    assert_int_equal(current->messages[0].type, MSG_WELCOME);
    assert_int_equal(current->messages[1].type, MSG_EXTENSIONS);
    assert_int_equal(current->messages[1].extensions.granted, EXTENSIONS_ALL);
    assert_int_equal(plain->messages[0].type, MSG_WELCOME);
    for (int i = 0; i < plain->message_count; i++)
        assert_int_equal(message_extension(plain->messages[i].type), 0);
    sim_destroy(sim);
}

TEST(extensions_reach_only_those_who_asked)
{
    check_mode(MODE_DEATHMATCH);
    check_mode(MODE_UNIVERSE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(extensions_reach_only_those_who_asked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
