/* The host's edits to stored commanders and ratings.
 *
 * A commander who is online lives in the game's memory, and their next save would overwrite an
 * edit. So an edit first evicts them, which saves them, and then commits its change before the next
 * tick. A `who` is a key, or a name in any letter case. */
#pragma once

#include "common/base/text_buffer.h"
#include "common/rules/career/classic_save.h"
#include "server/core/game.h"
#include "server/store/commander_table.h"
#include "server/store/store.h"

typedef struct {
    Store *store;
    Game *game;         /* null unless a universe is running on the store */
    TextBuffer *answer; /* says what was done */
    Error *error;
} AdminEdit;

/* If it is LOAD_ABSENT, the error says that there is no such commander. */
LoadResult admin_edit_find(Database *database, const char *who, CommanderSummary *found,
                           Error *error);

/* The same, blocking, for a caller that needs no reason for a failure. */
bool admin_edit_find_now(Store *store, const char *who, CommanderSummary *found);

/* These three also apply to match ratings, and to a pilot who has a rating but no commander. */
bool admin_edit_rename(const AdminEdit *edit, const char *who, const char *typed_name);
bool admin_edit_delete(const AdminEdit *edit, const char *who);

/* The key must have no commander and no rating. It is credited with their past results too. */
bool admin_edit_give(const AdminEdit *edit, const char *who, const char *typed_key);

typedef struct {
    ClassicSave save;
    const char *who;
    const char *typed_name; /* null keeps the name of the commander who is replaced */
    bool replace;           /* whether an existing commander may be overwritten */
    DealRules rules;        /* for working out their wealth on the leaderboard */
} Import;

bool admin_edit_import(const AdminEdit *edit, const Import *import);
