/* A career, played through the real client's keys. */
#include <stdlib.h>
#include <string.h>

#include "common/rules/flight/hull.h"
#include "proto/control/server_status.h"
#include "tests/support/free_port.h"
#include "tests/support/scripted.h"

/* A busy machine makes a key late, and so causes a correction now and then. The wrong handling
 * would cause them all the time. */
static const cJSON *await_uncorrected_stretch(Scripted *pilot)
{
    enum { SNAPSHOTS = 40, STRETCHES_MAX = 10 };
    const cJSON *before, *after = scripted_state(pilot);
    int stretches = 0;
    do {
        assert_true(stretches++ < STRETCHES_MAX);
        before = after;
        after = scripted_until_at_least(pilot, "net.snapshots",
                                        json_number(before, "net.snapshots") + SNAPSHOTS);
    } while (json_number(after, "net.corrections") > json_number(before, "net.corrections"));
    return after;
}

TEST(a_pilot_sells_up_buys_a_gecko_and_flies_it_without_corrections)
{
    TestServer server =
        test_server_start(ARGS("--set", "universe.cash=20000", "--set", "rules.encounters=false"));
    Scripted pilot = scripted_start_docked(&server, "Buyer");
    scripted_press(&pilot, ARGS("4", "Space", "Down", "Return"));
    scripted_agree(&pilot);
    assert_int_equal(
        json_count(scripted_until(&pilot, "commander.cash", "20200"), "commander.equipment"), 0);

    /* A Gecko has two racks, so the yard offers to sell the third missile. */
    scripted_press(&pilot, ARGS("Y", "Down", "Return"));
    scripted_agree(&pilot);
    const cJSON *shown = scripted_until(&pilot, "commander.hull", "Gecko");
    assert_near(json_number(shown, "commander.cash"), 20200 + 12.5 + 16200 - 32500, 0.01);
    assert_int_equal(json_number(shown, "commander.missiles"), 2);

    scripted_press_for(&pilot, "1", "flight");
    int top_speed = hull_spec(HULL_GECKO)->handling.top_speed;
    assert_int_not_equal(top_speed, hull_spec(HULL_COBRA_MK3)->handling.top_speed);

    scripted_step(&pilot, "down Space");
    scripted_step(&pilot, "down X");
    scripted_step(&pilot, "down .");
    scripted_until(&pilot, "ship.speed", scratch_text("%d", top_speed));
    shown = await_uncorrected_stretch(&pilot);
    assert_string_equal(json_text(shown, "ship.type"), "Gecko");
    assert_int_equal(json_number(shown, "ship.speed"), top_speed);
    scripted_quit(&pilot);
    test_server_stop(&server);
}

static double height_of_other_pilot(const cJSON *shown)
{
    const cJSON *contact;
    cJSON_ArrayForEach(
        contact,
        json_find(shown, "contacts")) if (json_bool(contact, "pilot")) return json_number(contact,
                                                                                          "y");
    return 0;
}

/* Both pilots leave the slot on one line. With the nose a little over the ship ahead, whatever
 * that ship drops passes just below, where the scoops are. */
static void aim_over_other_pilot(Scripted *pilot)
{
    enum { NUDGES_MAX = 100, CLEARANCE = 3 };
    for (int nudge = 0; height_of_other_pilot(scripted_state(pilot)) > -CLEARANCE; nudge++) {
        assert_true(nudge < NUDGES_MAX);
        scripted_step(pilot, "press X");
        scripted_step(pilot, "until ship.pitch 0 60");
        scripted_step(pilot, "wait 0.1");
    }
}

TEST(one_pilot_jettisons_food_and_another_scoops_it)
{
    TestServer server =
        test_server_start(ARGS("--set", "universe.equipment=scoops", "--set",
                               "rules.novice_points=0", "--set", "rules.encounters=false"));
    Scripted giver = scripted_start_docked(&server, "Giver"),
             taker = scripted_start_docked(&server, "Taker");
    scripted_press(&giver, ARGS("2", "Return"));
    scripted_until(&giver, "screen", "amount");
    scripted_step(&giver, "type 3");
    scripted_press(&giver, ARGS("Return"));
    scripted_until(&giver, "commander.cargo.Food", "3");
    scripted_press_for(&giver, "1", "flight");
    scripted_step(&giver, "wait 1");
    scripted_state(&giver);
    scripted_press_for(&taker, "1", "flight");
    aim_over_other_pilot(&taker);

    scripted_step(&taker, "until message FOOD SCOOPED 60");
    scripted_press(&giver, ARGS("K", "Space"));
    scripted_agree(&giver);
    assert_int_equal(json_number(scripted_state(&taker), "commander.cargo.Food"), 1);
    scripted_until(&giver, "commander.cargo.Food", "2");
    scripted_quit(&giver);
    scripted_quit(&taker);
    test_server_stop(&server);
}

static void import_commander(Scripted *player, const char *path, const char *outcome)
{
    scripted_choose(player, "Import a C64 or BBC commander");
    scripted_until(player, "screen", "import");
    scripted_step(player, "type %s", path);
    scripted_press(player, ARGS("Return"));
    if (strcmp(outcome, "failed") != 0)
        scripted_agree(player);
    scripted_until(player, "import.stage", outcome);
}

TEST(a_solo_career_imports_a_commander_pauses_and_is_kept)
{
    Scripted player = scripted_start(ARGS("--name", "Veteran"));
    scripted_choose(&player, "Solo career");
    import_commander(&player, scratch_write(scratch_folder(), "letter", "Dear Sir"), "failed");
    assert_contains(json_text(scripted_state(&player), "import.report"), "letter");
    scripted_press(&player, ARGS("Return", "Escape"));
    import_commander(&player, SOURCE_DIR "/tests/fixtures/veteran.c64", "done");
    scripted_press(&player, ARGS("Return"));
    scripted_choose(&player, "Play");
    scripted_until(&player, "commander.cash", "123456.7");
    scripted_until(&player, "screen", "status");
    scripted_press(&player, ARGS("3", "Space"));
    double cash =
        json_number(scripted_until(&player, "commander.cargo.Furs", "0"), "commander.cash");
    assert_true(cash > 123456.7);

    scripted_press_for(&player, "1", "flight");
    scripted_press(&player, ARGS("Pause"));
    scripted_until(&player, "paused", "true");
    scripted_press(&player, ARGS("Pause"));
    scripted_until(&player, "paused", "false");
    scripted_quit(&player);

    player = scripted_start_in(player.profile, NULL);
    scripted_choose(&player, "Solo career");
    scripted_choose(&player, "Play");
    assert_near(json_number(scripted_until(&player, "screen", "flight"), "commander.cash"), cash,
                0.01);
    scripted_quit(&player);
}

static void press_with_control(Scripted *client, const char *key)
{
    scripted_step(client, "down Left Ctrl");
    scripted_press(client, ARGS(key));
    scripted_step(client, "up Left Ctrl");
}

/* Two pilots share the test so that their countdowns run side by side. */
TEST(one_pilot_jumps_through_a_restart_while_another_self_destructs_and_starts_over)
{
    const char *port = scratch_text("%d", free_port());
    TestServer server =
        test_server_start(ARGS("--port", port, "--set", "universe.equipment=galactic_drive",
                               "--set", "rules.encounters=false"));
    Scripted rover = scripted_start_docked(&server, "Rover"),
             quitter = scripted_start_docked(&server, "Quitter");
    scripted_press(&rover, ARGS("6", "F"));
    scripted_step(&rover, "type Diso");
    scripted_press(&rover, ARGS("Return"));
    test_server_stop(&server);
    scripted_until(&rover, "link", "reconnecting");
    scripted_until(&quitter, "link", "reconnecting");
    server =
        test_server_start_in(server.data, ARGS("--port", port, "--set", "rules.encounters=false"));
    scripted_until(&quitter, "screen", "status");
    scripted_press_for(&quitter, "1", "flight");
    press_with_control(&quitter, "Delete");

    assert_string_equal(json_text(scripted_until(&rover, "screen", "status"), "chart.target"),
                        "Diso");
    scripted_press_for(&rover, "1", "flight");
    scripted_press(&rover, ARGS("H"));
    scripted_until(&rover, "commander.fuel", "3.4"); /* also after a misjump */
    scripted_until(&rover, "screen", "flight");
    press_with_control(&rover, "H");
    assert_string_equal(
        json_text(scripted_until(&rover, "commander.galaxy", "2"), "commander.system"), "Ororra");
    scripted_quit(&rover);

    scripted_until(&quitter, "screen", "game_over");
    scripted_until(&quitter, "commander.docked", "true");
    scripted_step(&quitter, "wait 2"); /* the scene is deaf at first */
    scripted_press(&quitter, ARGS("Return"));
    assert_int_equal(json_number(scripted_until(&quitter, "screen", "status"), "commander.cash"),
                     90);
    scripted_press(&quitter, ARGS("Space"));
    scripted_agree(&quitter);
    scripted_until(&quitter, "commander.cash", "100");
    scripted_quit(&quitter);
    test_server_stop(&server);
}

TEST(the_online_list_calls_and_invites_and_the_ranks_turn_their_pages)
{
    TestServer server = test_server_start(NULL);
    Scripted caller = scripted_start_docked(&server, "Abe"),
             called = scripted_start_docked(&server, "Zoe");
    scripted_press(&caller, ARGS("F4"));
    scripted_until(&caller, "roll.1.name", "Zoe");
    scripted_press(&caller, ARGS("Down", "Return"));
    scripted_step(&caller, "type Fancy a run?");
    scripted_press(&caller, ARGS("Return", "Space"));
    char *log = cJSON_PrintUnformatted(
        json_find(scripted_until(&called, "wing.invited_by", "Abe"), "radio_log"));
    assert_contains(log, "Fancy a run?");
    cJSON_free(log);

    Outcome crowd =
        program_run("witchspace-load", ARGS(server.address, "--pilots", "9", "--seconds", "1"));
    assert_int_equal(crowd.status, 0);
    scripted_press(&caller, ARGS("Tab"));
    scripted_until(&caller, "roll.0.name", "Abe");
    scripted_press(&caller, ARGS("Right"));
    assert_int_equal(json_count(scripted_until(&caller, "roll.0.name", "Zoe"), "roll"), 1);
    scripted_quit(&caller);
    scripted_quit(&called);
    test_server_stop(&server);
}

TEST(a_host_is_shown_an_address_at_which_the_password_lets_a_friend_in)
{
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini", "[hosting]\nopen = false\nport = 0\n");
    Scripted host = scripted_start_in(profile, ARGS("--name", "Host"));
    scripted_choose(&host, "Host a game");
    scripted_focus(&host, "Password");
    scripted_step(&host, "type \"a; b#c\"");
    scripted_choose(&host, "Start");
    const cJSON *shown = scripted_until(&host, "screen", "invitation");
    assert_string_equal(json_text(shown, "server"), "Host's game");
    scripted_until(&host, "role", "owner");
    assert_int_equal(json_number(shown, "commander.cash"), 5000);
    const char *address = strstr(json_text(shown, "invitation"), "127.0.0.1:");
    assert_non_null(address);
    address = scratch_text("%.*s", (int)strcspn(address, "\n"), address);

    Scripted stranger = scripted_start(ARGS(address, "--name", "Stranger"));
    assert_contains(json_text(scripted_until(&stranger, "screen", "refusal"), "refusal.reason"),
                    "password");
    scripted_until(&stranger, "focus", "Change address, name or password");
    scripted_quit(&stranger);
    setenv(PASSWORD_VARIABLE, "\"a; b#c\"", true);
    Scripted friend = scripted_start(ARGS(address, "--name", "Friend"));
    unsetenv(PASSWORD_VARIABLE);
    scripted_until(&friend, "screen", "status");
    scripted_press(&friend, ARGS("F4"));
    scripted_until(&friend, "roll.1.name", "Host");
    scripted_quit(&friend);
    scripted_quit(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_pilot_sells_up_buys_a_gecko_and_flies_it_without_corrections),
        program_test(one_pilot_jettisons_food_and_another_scoops_it),
        program_test(a_solo_career_imports_a_commander_pauses_and_is_kept),
        program_test(
            one_pilot_jumps_through_a_restart_while_another_self_destructs_and_starts_over),
        program_test(the_online_list_calls_and_invites_and_the_ranks_turn_their_pages),
        program_test(a_host_is_shown_an_address_at_which_the_password_lets_a_friend_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
