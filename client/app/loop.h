/* The main loop: devices, then the script, then the network, then the screens. */
#pragma once

#include "client/app/app.h"
#include "client/script/script.h"

/* Runs until the player or the script quits. `script` may be NULL. False if it failed. */
bool loop_run(App *app, Script *script, Error *error);

/* The part of a frame that follows the devices and the script, at `app->now_s`. */
void loop_show_frame(App *app);
