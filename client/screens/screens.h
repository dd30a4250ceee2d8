/* The screens of this folder. Each has a file of its own, named after it. */
#pragma once

#include "client/app/app.h"
#include "client/screens/watch/watch.h"

extern const Screen SCREEN_TITLE;
extern const Screen SCREEN_JOIN;
extern const Screen SCREEN_BROWSE;
extern const Screen SCREEN_CONNECTING;
extern const Screen SCREEN_REFUSAL;
extern const Screen SCREEN_FLIGHT;
extern const Screen SCREEN_MENU;
extern const Screen SCREEN_HELP;

/* Opens SCREEN_JOIN with its form filled in, and a line that says what to change. */
void join_open_with(App *app, Destination destination, const char *error);
