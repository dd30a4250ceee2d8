/* The forms that start a universe on this machine, alone or for friends. */
#pragma once

#include "client/app/app.h"

void setup_open_solo(App *app);
void setup_open_host(App *app);

/* Whether this client runs a server that friends can join. */
bool setup_hosting(const App *app);

/* Every frame: shows SCREEN_INVITATION once, when such a game has begun, and points out
 * whatever the server learns later. */
void setup_everywhere(App *app);

/* What to tell those friends. */
extern const Screen SCREEN_INVITATION;
