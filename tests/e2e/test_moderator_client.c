/* One real client moderates another. */
#include <string.h>

#include "common/platform/clock.h"
#include "tests/support/ctl.h"
#include "tests/support/scripted.h"

static void type_line(Scripted *client, const char *text)
{
    scripted_step(client, "press R");
    scripted_step(client, "type %s", text);
    scripted_step(client, "press Return");
}

TEST(a_moderator_bans_for_ten_seconds_and_the_player_reads_why_and_comes_back)
{
    TestServer server = test_server_start(NULL);
    Scripted ann = scripted_start_docked(&server, "Ann");
    Scripted bob = scripted_start_docked(&server, "Bob");
    type_line(&bob, "/ban Ann");
    scripted_until(&bob, "radio_log.0", "Not done: /ban is only for moderators.");
    ctl(&server, ARGS("role", "Ann", "moderator"));
    scripted_until(&ann, "role", "moderator");

    type_line(&ann, "/ban bob camping the slot --for 10s");
    const cJSON *shown = scripted_until(&bob, "refusal.reason", "banned");
    assert_contains(json_text(shown, "refusal.text"), "camping the slot");
    assert_contains(json_text(shown, "refusal.text"), " second");
    assert_contains(ctl(&server, ARGS("log")), "Ann: Bob (");
    while (!strstr(ctl(&server, ARGS("bans")), "none"))
        sleep_ms(500);
    scripted_choose(&bob, "Try again");
    scripted_until(&bob, "screen", "status");

    scripted_press_for(&ann, "Escape", "menu");
    scripted_choose(&ann, "Who is here");
    scripted_until(&ann, "people.1.name", "Bob");
    scripted_press(&ann, ARGS("Down", "Return"));
    scripted_step(&ann, "type again");
    scripted_choose(&ann, "Ban");
    shown = scripted_until(&bob, "refusal.reason", "banned");
    assert_contains(json_text(shown, "refusal.text"), "10 minutes. The reason given: again");
    scripted_quit(&bob);
    bob = scripted_start_in(bob.profile, ARGS(server.address, "--name", "Bob"));
    shown = scripted_until(&bob, "refusal.reason", "banned");
    assert_contains(json_text(shown, "refusal.text"), "The reason given: again");
    scripted_quit(&ann);
    scripted_quit(&bob);
}

TEST(two_real_clients_vote_for_another_mode_and_play_it)
{
    TestServer server =
        test_server_start(ARGS("--set", "server.mode=deathmatch", "--set", "match.fill=0"));
    Scripted pilots[] = {scripted_start(ARGS(server.address, "--name", "Ann")),
                         scripted_start(ARGS(server.address, "--name", "Bob"))};
    for (int i = 0; i < 2; i++)
        scripted_until(&pilots[i], "match.phase", "play");
    type_line(&pilots[0], "/vote mode convoy");
    program_await(server.program, "calls a vote");
    type_line(&pilots[1], "/yes");
    program_await(server.program, "The mode changes to convoy");
    ctl(&server, ARGS("void-round"));
    for (int i = 0; i < 2; i++)
        scripted_until(&pilots[i], "match.mode", "convoy");
    for (int i = 0; i < 2; i++)
        scripted_quit(&pilots[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_moderator_bans_for_ten_seconds_and_the_player_reads_why_and_comes_back),
        program_test(two_real_clients_vote_for_another_mode_and_play_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
