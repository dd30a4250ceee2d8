/* The client as a whole. It owns the window, the devices, the connection and the screens, and runs
 * them one frame at a time. Whoever calls app_step decides when the next frame is, so it can be
 * driven by a loop that sleeps or by a browser's frame callback. */
#pragma once

#include "client/app/options.h"
#include "client/app/rest.h"
#include "client/render/window.h"
#include "client/screens/router.h"
#include "client/script/runner.h"

typedef struct {
    Profile profile;
    Window window;
    Renderer *renderer;
    Audio *audio;
    KeyLog keys;
    Joysticks sticks;
    UiEvents events;
    Connection connection;
    Destination awaited; /* from the command line, until it has been joined */
    Router router;
    Rest rest;
    ScriptRunner runner; /* its script is NULL if there is none */
    Error failure;       /* why the client is quitting; empty if the player asked it to */
} App;

typedef enum { APP_RUNNING, APP_FINISHED, APP_FAILED } AppStatus;

/* NULL on failure. */
App *app_open(const AppOptions *options, Error *error);

/* Call it once app_step has stopped returning APP_RUNNING. */
void app_close(App *app);

/* Runs one frame, and never waits: input events, the script, the network, then the screens.
 * `now_s` is the time since app_open. `error` is set with APP_FAILED. */
AppStatus app_step(App *app, double now_s, Error *error);

/* The part of app_step that follows the input events and the script. */
void app_show_frame(App *app);

/* The shortest time that should pass between two frames. */
double app_frame_interval_s(const App *app);
