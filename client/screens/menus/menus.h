/* The menus that lead to every other part of the client. */
#pragma once

#include "client/screens/core/context.h"

extern const Screen SCREEN_TITLE;
extern const Screen SCREEN_MENU; /* in a game, on Escape */
extern const Screen SCREEN_HELP;
extern const Screen SCREEN_WELCOME;        /* the first run's questions */
extern const Screen SCREEN_SETTINGS_ERROR; /* a line of settings.ini could not be used */
