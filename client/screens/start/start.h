/* Starting a universe or a match on this machine, alone or for friends. */
#pragma once

#include "client/app/app.h"

void start_open_solo(App *app);
void start_open_host(App *app);

/* Whether this client runs a server that friends can join. */
bool start_is_hosting(const App *app);

/* Every frame: shows SCREEN_INVITATION once, when such a game has begun, and points out
 * whatever the server learns later. */
void start_everywhere(App *app);

/* What to tell those friends. */
extern const Screen SCREEN_INVITATION;
