/* Runs a script against the client, at most one step a frame. */
#pragma once

#include "client/render/window.h"
#include "client/screens/core/context.h"
#include "client/script/script.h"

typedef struct {
    Script *script;        /* NULL if there is none */
    Error failure;         /* of the last step given singly; empty if it succeeded */
    Step step;             /* under way, unless it is STEP_NOTHING */
    double until_s;        /* when a wait ends or an `until` fails */
    double began_cpu_s;    /* the processor time when the step began */
    int frames;            /* drawn since then */
    SDL_Joystick *gamepad; /* a virtual one, once it is plugged in; SDL_Quit closes it */
} ScriptRunner;

/* Starts a single step, for a runner with no script. It is over when the step's kind is
 * STEP_NOTHING. If it fails the client goes on, and `failure` says why. */
void script_runner_give(ScriptRunner *runner, const char *line, double now_s);

/* Call it after a frame's input events. The client quits when the script ends. Returns false if a
 * step of the script failed. */
bool script_runner_step(ScriptRunner *runner, ScreenContext *context, const Window *window,
                        UiEvents *events, Error *error);
