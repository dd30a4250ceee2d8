/* Joining and leaving: game_join, game_leave and game_dismiss. Bans and the allow-list are checked
 * before a login gets this far.
 *
 * A pilot who disconnects in flight is absent: their ship stays, and so does their claim on one of
 * the server's places. Nothing that another login does can shorten that, or quitting would be a way
 * out of a fight. */
#pragma once

#include "server/core/mode.h"

/* Whether that key is flying or watching here, or is absent. */
bool admission_knows_key(const Game *game, const PublicKey *key);

/* Once a tick: removes absent players whose ship has gone or whose time is up. */
void admission_release_absent(Game *game);
