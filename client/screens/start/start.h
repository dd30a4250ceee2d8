/* Starting a universe or a match on this machine, alone or for friends. */
#pragma once

#include "client/screens/core/context.h"

extern const Screen SCREEN_SOLO;
extern const Screen SCREEN_HOST;
extern const Screen SCREEN_QUICK_MATCH;

/* Carries on with the solo career, or begins one. */
void start_solo_career(ScreenContext *context);
bool start_has_solo_career(const Profile *profile);

/* Offers to import the commanders in a file that has been dropped on the window. */
void start_import_file(ScreenContext *context, const char *path);

void start_quick_match(ScreenContext *context);
void start_duel(ScreenContext *context);
void start_split_duel(ScreenContext *context);

/* Adds a second player to the game that is being joined, or with none starts a duel for two. */
bool start_split(ScreenContext *context, const char *second_name, Error *error);

/* Whether this client runs a server that friends can join. */
bool start_is_hosting(const Connection *connection);

/* Call it after the top screen. Opens SCREEN_INVITATION when a hosted game has begun, and shows a
 * toast if the invitation changes later. */
void start_after_screen(ScreenContext *context);

/* Shows the addresses that friends can join at. */
extern const Screen SCREEN_INVITATION;
