#include "tests/support/test_link.h"

#include <sys/stat.h>

#include "common/base/util.h"
#include "tests/support/ctl.h"
#include "tests/support/disk.h"
#include "tests/support/json.h"

static const cJSON *pilots_of(const TestServer *server)
{
    return json_parse(ctl(server, ARGS("pilots", "--json")));
}

static Refusal refusal_of(const TestServer *server, const Identity *identity)
{
    return test_link_await_end(
        test_link_connect(server, (LinkOptions){.identity = identity, .name = "X"}));
}

TEST(pilots_are_listed_and_kicked_by_name_in_any_case)
{
    TestServer server = test_server_start(NULL);
    Identity first = identity_generate(), second = identity_generate();
    Link *stays = test_link_join(&server, &first, "Jameson");
    Link *goes = test_link_join(&server, &second, "Zoë \"%s\"");
    assert_contains(ctl(&server, ARGS("status")), "2 of 64 pilots");
    assert_contains(ctl(&server, ARGS("pilots")), key_of(&first));
    assert_string_equal(json_text(pilots_of(&server), "1.name"), "Zoë \"%s\"");

    assert_contains(ctl_refusal(&server, ARGS("kick", "Nobody")), "not connected");
    ctl(&server, ARGS("kick", "ZOË \"%S\""));
    assert_int_equal(test_link_await_end(goes), REFUSAL_KICKED);
    assert_int_equal(json_count(pilots_of(&server), ""), 1);
    link_close(test_link_join(&server, &second, "Zoë"));
    link_close(stays);
}

TEST(a_second_login_with_one_key_replaces_the_first)
{
    TestServer server = test_server_start(NULL);
    Identity identity = identity_generate();
    Link *old = test_link_join(&server, &identity, "Jameson");
    Link *new = test_link_join(&server, &identity, "Jameson");
    assert_int_equal(test_link_await_end(old), REFUSAL_REPLACED);
    assert_int_equal(json_count(pilots_of(&server), ""), 1);
    link_close(new);
}

TEST(what_the_host_says_reaches_pilots_and_the_log_as_one_plain_line)
{
    TestServer server = test_server_start(NULL);
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Jameson");
    test_link_await(link, MSG_WELCOME);
    ctl(&server, ARGS("say", "--tea", "at\nfour"));
    assert_string_equal(test_link_await(link, MSG_ANNOUNCEMENT).announcement.text, "--tea at?four");
    program_await(server.program, "announced: --tea at?four");
    assert_contains(ctl_refusal(&server, ARGS("say", scratch_text("%0161d", 0))), "than 160");
    assert_contains(ctl_refusal(&server, ARGS("say", scratch_text("%09000d", 0))), "than 4096");
    link_close(link);
}

TEST(a_ban_by_name_holds_the_key_across_a_restart_until_lifted)
{
    TestServer server = test_server_start(NULL);
    Identity pirate = identity_generate(), other = identity_generate();
    Link *link = test_link_join(&server, &pirate, "Pirate");
    ctl(&server, ARGS("ban", "pirate", "shot", "a", "trader"));
    assert_int_equal(test_link_await_end(link), REFUSAL_BANNED);

    test_server_stop(&server);
    server = test_server_start_in(server.data, NULL);
    assert_contains(ctl(&server, ARGS("bans")), "Pirate  shot a trader");
    assert_int_equal(refusal_of(&server, &pirate), REFUSAL_BANNED);
    link_close(test_link_join(&server, &other, "Trader"));
    ctl(&server, ARGS("unban", key_of(&pirate)));
    link_close(test_link_join(&server, &pirate, "Pirate"));
    assert_contains(ctl_refusal(&server, ARGS("unban", "Pirate")), "not on the list");
}

TEST(a_ban_by_address_holds_every_key_from_there_and_names_those_it_covers)
{
    TestServer server = test_server_start(NULL);
    Identity first = identity_generate(), second = identity_generate();
    Link *link = test_link_join(&server, &first, "Jameson");
    assert_contains(ctl(&server, ARGS("ban", " 127.0.0.1:40000")), "covers Jameson");
    assert_int_equal(test_link_await_end(link), REFUSAL_BANNED);
    assert_int_equal(refusal_of(&server, &second), REFUSAL_BANNED);
    assert_contains(ctl(&server, ARGS("unban", "127.0.0.1")), "Jameson");
}

TEST(a_name_that_looks_like_an_address_neither_shields_nor_frames_anybody)
{
    TestServer server = test_server_start(NULL);
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "10.0.0.5");
    assert_contains(ctl_refusal(&server, ARGS("ban", "10.0.0.5")), key_of(&identity));
    assert_contains(ctl(&server, ARGS("bans")), "none");
    ctl(&server, ARGS("ban", "--address", "10.0.0.5"));
    assert_int_equal(json_count(pilots_of(&server), ""), 1);
    assert_contains(ctl(&server, ARGS("ban", "--name", "10.0.0.5")), key_of(&identity));
    assert_int_equal(test_link_await_end(link), REFUSAL_BANNED);
    assert_contains(ctl_refusal(&server, ARGS("unban", "10.0.0.5")), "could mean");
    ctl(&server, ARGS("unban", "--name", "10.0.0.5"));
    link_close(test_link_join(&server, &identity, "10.0.0.5"));
}

TEST(words_that_could_mean_two_people_are_refused_and_every_reply_names_its_person)
{
    TestServer server = test_server_start(ARGS("--set", "server.mode=duel"));
    Identity plain = identity_generate(), numbered = identity_generate();
    Link *stays = test_link_join(&server, &plain, "Jameson");
    Link *goes = test_link_join(&server, &numbered, "Jameson 77");
    const char *const commands[] = {"ban", "mute", "seat"};
    for (int i = 0; i < COUNT_OF(commands); i++)
        assert_contains(ctl_refusal(&server, ARGS(commands[i], "Jameson", "77")), "Jameson 77");
    assert_int_equal(json_count(pilots_of(&server), ""), 2);

    assert_contains(ctl(&server, ARGS("seat", key_of(&numbered), "Ada")), "Jameson 77 and Ada");
    assert_contains(ctl(&server, ARGS("mute", "Jameson", "78")), "Jameson (");
    assert_contains(ctl(&server, ARGS("unmute", key_of(&plain))), "Jameson (");
    assert_contains(ctl(&server, ARGS("ban", "Jameson 77")), "Jameson 77 (");
    assert_int_equal(test_link_await_end(goes), REFUSAL_BANNED);
    assert_contains(ctl(&server, ARGS("unban", "Jameson", "77")), "Jameson 77 (");
    assert_string_equal(json_text(pilots_of(&server), "0.name"), "Jameson");
    link_close(stays);
}

TEST(an_import_that_could_replace_either_of_two_commanders_is_refused)
{
    TestServer server = test_server_start(NULL);
    Identity plain = identity_generate(), numbered = identity_generate();
    const char *save = SOURCE_DIR "/tests/fixtures/veteran.c64";
    ctl(&server, ARGS("import", save, key_of(&plain), "Jameson"));
    ctl(&server, ARGS("import", save, key_of(&numbered), "Jameson 77"));
    assert_contains(ctl_refusal(&server, ARGS("import", save, "Jameson", "77", "--replace")),
                    "could mean");
    assert_contains(ctl(&server, ARGS("import", save, "Jameson 77", "--replace")), "Jameson 77 is");
}

TEST(a_ban_of_an_absent_commanders_key_names_them)
{
    TestServer server = test_server_start(NULL);
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Jameson");
    test_link_await(link, MSG_COMMANDER);
    test_server_stop(&server);
    link_close(link);
    server = test_server_start_in(server.data, NULL);
    assert_contains(ctl(&server, ARGS("ban", key_of(&identity))), "Jameson (");
}

TEST(a_ban_that_cannot_be_saved_is_refused_and_the_old_ones_stand)
{
    TestServer server = test_server_start(NULL);
    ctl(&server, ARGS("ban", "192.0.2.1"));
    disk_fill(server.program, 0);
    assert_contains(ctl_refusal(&server, ARGS("ban", "127.0.0.1")), "the disk is full");
    Identity identity = identity_generate();
    link_close(test_link_join(&server, &identity, "Jameson"));
    assert_contains(ctl(&server, ARGS("bans")), "192.0.2.1");
}

TEST(a_ban_file_that_is_not_understood_stops_the_start_and_is_kept)
{
    static const struct {
        const char *text, *cause;
    } files[] = {
        {"{\"version\": 2, \"entries\": []}", "bans.json is from a newer version"},
        {"{\"version\": 1,\n\"entries\": [{\"who\": \"192.0.2.1\"},]}", "line 2: this is not JSON"},
        {"{\"version\": 1, \"entries\": []}\n\n{\"who\": \"192.0.2.1\"}",
         "line 3: this is not JSON"},
        {"[{\"who\": \"192.0.2.1\"}]", "is not of the form"},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        const char *data = scratch_folder();
        const char *path = scratch_write(data, "bans.json", files[i].text);
        Outcome outcome =
            program_run("witchspace-server", ARGS("--data", data, "--bind=127.0.0.1", "--port=0"));
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.errors, files[i].cause);
        assert_string_equal(scratch_read(path), files[i].text);
    }
}

TEST(a_mute_outlasts_a_restart)
{
    TestServer server = test_server_start(NULL);
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Loud");
    ctl(&server, ARGS("mute", "Loud"));
    assert_true(json_bool(pilots_of(&server), "0.muted"));
    link_close(link);

    test_server_stop(&server);
    server = test_server_start_in(server.data, NULL);
    link = test_link_join(&server, &identity, "Quiet");
    assert_true(json_bool(pilots_of(&server), "0.muted"));
    ctl(&server, ARGS("unmute", "loud"));
    assert_false(json_bool(pilots_of(&server), "0.muted"));
    link_close(link);
}

TEST(a_reloaded_allow_list_turns_out_whoever_is_not_on_it)
{
    TestServer server = test_server_start(NULL);
    Identity listed = identity_generate(), stranger = identity_generate();
    Link *link = test_link_join(&server, &stranger, "Stranger");
    scratch_write(server.data, "witchspace.ini",
                  scratch_text("[server]\nallow = 127.0.0.10 %s\n", key_of(&listed)));
    assert_contains(ctl(&server, ARGS("reload")), "server.allow changed");
    assert_int_equal(test_link_await_end(link), REFUSAL_NOT_ALLOWED);
    assert_int_equal(refusal_of(&server, &stranger), REFUSAL_NOT_ALLOWED);
    link_close(test_link_join(&server, &listed, "Friend"));
}

TEST(a_shutdown_counts_down_and_can_be_called_off)
{
    TestServer server = test_server_start(NULL);
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Jameson");
    test_link_await(link, MSG_WELCOME);
    ctl(&server, ARGS("shutdown", "600"));
    assert_contains(test_link_await(link, MSG_ANNOUNCEMENT).announcement.text, "in 600 s");
    ctl(&server, ARGS("shutdown", "cancel"));
    assert_contains(test_link_await(link, MSG_ANNOUNCEMENT).announcement.text, "called off");
    assert_contains(ctl_refusal(&server, ARGS("shutdown", "cancel")), "no shutdown");
    ctl(&server, ARGS("shutdown", "1"));
    assert_int_equal(test_link_await_end(link), REFUSAL_SHUTDOWN);
    assert_int_equal(program_wait(server.program), 0);

    server = test_server_start(NULL);
    const char *backup = scratch_text("%s/monday", scratch_folder());
    ctl(&server, ARGS("backup", backup));
    assert_contains(ctl(&server, ARGS("shutdown")), "in 0 s");
    ctl(&server, ARGS("restore", backup)); /* which a running server would refuse */
    assert_int_equal(program_wait(server.program), 0);
}

TEST(a_ban_written_by_hand_holds_however_its_address_is_spelt)
{
    const char *data = scratch_folder();
    scratch_write(data, "bans.json",
                  "{\"version\": 1, \"entries\": [{\"who\": \" 127.0.0.1:40000\"}]}");
    TestServer server = test_server_start_in(data, NULL);
    Identity identity = identity_generate();
    assert_int_equal(refusal_of(&server, &identity), REFUSAL_BANNED);
    ctl(&server, ARGS("unban", "127.0.0.1"));
    link_close(test_link_join(&server, &identity, "Jameson"));
}

TEST(the_data_folder_may_be_named_after_the_command)
{
    TestServer other = test_server_start(NULL), meant = test_server_start(NULL);
    ctl(&other, ARGS("ban", "192.0.2.1", "--rude--", "--data", meant.data, "twice"));
    assert_contains(ctl(&other, ARGS("bans")), "none");
    assert_contains(ctl(&other, ARGS("bans", scratch_text("--data=%s", meant.data))),
                    "192.0.2.1    --rude-- twice  (by the host at ");
    assert_contains(ctl(&other, ARGS("say", "--help")), "Usage");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(pilots_are_listed_and_kicked_by_name_in_any_case),
        program_test(a_second_login_with_one_key_replaces_the_first),
        program_test(what_the_host_says_reaches_pilots_and_the_log_as_one_plain_line),
        program_test(a_ban_by_name_holds_the_key_across_a_restart_until_lifted),
        program_test(a_ban_by_address_holds_every_key_from_there_and_names_those_it_covers),
        program_test(a_name_that_looks_like_an_address_neither_shields_nor_frames_anybody),
        program_test(words_that_could_mean_two_people_are_refused_and_every_reply_names_its_person),
        program_test(an_import_that_could_replace_either_of_two_commanders_is_refused),
        program_test(a_ban_of_an_absent_commanders_key_names_them),
        program_test(a_ban_that_cannot_be_saved_is_refused_and_the_old_ones_stand),
        program_test(a_ban_file_that_is_not_understood_stops_the_start_and_is_kept),
        program_test(a_mute_outlasts_a_restart),
        program_test(a_reloaded_allow_list_turns_out_whoever_is_not_on_it),
        program_test(a_shutdown_counts_down_and_can_be_called_off),
        program_test(a_ban_written_by_hand_holds_however_its_address_is_spelt),
        program_test(the_data_folder_may_be_named_after_the_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
