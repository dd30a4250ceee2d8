/* The one-time code that adds a key to a commander. */
#include <string.h>

#include "server/store/data_folder.h"
#include "server/store/key_tables.h"
#include "server/store/store.h"
#include "tests/support/ctl.h"
#include "tests/support/scripted.h"
#include "tests/support/test_link.h"

static Link *connect_as(const TestServer *server, const Identity *identity, const char *name)
{
    return test_link_connect(server, (LinkOptions){.identity = identity, .name = name});
}

static Link *connect_by_code(const TestServer *server, const Identity *identity, KeyCode code)
{
    char name[NAME_SIZE];
    return connect_as(server, identity, key_code_to_login(&code, name));
}

static MsgKeys ask(Link *link, KeysAction action)
{
    test_link_send(link, &(Message){MSG_ASK_KEYS, .ask_keys = {action}});
    return test_link_await(link, MSG_KEYS).keys;
}

static void assert_welcomed_as(Link *link, const char *name)
{
    Message message = test_link_await(link, MSG_WELCOME);
    assert_string_equal(message.welcome.name, name);
}

TEST(an_added_key_follows_its_commander_past_the_allow_list_a_restart_and_a_ban)
{
    Identity first = identity_generate(), second = identity_generate(), third = identity_generate();
    const char *const *settings = ARGS("--set", "server.mode=universe", "--set",
                                       scratch_text("server.allow=%s", key_of(&first)));
    TestServer server = test_server_start(settings);
    assert_int_equal(test_link_await_end(connect_as(&server, &second, "Ann")), REFUSAL_NOT_ALLOWED);
    Link *desktop = test_link_join(&server, &first, "Ann");
    KeyCode old = ask(desktop, KEYS_MAKE_CODE).code, code = ask(desktop, KEYS_MAKE_CODE).code;
    assert_int_equal(test_link_await_end(connect_by_code(&server, &second, old)), REFUSAL_BAD_CODE);

    Link *browser = connect_by_code(&server, &second, code);
    assert_welcomed_as(browser, "Ann");
    assert_int_equal(test_link_await_end(desktop), REFUSAL_REPLACED);
    assert_int_equal(test_link_await_end(connect_by_code(&server, &third, code)), REFUSAL_BAD_CODE);
    assert_null(strstr(program_output(server.program), code.text));
    link_close(browser);
    test_server_stop(&server);

    server = test_server_start_in(server.data, settings);
    browser = test_link_join(&server, &second, "Somebody");
    assert_welcomed_as(browser, "Ann");
    ctl(&server, ARGS("ban", key_of(&first)));
    assert_int_equal(test_link_await_end(browser), REFUSAL_BANNED);
    assert_int_equal(test_link_await_end(connect_as(&server, &second, "Ann")), REFUSAL_BANNED);
    ctl(&server, ARGS("unban", key_of(&first)));

    desktop = test_link_join(&server, &first, "Ann");
    assert_int_equal(ask(desktop, KEYS_TALLY).added, 1);
    assert_int_equal(ask(desktop, KEYS_FORGET).added, 0);
    assert_int_equal(test_link_await_end(connect_as(&server, &second, "Ann")), REFUSAL_NOT_ALLOWED);
    link_close(desktop);
}

TEST(a_ban_on_an_address_spares_the_added_key_of_staff)
{
    Identity first = identity_generate(), second = identity_generate(), other = identity_generate();
    TestServer server = test_server_start(ARGS("--set", "server.mode=universe"));
    Link *desktop = test_link_join(&server, &first, "Ann");
    ctl(&server, ARGS("role", "Ann", "moderator"));
    ctl(&server, ARGS("ban", "127.0.0.1"));
    Link *browser = connect_by_code(&server, &second, ask(desktop, KEYS_MAKE_CODE).code);
    assert_welcomed_as(browser, "Ann");
    assert_int_equal(test_link_await_end(connect_as(&server, &other, "Bob")), REFUSAL_BANNED);
    link_close(desktop);
    link_close(browser);
}

TEST(while_keys_cannot_be_read_a_universe_takes_back_only_those_who_are_in_it)
{
    Identity first = identity_generate(), second = identity_generate();
    TestServer server = test_server_start(ARGS("--set", "server.mode=universe"));
    Link *desktop = test_link_join(&server, &first, "Ann");
    Link *browser = connect_by_code(&server, &second, ask(desktop, KEYS_MAKE_CODE).code);
    assert_welcomed_as(browser, "Ann");
    scratch_sql(scratch_text("%s/" DATA_STORE_FILE, server.data),
                "PRAGMA busy_timeout = 60000; DROP TABLE added_keys");
    assert_int_equal(test_link_await_end(connect_as(&server, &second, "Bob")), REFUSAL_CANNOT_SAVE);
    link_close(test_link_join(&server, &first, "Ann"));
    link_close(desktop);
    link_close(browser);
}

TEST(guessing_is_cut_short)
{
    Identity guesser = identity_generate();
    TestServer server = test_server_start(NULL);
    int guesses = 0;
    Refusal why;
    while ((why = test_link_await_end(connect_by_code(&server, &guesser, key_code_of(guesses)))) ==
           REFUSAL_BAD_CODE)
        assert_in_range(++guesses, 1, 7);
    assert_int_equal(why, REFUSAL_TOO_MANY_ATTEMPTS);
    assert_true(guesses >= 5);
}

/* Makes a code at time 0, and has a new key try it at `now_s`. */
static bool add_key(Store *store, PublicKey owner, int64_t now_s)
{
    KeyAction action = {.key = owner,
                        .owner = owner,
                        .answer = {.action = KEYS_MAKE_CODE, .code = key_code_of(1984)}};
    KeyLookup lookup = {
        .key = identity_generate().public_key, .code = action.answer.code, .now_s = now_s};
    assert_true(store_transact(store, ACCESS_WRITE, key_tables_act, &action, &(Error){0}));
    assert_true(store_transact(store, ACCESS_WRITE, key_tables_look_up, &lookup, &(Error){0}));
    return public_key_equal(&lookup.owner, &owner);
}

TEST(a_code_lasts_ten_minutes_and_a_commander_takes_eight_keys)
{
    Store *store = store_open(scratch_folder(), STORE_PUMPED, &(Error){0});
    PublicKey owner = identity_generate().public_key;
    assert_false(add_key(store, owner, 600));
    for (int i = 0; i < 8; i++)
        assert_true(add_key(store, owner, 599));
    assert_false(add_key(store, owner, 0));
    store_close(store);
}

TEST(a_player_whose_name_is_taken_types_the_code_from_their_other_screen)
{
    TestServer server = test_server_start(ARGS("--set", "server.mode=universe"));
    Scripted desktop = scripted_start_docked(&server, "Ann");
    scripted_press_for(&desktop, "Escape", "menu");
    scripted_choose(&desktop, "Other devices");
    scripted_until(&desktop, "screen", "devices");
    scripted_choose(&desktop, "Show a code");
    const char *code =
        json_text(scripted_until(&desktop, "devices.has_code", "true"), "devices.code");

    Scripted laptop = scripted_start(ARGS(server.address, "--name", "ANN"));
    scripted_until(&laptop, "refusal.reason", "name_taken");
    scripted_choose(&laptop, "Enter a code from your other device");
    scripted_until(&laptop, "screen", "enter_code");
    scripted_step(&laptop, "type %s", code);
    scripted_press(&laptop, ARGS("Return"));
    scripted_until(&laptop, "commander.name", "Ann");
    scripted_until(&desktop, "refusal.reason", "replaced");
    scripted_quit(&laptop);
    scripted_quit(&desktop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(an_added_key_follows_its_commander_past_the_allow_list_a_restart_and_a_ban),
        program_test(a_ban_on_an_address_spares_the_added_key_of_staff),
        program_test(while_keys_cannot_be_read_a_universe_takes_back_only_those_who_are_in_it),
        program_test(guessing_is_cut_short),
        program_test(a_code_lasts_ten_minutes_and_a_commander_takes_eight_keys),
        program_test(a_player_whose_name_is_taken_types_the_code_from_their_other_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
