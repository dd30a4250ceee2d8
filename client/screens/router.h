/* How the player gets from screen to screen. */
#pragma once

#include "client/app/app.h"

/* Makes the bottom screen the one that suits the connection. A change closes all the others. */
void router_choose_home(App *app);

/* Runs after the top screen: the keys that work on any screen, and the toast. */
void flow_after_screen(App *app, Ui *ui);
