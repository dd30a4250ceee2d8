/* The real client with no display, steered by script steps on its standard input. */
#pragma once

#include "tests/support/json.h"
#include "tests/support/program.h"

typedef struct {
    Program *program;
    const char *profile; /* its folder, which holds its key */
} Scripted;

/* `witchspace --script -` in a small window, with a new profile or a given one. */
Scripted scripted_start(const char *const *arguments);
Scripted scripted_start_in(const char *profile, const char *const *arguments);

/* A new commander in a universe, once the station's first page shows. */
Scripted scripted_start_docked(const TestServer *server, const char *name);

/* Queues a step, and returns at once. */
void scripted_step(Scripted *client, const char *format, ...) PRINTF_LIKE(2);

/* Waits for the queued steps, and returns what the client then shows: see json.h. */
const cJSON *scripted_state(Scripted *client);

/* Waits for a field of the state to take a value, and returns that state. */
const cJSON *scripted_until(Scripted *client, const char *field, const char *value);

/* Waits for a number in the state to reach `least`, which it may pass between two frames. */
const cJSON *scripted_until_at_least(Scripted *client, const char *field, double least);

/* Presses keys in turn. Each is given a few frames: it may open the screen that hears the next. */
void scripted_press(Scripted *client, const char *const *keys);

/* Presses a key, and waits for the screen that it leads to. */
void scripted_press_for(Scripted *client, const char *key, const char *screen);

/* Answers yes to the question on the screen. */
void scripted_agree(Scripted *client);

/* Moves down a menu to the line with this label; scripted_choose then presses Return. */
void scripted_focus(Scripted *client, const char *label);
void scripted_choose(Scripted *client, const char *label);

/* Quits, and asserts that every step succeeded. */
void scripted_quit(Scripted *client);
