/* Every store format ever released must still open whole. tests/fixtures/store-N is a backup made
 * by the real programs at format N, with its players' key files and what was shown of each
 * commander then. With WITCHSPACE_WRITE_FIXTURE set, this makes the one for the present format. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "server/store/schema.h"
#include "tests/support/trade_clients.h"

#define FIXTURES SOURCE_DIR "/tests/fixtures"

enum { TRADER, FLIER, VETERAN, PLAYER_COUNT, FOOD_UNITS = 3 };
static const char *const NAMES[PLAYER_COUNT] = {"Trader", "Flier", "Veteran"};

static const char *ctl(const char *data, const char *const *arguments)
{
    Outcome outcome = test_server_ctl(&(TestServer){.data = data}, arguments);
    assert_string_equal(outcome.errors, "");
    return outcome.output;
}

static Identity identity_in(const char *folder, const char *name)
{
    Identity identity;
    assert_true(
        identity_load_or_create(&identity, scratch_text("%s/%s.key", folder, name), &(Error){0}));
    return identity;
}

static void play(const TestServer *server, const char *keys, int player, Message request,
                 MessageType answer)
{
    Identity identity = identity_in(keys, NAMES[player]);
    Link *link = test_link_join(server, &identity, NAMES[player]);
    test_link_await(link, MSG_COMMANDER);
    test_link_send(link, &request);
    test_link_await(link, answer);
    link_close(link);
}

static void write_fixture(const char *fixture)
{
    const char *data = scratch_folder(), *keys = scratch_folder();
    scratch_write(data, "witchspace.ini", "[server]\nname = Fixture\n");
    TestServer server = trade_clients_server(data);
    play(&server, keys, TRADER,
         (Message){MSG_DEAL, .deal = {DEAL_BUY_GOODS, GOOD_FOOD, FOOD_UNITS, 0}}, MSG_DEAL_ANSWER);
    play(&server, keys, FLIER, (Message){MSG_ORDER, .order.kind = ORDER_LAUNCH}, MSG_TRAVEL);
    char key[PUBLIC_KEY_TEXT_SIZE];
    Identity veteran = identity_in(keys, NAMES[VETERAN]);
    public_key_to_text(&veteran.public_key, key);
    ctl(data, ARGS("import", scratch_text(FIXTURES "/veteran.c64"), key, NAMES[VETERAN]));
    ctl(data, ARGS("ban", "192.0.2.1", "a sample"));
    test_server_stop(&server);

    ctl(data, ARGS("backup", fixture));
    for (int i = 0; i < PLAYER_COUNT; i++) {
        const char *file = scratch_text("%s.key", NAMES[i]);
        scratch_write(fixture, file, scratch_read(scratch_text("%s/%s", keys, file)));
        scratch_write(fixture, scratch_text("%s.txt", NAMES[i]),
                      ctl(data, ARGS("commander", NAMES[i])));
    }
}

static void assert_shown_as_before(const char *fixture, const char *data, const char *name)
{
    const char *now = ctl(data, ARGS("commander", name));
    const char *before = scratch_read(scratch_text("%s/%s.txt", fixture, name));
    assert_contains(before, "cash_tenths");
    for (const char *end = NULL; (end = strchr(before, '\n')); before = end + 1)
        assert_contains(now, scratch_text("%.*s\n", (int)(end - before), before));
}

static void open_fixture(const char *fixture)
{
    const char *data = scratch_folder();
    ctl(data, ARGS("restore", fixture));
    scratch_sql(scratch_text("%s/witchspace.db", data),
                "UPDATE commanders SET mission = 5 WHERE name = 'Veteran'");
    TestServer server = trade_clients_server(data);
    assert_contains(ctl(data, ARGS("bans")), "192.0.2.1");
    assert_contains(ctl(data, ARGS("status")), "Fixture");

    PublicKey server_key = identity_in(fixture, "server").public_key;
    Commander found[PLAYER_COUNT];
    for (int i = 0; i < PLAYER_COUNT; i++) {
        assert_shown_as_before(fixture, data, NAMES[i]);
        Identity identity = identity_in(fixture, NAMES[i]);
        Link *link = test_link_connect(
            &server,
            (LinkOptions){.identity = &identity, .name = "Stranger", .pinned_key = &server_key});
        found[i] = test_link_await(link, MSG_COMMANDER).commander;
        assert_string_equal(found[i].name, NAMES[i]);
        if (i == FLIER)
            assert_int_equal(test_link_await(link, MSG_TRAVEL).travel.kind, TRAVEL_RESUMED);
        link_close(link);
    }
    assert_int_equal(found[TRADER].cargo[GOOD_FOOD], FOOD_UNITS);
    assert_int_equal(trader_worth(&found[TRADER]), 1000000);
    assert_int_equal(found[VETERAN].mission, MISSION_CARRYING);
    assert_int_equal(found[VETERAN].lasers[VIEW_FRONT], LASER_BEAM);
    assert_int_equal(found[VETERAN].lasers[VIEW_REAR], LASER_PULSE);
    assert_true(commander_has(&found[VETERAN], FITTING_DOCKING_COMPUTER));
    test_server_stop(&server);
}

TEST(every_released_store_and_its_keys_open_whole)
{
    if (getenv("WITCHSPACE_WRITE_FIXTURE"))
        write_fixture(scratch_text(FIXTURES "/store-%d", store_schema.version));
    glob_t found;
    assert_int_equal(glob(FIXTURES "/store-*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        open_fixture(found.gl_pathv[i]);
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(every_released_store_and_its_keys_open_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
