/* A tournament, run through the real witchspace-ctl. */
#include "common/platform/files.h"
#include "tests/support/ctl.h"
#include "tests/support/scripted.h"

/* They start back to back, so the other is in the rear sights. The view is asked for again and
 * again, since news of a restart may come late and turn it to the front. */
static void win_by_shooting_astern(Scripted *client)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    scripted_step(client, "down A");
    while (json_number(scripted_state(client), "match.seats.0.wins") == 0) {
        assert_true(program_clock_seconds() < deadline_s);
        scripted_step(client, "press 2");
        scripted_step(client, "wait 0.2");
    }
}

TEST(an_organiser_pauses_restarts_voids_and_exports_a_series)
{
    TestServer server = test_server_start(ARGS("--set", "server.mode=duel"));
    ctl(&server, ARGS("lock", "ship=python", "laser=beam", "win=10"));
    ctl(&server, ARGS("best-of", "3"));
    ctl(&server, ARGS("seat", "Ada", "Ben"));
    assert_contains(test_server_ctl(&server, ARGS("void-result", "1")).errors, "no result");
    Scripted ben = scripted_start(ARGS(server.address, "--name", "Ben"));
    Scripted ada = scripted_start(ARGS(server.address, "--name", "Ada"));
    scripted_until(&ben, "match.team", "Gold");
    scripted_until(&ada, "match.team", "Cyan");
    scripted_step(&ada, "press Space");
    scripted_step(&ben, "press Space");
    scripted_until(&ben, "ship.type", "Python");

    ctl(&server, ARGS("pause"));
    scripted_until(&ben, "match.paused", "true");
    assert_contains(test_server_ctl(&server, ARGS("unlock")).errors, "being played");
    ctl(&server, ARGS("resume"));
    scripted_until(&ben, "match.paused", "false");
    ctl(&server, ARGS("restart-round"));
    win_by_shooting_astern(&ada);
    scripted_until(&ben, "match.seats.0.wins", "1");
    const cJSON *results = json_parse(ctl(&server, ARGS("results")));
    assert_string_equal(json_text(results, "rounds.0.ending"), "void");
    assert_string_equal(json_text(results, "rounds.1.winner"), "Ada");
    assert_int_equal(json_number(results, "rounds.1.pilots.0.rating_after"), 1516);

    scripted_until(&ada, "screen", "duel_setup");
    scripted_until(&ben, "screen", "duel_setup");
    scripted_step(&ada, "up A");
    scripted_step(&ada, "press Space");
    scripted_step(&ben, "press Space");
    scripted_until(&ben, "screen", "flight");
    ctl(&server, ARGS("void-round"));
    scripted_until(&ben, "match.ending", "void");

    assert_contains(test_server_ctl(&server, ARGS("void-result", "1")).errors, "that is 2");
    ctl(&server, ARGS("void-result", "2"));
    scripted_until(&ben, "match.seats.0.wins", "0");
    scripted_until(&ben, "match.seats.0.rating", "0");
    results = json_parse(ctl(&server, ARGS("results")));
    assert_int_equal(json_count(results, "rounds"), 3);
    assert_string_equal(json_text(results, "rounds.1.ending"), "void");
    assert_false(json_bool(results, "rounds.1.pilots.0.won"));
    assert_int_equal(json_count(json_parse(ctl(&server, ARGS("ratings"))), "ratings"), 0);
    scripted_quit(&ada);
    scripted_quit(&ben);
    test_server_stop(&server);
}

TEST(a_pilot_signs_up_and_wins_a_cup_whose_result_names_its_recording)
{
    const char *const *settings =
        ARGS("--set", "server.mode=convoy", "--set", "cup.wait_seconds=2");
    TestServer server = test_server_start(settings);
    Scripted ada = scripted_start(ARGS(server.address, "--name", "Ada"));
    scripted_until(&ada, "match.mode", "Convoy");
    assert_contains(ctl_refusal(&server, ARGS("mode", "dual")), "did you mean duel");
    assert_contains(ctl(&server, ARGS("mode", "duel", "--now")), "changes to duel");
    scripted_until(&ada, "screen", "duel_setup");
    assert_contains(ctl(&server, ARGS("seat", "Ada", "Ben")), "Ben is absent");
    ctl(&server, ARGS("lock", "laser=beam", "win=10"));
    Scripted ben = scripted_start(ARGS(server.address, "--name", "Ben"));
    ctl(&server, ARGS("cup", "knockout", "--best-of", "1"));
    Scripted *pilots[] = {&ada, &ben};
    for (int i = 0; i < 2; i++) {
        scripted_until(pilots[i], "screen", "duel_setup");
        scripted_press_for(pilots[i], "Escape", "menu");
        scripted_choose(pilots[i], "Cup");
        scripted_until(pilots[i], "screen", "cup");
        scripted_step(pilots[i], "press Return");
        scripted_until(pilots[i], "match.entrants", i == 0 ? "1" : "2");
    }
    assert_contains(ctl(&server, ARGS("cup", "start")), "Final");
    scripted_until(&ada, "screen", "flight");
    win_by_shooting_astern(&ada);
    scripted_until(&ben, "match.champion", "Ada");
    scripted_quit(&ada);
    scripted_quit(&ben);
    test_server_stop(&server);

    server = test_server_start_in(server.data, settings);
    const cJSON *cup = json_parse(ctl(&server, ARGS("cup", "--json")));
    const char *recording = json_text(cup, "ties.0.recordings.0");
    assert_contains(recording, "-Ada-v-Ben-duel.wsr");
    assert_true(path_exists(scratch_text("%s/recordings/%s", server.data, recording)));
    assert_int_equal(json_count(json_parse(ctl(&server, ARGS("ratings", "duel"))), "ratings"), 2);
    assert_contains(ctl(&server, ARGS("cup", "award", "1", "Ben")), "The champion is Ben.");
    test_server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(an_organiser_pauses_restarts_voids_and_exports_a_series),
        program_test(a_pilot_signs_up_and_wins_a_cup_whose_result_names_its_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
