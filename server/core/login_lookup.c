#include "server/core/login_lookup.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "server/core/mode.h"

struct PendingLookup {
    LoginLookup lookup;
    Game *game;
    LookupHandler *handler; /* null once it is cancelled */
    void *context;
};

bool login_lookup_is_needed(const Game *game)
{
    return game->settings->server.mode == MODE_UNIVERSE;
}

static void on_done(StoreRequest *request)
{
    PendingLookup *pending = request->owner;
    if (pending->handler)
        pending->handler(pending->context, &pending->lookup);
    pending->game->lookups_finished++;
    free(pending);
}

PendingLookup *login_lookup_start(Game *game, const JoinRequest *join_request,
                                  LookupHandler *handler, void *context)
{
    PendingLookup *pending = allocate(1, sizeof *pending);
    pending->game = game;
    pending->handler = handler;
    pending->context = context;

    LoginLookup *lookup = &pending->lookup;
    lookup->request = (StoreRequest){.on_done = on_done, .owner = pending};
    lookup->key = join_request->key;
    lookup->spectator = join_request->spectator;
    lookup->can_move = join_request->extensions & EXTENSION_CLUSTER;
    snprintf(lookup->name, sizeof lookup->name, "%s", join_request->name);
    game->lookups_started++;
    const CommanderStore *store = &game->services.commander_store;
    store->look_up_login(store->context, lookup);
    return pending;
}

void login_lookup_cancel(PendingLookup *pending)
{
    pending->handler = NULL;
}
