#include "tests/support/scripted.h"

#include <stdio.h>
#include <string.h>

enum { STEP_SIZE = 1024, MENU_LINES_MAX = 100 };

Scripted scripted_start_in(const char *profile, const char *const *arguments)
{
    Program *program = program_start_with(
        "witchspace", ARGS("--profile", profile, "--size", "640x480", "--script", "-"), arguments);
    return (Scripted){program, profile};
}

Scripted scripted_start(const char *const *arguments)
{
    return scripted_start_in(scratch_folder(), arguments);
}

Scripted scripted_start_docked(const TestServer *server, const char *name)
{
    Scripted client = scripted_start(ARGS(server->address, "--name", name));
    scripted_until(&client, "screen", "status");
    return client;
}

void scripted_step(Scripted *client, const char *format, ...)
{
    char step[STEP_SIZE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(step, sizeof step, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, STEP_SIZE - 1);
    program_write(client->program, scratch_text("%s\n", step));
}

const cJSON *scripted_state(Scripted *client)
{
    scripted_step(client, "state");
    /* Longer than an `until` step, so that the client says what it waited for in vain. */
    return json_parse(program_await_within(client->program, "{", 2 * TIMEOUT_SECONDS));
}

const cJSON *scripted_until(Scripted *client, const char *field, const char *value)
{
    scripted_step(client, "until %s %s %d", field, value, TIMEOUT_SECONDS);
    return scripted_state(client);
}

const cJSON *scripted_until_at_least(Scripted *client, const char *field, double least)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    const cJSON *state = scripted_state(client);
    for (; json_number(state, field) < least; state = scripted_state(client)) {
        if (program_clock_seconds() > deadline_s)
            fail_msg("%s did not reach %g; it is %g", field, least, json_number(state, field));
        scripted_step(client, "wait 0.1");
    }
    return state;
}

void scripted_press(Scripted *client, const char *const *keys)
{
    for (; *keys; keys++) {
        scripted_step(client, "press %s", *keys);
        scripted_state(client);
        scripted_state(client);
    }
}

void scripted_press_for(Scripted *client, const char *key, const char *screen)
{
    scripted_step(client, "press %s", key);
    scripted_until(client, "screen", screen);
}

void scripted_agree(Scripted *client)
{
    scripted_press(client, ARGS("Down", "Return")); /* a question opens on its "no" */
}

void scripted_focus(Scripted *client, const char *label)
{
    for (int line = 0; strcmp(json_text(scripted_state(client), "focus"), label) != 0; line++) {
        if (line == MENU_LINES_MAX)
            fail_msg("the menu has no \"%s\"", label);
        scripted_step(client, "press Down");
    }
}

void scripted_choose(Scripted *client, const char *label)
{
    scripted_focus(client, label);
    scripted_step(client, "press Return");
}

void scripted_quit(Scripted *client)
{
    scripted_step(client, "quit");
    if (program_wait(client->program) != 0)
        fail_msg("the client failed: %s", program_errors(client->program));
}
