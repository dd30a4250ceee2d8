/* The first half of a login to a universe: reading the store, without the tick waiting for it. The
 * second half is game_join, which is given what was read. */
#pragma once

#include "server/core/game.h"

typedef struct PendingLookup PendingLookup;

/* `stored` is valid only during the call, which is the time to call game_join. */
typedef void LookupHandler(void *context, const LoginLookup *stored);

/* If not, game_join may be called at once. */
bool login_lookup_is_needed(const Game *game);

/* The handler is called from a later game_poll_stores. The result is valid until then. */
PendingLookup *login_lookup_start(Game *game, const JoinRequest *join_request,
                                  LookupHandler *handler, void *context);

/* The handler will not be called. */
void login_lookup_cancel(PendingLookup *pending);
