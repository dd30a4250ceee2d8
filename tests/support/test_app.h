/* The real client inside the test's own process, with no display and a small window. */
#pragma once

#include "client/app/app.h"

App *test_app_open(const char *profile_folder);

/* Reads the devices and shows a frame, `elapsed_s` after the last one. */
void test_app_run_frame(App *app, double elapsed_s);

/* Puts a key's press and release in SDL's queue, for the next frame. */
void test_app_tap(SDL_Scancode key);
