/* The host's edits to stored commanders.
 *
 * A commander who is in play lives in the game's memory, which would overwrite an edit. So each
 * edit first has them evicted, which saves them; then it reads, changes and commits them before
 * the next tick. A `who` is a key, or a name in any letter case. */
#pragma once

#include <stdio.h>

#include "common/career/classic_save.h"
#include "server/game/game.h"
#include "server/store/dossiers.h"
#include "server/store/store.h"

typedef struct {
    Store *store;
    Game *game;   /* null unless a universe is running on the store */
    FILE *answer; /* for what was done */
    Problem *problem;
} Clerk;

/* Fails if there is no such commander. */
bool clerk_find(Database *database, const char *who, Holder *holder, Problem *problem);

/* These three also apply to match ratings, and to a pilot who has nothing else. */
bool clerk_rename(const Clerk *clerk, const char *who, const char *typed_name);
bool clerk_delete(const Clerk *clerk, const char *who);

/* The key must have no commander and no rating. */
bool clerk_give(const Clerk *clerk, const char *who, const char *typed_key);

typedef struct {
    ClassicSave save;
    const char *who;
    const char *typed_name; /* null keeps the name of the commander who is replaced */
    bool replace;           /* whether there may be one */
    DealRules rules;        /* for their wealth on the scoreboard */
} Import;

bool clerk_import(const Clerk *clerk, const Import *import);
