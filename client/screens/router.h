/* The top of the screens' folders. It picks the home screen, runs the open screens each frame, and
 * handles the keys that work on all of them. */
#pragma once

#include "client/screens/core/context.h"
#include "client/screens/training/training.h"

typedef struct {
    ScreenContext context;
    ScreenStack screens;
    Toast toast;
    Training training;
} Router;

/* `lent` has the fields that the application owns. The router must not be moved afterwards. */
void router_init(Router *router, ScreenContext lent);

/* Closes and frees every screen. */
void router_close_screens(Router *router);

/* Opens the title, and over it the first run's questions if asked, and a notice of any error in the
 * settings file. */
void router_greet(Router *router, bool first_run);

/* Runs one frame of every screen that can be seen. At least one screen is open afterwards. */
void router_run(Router *router, const Canvas *canvas, const Renderer *renderer,
                const UiEvents *events);
