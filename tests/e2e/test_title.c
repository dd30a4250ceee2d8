/* The title's menu, in the real client. */
#include "common/base/util.h"
#include "tests/support/check.h"
#include "tests/support/scripted.h"

/* Scripts choose these by counting key presses. */
static void assert_rows_count_from_quick_match(Scripted *client)
{
    static const char *const ROWS[] = {"Quick match", "Solo career",  "Tutorial",    "Combat demo",
                                       "Duel",        "Split screen", "Host a game", "Join",
                                       "Find a game", "Recordings",   "Settings",    "Quit"};
    scripted_until(client, "focus", ROWS[0]);
    for (int i = 1; i < COUNT_OF(ROWS); i++) {
        scripted_step(client, "press Down");
        scripted_until(client, "focus", ROWS[i]);
    }
    scripted_focus(client, ROWS[0]);
    scripted_step(client, "press Up");
    scripted_until(client, "focus", "Quit");
}

static void leave_game(Scripted *client)
{
    scripted_until(client, "screen", "status");
    scripted_press_for(client, "Escape", "menu");
    scripted_choose(client, "Leave this game");
    scripted_until(client, "screen", "title");
}

/* It is a separate career. */
static void look_at_the_1984_preset(Scripted *client)
{
    scripted_choose(client, "Solo career");
    scripted_until(client, "screen", "solo");
    scripted_focus(client, "Preset");
    scripted_step(client, "press Left");
    scripted_press_for(client, "Escape", "title");
}

TEST(continue_appears_after_a_game_and_leads_to_the_last_one)
{
    Scripted client = scripted_start(ARGS("--name", "Jameson"));
    assert_rows_count_from_quick_match(&client);
    scripted_step(&client, "press Down");
    scripted_until(&client, "focus", "Quick match");
    scripted_choose(&client, "Solo career");
    scripted_until(&client, "screen", "solo");
    scripted_choose(&client, "Play");
    scripted_until(&client, "screen", "status");
    scripted_press(&client, ARGS("2", "Right"));
    scripted_until(&client, "commander.cargo.Food", "1");
    scripted_press(&client, ARGS("9"));
    leave_game(&client);
    assert_rows_count_from_quick_match(&client);
    look_at_the_1984_preset(&client);
    scripted_choose(&client, "Continue");
    scripted_until(&client, "commander.cargo.Food", "1");
    scripted_quit(&client);

    TestServer server = test_server_start(ARGS("--set", "server.name=Elsewhere"));
    client = scripted_start_in(client.profile, ARGS(server.address));
    leave_game(&client);
    scripted_choose(&client, "Continue");
    scripted_until(&client, "server", "Elsewhere");
    scripted_quit(&client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(continue_appears_after_a_game_and_leads_to_the_last_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
