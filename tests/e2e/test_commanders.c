/* witchspace-ctl's commands for stored commanders, while they are online and with no server. */
#include <stdio.h>
#include <string.h>

#include "common/rules/career/classic_save.h"
#include "tests/support/ctl.h"
#include "tests/support/json.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_link.h"
#include "tests/support/trade_clients.h"

static const char OLD_SAVE[] = SOURCE_DIR "/tests/fixtures/veteran.c64";

enum { OLD_SAVE_CASH_TENTHS = 1234567 };

/* With deals still unanswered. */
static TestServer start_trading(TradeClients *trade_clients)
{
    TestServer server = trade_clients_server(scratch_folder());
    trade_clients_open(trade_clients, &server);
    trade_clients_trade(trade_clients, 4 * TRADE_CLIENTS_MAX);
    return server;
}

static void await_eviction(TradeClients *trade_clients, const TradeClient *client)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (link_state(client->link) != LINK_ENDED) {
        assert_true(program_clock_seconds() < deadline_s);
        trade_clients_step(trade_clients, false);
    }
}

TEST(commanders_are_listed_and_shown_as_they_stand)
{
    TradeClients trade_clients = {0};
    TestServer server = start_trading(&trade_clients);
    trade_clients_settle(&trade_clients);
    const TradeClient *second = &trade_clients.clients[1];
    const char *all = ctl(&server, ARGS("commanders"));
    assert_true(strstr(all, "Trader 1\n") && strstr(all, "Trader 1\n") < strstr(all, "Trader 6\n"));
    const char *one = ctl(&server, ARGS("commanders", "DER 2"));
    assert_contains(one, key_of(&second->identity));
    assert_null(strstr(one, "Trader 1"));
    const char *shown = ctl(&server, ARGS("commander", "trader 2"));
    assert_contains(
        shown, scratch_text("cash_tenths %d\n", (int)second->trader.expected_state.cash_tenths));
    assert_string_equal(ctl(&server, ARGS("commander", key_of(&second->identity))), shown);
    assert_contains(ctl_refusal(&server, ARGS("commander", "' OR 1 --")), "no commander has");
    trade_clients_close(&trade_clients);
    assert_contains(ctl_refusal(&(TestServer){.data = scratch_folder()}, ARGS("commanders")),
                    "--data");
}

TEST(a_commander_is_renamed_given_away_or_deleted_in_the_middle_of_a_deal)
{
    TradeClients trade_clients = {0};
    TestServer server = start_trading(&trade_clients);
    TradeClient *renamed = &trade_clients.clients[0], *given = &trade_clients.clients[1],
                *deleted = &trade_clients.clients[2];
    Identity heir = identity_generate(), loser = given->identity;

    assert_contains(ctl_refusal(&server, ARGS("rename", "Trader 4", "TRADER 5")), "another");
    assert_contains(ctl_refusal(&server, ARGS("rename", "Trader 4", " ")), "1 to 16");
    assert_contains(ctl_refusal(&server, ARGS("give", "Trader 4", key_of(&loser))), "Trader 2");
    assert_contains(ctl_refusal(&server, ARGS("give", "Trader 4", "Trader 5")), "not a key");
    trade_clients_step(&trade_clients, true);
    ctl(&server, ARGS("rename", "Trader 1", "Ryder"));
    trade_clients_step(&trade_clients, true);
    ctl(&server, ARGS("give", "Trader 2", key_of(&heir)));
    trade_clients_step(&trade_clients, true);
    ctl(&server, ARGS("delete", "Trader 3"));
    for (TradeClient *client = renamed; client <= deleted; client++)
        await_eviction(&trade_clients, client);
    assert_int_equal(link_state(trade_clients.clients[3].link), LINK_JOINED);
    trade_clients_close(&trade_clients);
    assert_contains(ctl_refusal(&server, ARGS("commander", "Trader 3")), "no commander");
    assert_contains(ctl_refusal(&server, ARGS("commander", key_of(&loser))), "no commander");

    assert_string_equal(test_link_commander(&server, &renamed->identity, "Trader 1").name, "Ryder");
    given->identity = heir;
    deleted->trader = (Trader){0};
    trade_clients_open(&trade_clients, &server); /* which checks that no deal was lost */
    ctl(&server, ARGS("mute", "Ryder"));         /* though their client still asks to be Trader 1 */
    assert_int_equal(deleted->trader.expected_state.cash_tenths, deleted->trader.worth_tenths);
    trade_clients_close(&trade_clients);

    test_server_stop(&server);
    ctl(&server, ARGS("rename", "ryder", "Elyssia"));
    ctl(&server, ARGS("delete", key_of(&heir)));
    const char *all = ctl(&server, ARGS("commanders"));
    assert_true(strstr(all, "Elyssia") && !strstr(all, "Trader 2"));
}

static void await_wing_of(Link *link, int count)
{
    while (test_link_await(link, MSG_WING).wing.mate_count != count)
        continue;
}

TEST(a_wing_that_is_in_play_follows_a_gift_and_a_deletion)
{
    Identity anns = identity_generate(), bobs = identity_generate(), heirs = identity_generate();
    TestServer server = test_server_start(ARGS("--set", "server.mode=universe"));
    Link *ann = test_link_join(&server, &anns, "Ann"), *bob = test_link_join(&server, &bobs, "Bob");
    test_link_send(ann, &(Message){MSG_WING_ORDER, .wing_order = {WING_INVITE, "Bob"}});
    test_link_await(bob, MSG_WING_NEWS);
    test_link_send(bob, &(Message){MSG_WING_ORDER, .wing_order = {WING_ACCEPT, "Ann"}});
    await_wing_of(bob, 2);

    ctl(&server, ARGS("give", "Bob", key_of(&heirs)));
    link_close(bob);
    bob = test_link_join(&server, &heirs, "Bob");
    await_wing_of(bob, 2);

    ctl(&server, ARGS("delete", "Ann"));
    while (test_link_await(bob, MSG_WING_ROSTER).wing_roster.name[0])
        continue;
    link_close(ann);
    link_close(bob);
    test_server_stop(&server);
}

TEST(an_old_save_is_imported_for_a_new_key_or_over_somebody_online)
{
    TradeClients trade_clients = {0};
    TestServer server = start_trading(&trade_clients);
    Identity veteran = identity_generate();
    assert_contains(ctl_refusal(&server, ARGS("import", OLD_SAVE, key_of(&veteran))), "a name");
    assert_contains(ctl_refusal(&server, ARGS("import", OLD_SAVE, "Trader 1")), "--replace");
    assert_contains(ctl_refusal(&server, ARGS("import", OLD_SAVE, key_of(&veteran), "Trader 1")),
                    "another commander");
    const char *junk = scratch_write(scratch_folder(), "junk", "Not a save.");
    assert_contains(ctl_refusal(&server, ARGS("import", junk, "Trader 1", "--replace")), junk);

    assert_contains(ctl(&server, ARGS("import", OLD_SAVE, key_of(&veteran), "Rafe")), "Lave");
    ctl(&server, ARGS("import", OLD_SAVE, "trader 1", "--replace"));
    await_eviction(&trade_clients, &trade_clients.clients[0]);
    trade_clients_close(&trade_clients);
    Commander first = test_link_commander(&server, &veteran, "Whoever");
    Commander second = test_link_commander(&server, &trade_clients.clients[0].identity, "Trader 1");
    assert_string_equal(first.name, "Rafe");
    assert_string_equal(second.name, "Trader 1");
    assert_int_equal(first.cash_tenths, OLD_SAVE_CASH_TENTHS);
    assert_int_equal(second.cash_tenths, OLD_SAVE_CASH_TENTHS);
    assert_false(registration_equal(first.registration, second.registration));
}

TEST(a_commander_edited_by_hand_is_mended_or_refused_and_harms_nobody_else)
{
    TradeClients trade_clients = {0};
    TestServer server = start_trading(&trade_clients);
    trade_clients_close(&trade_clients);
    test_server_stop(&server);
    scratch_sql(scratch_text("%s/witchspace.db", server.data),
                "UPDATE commanders SET hull = 99, missiles = 200, letters = '!!', docked = 0,"
                "  entry = 2, name = x'41ff1b' WHERE name = 'Trader 1';"
                "UPDATE commanders SET cash_tenths = -1, shown_wealth_tenths = -1,"
                "  shown_letters = 'z' WHERE name = 'Trader 2'");
    server = trade_clients_server(server.data);
    LinkOptions broke = {.identity = &trade_clients.clients[1].identity, .name = "Trader 2"};
    assert_int_equal(test_link_await_end(test_link_connect(&server, broke)), REFUSAL_CANNOT_SAVE);
    program_await(server.program, "the cash is out of range");
    assert_contains(ctl_refusal(&server, ARGS("commander", "Trader 2")), "cash is out of range");

    Link *link = test_link_join(&server, &trade_clients.clients[0].identity, "Trader 1");
    Commander mended = test_link_await(link, MSG_COMMANDER).commander;
    assert_true(commander_valid(&mended, NULL) && mended.hull == HULL_COBRA_MK3);
    assert_string_equal(mended.name, "A??");
    test_link_send(
        link, &(Message){MSG_ASK_COMMANDER_LIST, .ask_commander_list.kind = COMMANDERS_BY_WEALTH});
    assert_int_equal(test_link_await(link, MSG_COMMANDER_LIST).commander_list.row_count,
                     TRADE_CLIENTS_MAX);
    link_close(link);
    ctl(&server, ARGS("delete", "Trader 2"));
    test_server_stop(&server);
}

TEST(a_solo_import_needs_no_earlier_run_and_keeps_what_it_replaces)
{
    const char *data = scratch_text("%s/solo", scratch_folder());
    Identity player = identity_generate();
    const char *const *call = ARGS("--data", data, "--import", OLD_SAVE, "--import-key",
                                   key_of(&player), "--import-name", "Rafe");
    Outcome outcome = program_run("witchspace-server", call);
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.output, "Rafe is docked at Lave");
    assert_contains(program_run("witchspace-server", call).output, "/backups/replaced-");
    assert_int_equal(program_run("witchspace-server", ARGS("--import", OLD_SAVE)).status, 2);
    TestServer server = trade_clients_server(data);
    assert_int_equal(test_link_commander(&server, &player, "Rafe").cash_tenths,
                     OLD_SAVE_CASH_TENTHS);
}

TEST(match_ratings_follow_a_rename_a_gift_and_a_deletion)
{
    const char *data = scratch_folder();
    Identity ace = identity_generate(), rival = identity_generate(), heir = identity_generate();
    Store *store = test_store_open(data);
    PlayerResult both[] = {{.key = ace.public_key, .name = "Ace", .rating_after = 1600},
                           {.key = rival.public_key, .name = "Rival", .rating_after = 1400}};
    test_store_add_duel(store, both);
    store_close(store);

    TestServer server = test_server_start_in(data, ARGS("--set", "server.mode=duel"));
    ctl(&server, ARGS("rename", "ACE", "Deuce"));
    assert_contains(ctl_refusal(&server, ARGS("give", "Deuce", key_of(&rival))), "rating already");
    ctl(&server, ARGS("give", "Deuce", key_of(&heir)));
    ctl(&server, ARGS("delete", key_of(&rival)));
    const char *ratings = ctl(&server, ARGS("ratings"));
    assert_contains(ratings, "Deuce");
    assert_contains(ratings, "1600");
    assert_contains(ratings, key_of(&heir));
    assert_null(strstr(ratings, key_of(&ace)));
    assert_null(strstr(ratings, "Rival"));
    test_server_stop(&server);
}

/* A duel server on which Ace has beaten Rival twice. */
static TestServer start_after_two_duels(const Identity *ace, const Identity *rival)
{
    const char *data = scratch_folder();
    Store *store = test_store_open(data);
    for (int gain = 16; gain <= 32; gain += 16) {
        PlayerResult both[] = {
            {.key = ace->public_key, .name = "Ace", .rating_after = 1500 + gain},
            {.key = rival->public_key, .name = "Rival", .rating_after = 1500 - gain}};
        test_store_add_duel(store, both);
    }
    store_close(store);
    return test_server_start_in(data, ARGS("--set", "server.mode=duel"));
}

TEST(voiding_a_result_finds_a_rating_that_was_given_away_and_names_one_that_was_deleted)
{
    Identity ace = identity_generate(), rival = identity_generate(), heir = identity_generate();
    TestServer server = start_after_two_duels(&ace, &rival);
    ctl(&server, ARGS("give", "Ace", key_of(&heir)));
    assert_contains(ctl(&server, ARGS("void-result", "2")), "the ratings are as they were");
    const cJSON *ratings = json_parse(ctl(&server, ARGS("ratings")));
    assert_int_equal(json_count(ratings, "ratings"), 2);
    assert_string_equal(json_text(ratings, "ratings.0.key"), key_of(&heir));
    assert_int_equal(json_number(ratings, "ratings.0.rating"), 1516);
    assert_int_equal(json_number(ratings, "ratings.0.wins"), 1);
    assert_int_equal(json_number(ratings, "ratings.1.rating"), 1484);

    ctl(&server, ARGS("delete", "Rival"));
    const char *answer = ctl(&server, ARGS("void-result", "1"));
    assert_contains(answer, "Rival no longer holds");
    assert_null(strstr(answer, "the ratings are as they were"));
    assert_int_equal(json_count(json_parse(ctl(&server, ARGS("ratings"))), "ratings"), 0);
    test_server_stop(&server);
}

TEST(a_name_that_a_commander_shares_with_another_rated_pilot_is_refused)
{
    Identity ace = identity_generate(), rival = identity_generate(), other = identity_generate();
    TestServer server = start_after_two_duels(&ace, &rival);
    ctl(&server, ARGS("import", OLD_SAVE, key_of(&other), "ACE"));
    assert_contains(ctl_refusal(&server, ARGS("delete", "Ace")), "several pilots are called");
    assert_contains(ctl(&server, ARGS("delete", key_of(&other))), "ACE is deleted");
    assert_contains(ctl(&server, ARGS("delete", "ace")), "Ace is deleted");
    test_server_stop(&server);
}

/* The old save in the 256-byte layout, at The New Kind's stage 3. Only its name shows the format.
 */
static const char *write_new_kind_save(void)
{
    enum { LOAD_ADDRESS_SIZE = 2, AT_CHECKSUM = 75 };
    uint8_t bytes[CLASSIC_BBC_SIZE] = {0};
    memcpy(bytes, scratch_read(OLD_SAVE) + LOAD_ADDRESS_SIZE, AT_CHECKSUM);
    bytes[0] = 3;
    ClassicSave save;
    while (classic_save_decode(&save, bytes, sizeof bytes, ""))
        assert_true(++bytes[AT_CHECKSUM] != 0);
    const char *path = scratch_text("%s/rafe.nkc", scratch_folder());
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, sizeof bytes, 1, file), 1);
    assert_int_equal(fclose(file), 0);
    return path;
}

TEST(a_new_kind_save_keeps_its_format_on_the_way_to_the_server)
{
    TestServer server = trade_clients_server(scratch_folder());
    Identity veteran = identity_generate();
    ctl(&server, ARGS("import", write_new_kind_save(), key_of(&veteran), "Rafe"));
    assert_int_equal(test_link_commander(&server, &veteran, "Rafe").mission, MISSION_HUNT_PAID);
    test_server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(commanders_are_listed_and_shown_as_they_stand),
        program_test(a_commander_is_renamed_given_away_or_deleted_in_the_middle_of_a_deal),
        program_test(a_wing_that_is_in_play_follows_a_gift_and_a_deletion),
        program_test(an_old_save_is_imported_for_a_new_key_or_over_somebody_online),
        program_test(a_commander_edited_by_hand_is_mended_or_refused_and_harms_nobody_else),
        program_test(a_solo_import_needs_no_earlier_run_and_keeps_what_it_replaces),
        program_test(match_ratings_follow_a_rename_a_gift_and_a_deletion),
        program_test(
            voiding_a_result_finds_a_rating_that_was_given_away_and_names_one_that_was_deleted),
        program_test(a_name_that_a_commander_shares_with_another_rated_pilot_is_refused),
        cmocka_unit_test(a_new_kind_save_keeps_its_format_on_the_way_to_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
