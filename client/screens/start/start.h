/* Starting a universe or a match on this machine, alone or for friends. */
#pragma once

#include "client/app/app.h"

void start_open_solo(App *app);
void start_open_host(App *app);
void start_quick_match(App *app);
void start_duel(App *app);
void start_split_duel(App *app);

/* Adds a second player to the game that is being joined, or with none starts a duel for two. */
bool start_split(App *app, const char *second_name, Error *error);

/* Whether this client runs a server that friends can join. */
bool start_is_hosting(const App *app);

/* Every frame: shows SCREEN_INVITATION once, when such a game has begun, and points out
 * whatever the server learns later. */
void start_after_screen(App *app);

/* What to tell those friends. */
extern const Screen SCREEN_INVITATION;
