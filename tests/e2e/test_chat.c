/* The radio and wings, between real clients. */
#include "tests/support/scripted.h"

static Scripted join(const TestServer *server, const char *name)
{
    Scripted client = scripted_start(ARGS(server->address, "--name", name));
    scripted_until(&client, "commander.name", name);
    scripted_until(&client, "connected", "true");
    return client;
}

static void say(Scripted *client, const char *text)
{
    scripted_step(client, "press R");
    scripted_step(client, "type %s", text);
    scripted_step(client, "press Return");
}

TEST(one_calls_and_the_other_reads_it)
{
    TestServer server =
        test_server_start(ARGS("--set", "server.mode=deathmatch", "--set", "match.fill=0"));
    Scripted ann = join(&server, "Ann"), bob = join(&server, "Bob");
    scripted_until(&ann, "screen", "flight");
    scripted_until(&bob, "screen", "flight");

    /* The opening key is still down when it repeats, and the view keys are letters like any. */
    scripted_step(&ann, "down R");
    scripted_step(&ann, "type r");
    scripted_step(&ann, "up R");
    scripted_step(&ann, "press 2");
    scripted_step(&ann, "type 2 héllo %%s");
    scripted_step(&ann, "press Return");
    scripted_until(&bob, "radio_log.0", "[Match] Ann: 2 héllo %s");
    assert_string_equal(json_text(scripted_state(&ann), "ship.view"), "front");
    program_await(server.program, "chat (local) Ann: 2 héllo %s");

    scripted_step(&bob, "down Pad LB");
    scripted_step(&bob, "press Pad Left");
    scripted_step(&bob, "up Pad LB");
    scripted_step(&bob, "press Pad A");
    scripted_until(&ann, "radio_log.0", "[Match] Bob: Right on, Commander!");

    /* The quick calls leave the controls alone, and their numbers change no view. */
    scripted_press_for(&ann, "Q", "quick calls");
    double speed = json_number(scripted_state(&ann), "ship.speed");
    scripted_step(&ann, "down Space");
    scripted_until_at_least(&ann, "ship.speed", speed + 1);
    scripted_step(&ann, "up Space");
    scripted_step(&ann, "press 3");
    scripted_until(&bob, "radio_log.0", "[Match] Ann: Follow me.");
    assert_string_equal(json_text(scripted_state(&ann), "ship.view"), "front");

    assert_int_equal(test_server_ctl(&server, ARGS("mute", "Ann")).status, 0);
    say(&ann, "Again");
    scripted_until(&ann, "radio_log.0", "Not sent: the host has muted you.");
    scripted_quit(&ann);
    scripted_quit(&bob);
}

TEST(a_mute_outlasts_the_game_and_the_program)
{
    TestServer server = test_server_start(NULL);
    Scripted ann = scripted_start_docked(&server, "Ann"),
             bore = scripted_start_docked(&server, "Bore");
    say(&bore, "Hello");
    const char *registration = json_text(scripted_state(&bore), "commander.registration");
    scripted_until(&ann, "radio_log.0", scratch_text("[System] %s Bore: Hello", registration));
    scripted_press(&ann, ARGS("L", "Space"));
    scripted_quit(&ann);

    ann = scripted_start_in(ann.profile, ARGS(server.address, "--name", "Ann"));
    scripted_until(&ann, "screen", "status");
    say(&bore, "Again");
    program_await(server.program, "Bore: Again");
    say(&ann, "Quiet");
    const cJSON *shown = scripted_until(&ann, "radio_log.0", "[System] JS-042 Ann: Quiet");
    assert_int_equal(json_count(shown, "radio_log"), 1);
    scripted_quit(&ann);
    scripted_quit(&bore);
}

TEST(a_message_that_is_being_typed_outlasts_a_docking)
{
    TestServer server = test_server_start(ARGS("--set", "universe.equipment=escape_pod"));
    Scripted ann = scripted_start_docked(&server, "Ann");
    scripted_press_for(&ann, "1", "flight");
    scripted_step(&ann, "down Left Ctrl");
    scripted_step(&ann, "press E");
    scripted_step(&ann, "up Left Ctrl");
    scripted_press_for(&ann, "R", "chat");
    scripted_step(&ann, "type Aban");
    scripted_until(&ann, "commander.docked", "true");
    scripted_step(&ann, "type doning ship");
    scripted_press_for(&ann, "Return", "status");
    program_await(server.program, "Ann: Abandoning ship");
    scripted_quit(&ann);
}

TEST(two_clients_form_a_wing)
{
    TestServer server = test_server_start(ARGS("--set", "server.mode=universe"));
    Scripted ann = join(&server, "Ann"), bob = join(&server, "Bob");
    scripted_until(&ann, "commander.docked", "true");
    scripted_until(&bob, "commander.docked", "true");
    scripted_step(&bob, "press G");
    scripted_step(&bob, "type js-042");
    scripted_step(&bob, "press Return");
    scripted_until(&ann, "wing.invited_by", "Bob");
    scripted_step(&ann, "press G");
    scripted_step(&ann, "press Return");
    scripted_until(&bob, "wing.mates.1.name", "Ann");
    scripted_quit(&ann);
    scripted_until(&bob, "radio_log.0", "Ann has signed off.");
    scripted_until(&bob, "wing.absent.0", "Ann");
    scripted_quit(&bob);
}

TEST(a_pilot_parked_in_the_corridor_is_told_to_leave)
{
    TestServer server = test_server_start(ARGS("--set", "universe.busy_stations=true"));
    Scripted ann = join(&server, "Ann");
    scripted_until(&ann, "commander.docked", "true");
    scripted_step(&ann, "down /");
    scripted_step(&ann, "press 1");
    scripted_until(&ann, "radio_call", "C1-007:JS-042, DOCK OR LEAVE");
    scripted_quit(&ann);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(one_calls_and_the_other_reads_it),
        program_test(a_mute_outlasts_the_game_and_the_program),
        program_test(a_message_that_is_being_typed_outlasts_a_docking),
        program_test(two_clients_form_a_wing),
        program_test(a_pilot_parked_in_the_corridor_is_told_to_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
