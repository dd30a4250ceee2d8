/* The host's edits to stored commanders.
 *
 * A commander who is in play lives in the game's memory, which would overwrite an edit. So each
 * edit first has them evicted, which saves them; then it reads, changes and commits them before
 * the next tick. A `who` is a key, or a name in any letter case. */
#pragma once

#include "common/base/text_buffer.h"
#include "common/rules/career/classic_save.h"
#include "server/core/game.h"
#include "server/store/commander_table.h"
#include "server/store/store.h"

typedef struct {
    Store *store;
    Game *game;         /* null unless a universe is running on the store */
    TextBuffer *answer; /* for what was done */
    Error *error;
} AdminEdit;

/* Fails if there is no such commander. */
bool admin_edit_find(Database *database, const char *who, Holder *holder, Error *error);

/* These three also apply to match ratings, and to a pilot who has nothing else. */
bool admin_edit_rename(const AdminEdit *admin_edit, const char *who, const char *typed_name);
bool admin_edit_delete(const AdminEdit *admin_edit, const char *who);

/* The key must have no commander and no rating. */
bool admin_edit_give(const AdminEdit *admin_edit, const char *who, const char *typed_key);

typedef struct {
    ClassicSave save;
    const char *who;
    const char *typed_name; /* null keeps the name of the commander who is replaced */
    bool replace;           /* whether there may be one */
    DealRules rules;        /* for their wealth on the scoreboard */
} Import;

bool admin_edit_import(const AdminEdit *admin_edit, const Import *import);
