/* The table of commanders, and every query on it. */
#pragma once

#include "common/base/text.h"
#include "server/core/commander_store.h"
#include "server/store/table.h"

/* Loads the record exactly as it is stored, neither repaired nor checked. */
LoadResult commander_table_load(Database *database, const PublicKey *key, CommanderRecord *record,
                                Error *error);

/* May change the record's registration, as CommanderSave describes. It fails for a new commander
 * whose name is taken. A stored commander's name is changed by commander_table_rename(). */
bool commander_table_save(Database *database, CommanderSave *save, Error *error);

/* These two do nothing if there is no such commander. The first fails if the name is taken. The
 * second deletes the commander if `to` is null. */
bool commander_table_rename(Database *database, const PublicKey *key, const char *name,
                            Error *error);
bool commander_table_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                                Error *error);

/* Who a commander is. This can be read even when the rest of their row is damaged. */
typedef struct {
    PublicKey key;
    char name[NAME_SIZE];
    char folded_name[FOLDED_NAME_SIZE];
    Registration registration;
} CommanderSummary;

LoadResult commander_table_find_key(Database *database, const PublicKey *key,
                                    CommanderSummary *found, Error *error);

/* `name` must be clean. Letter case is ignored. */
LoadResult commander_table_find_name(Database *database, const char *name, CommanderSummary *found,
                                     Error *error);

/* The rest return a number of commanders, or -1 on failure. */

/* Stops counting at `limit`, because the cost grows with the count. */
int commander_table_count(Database *database, int limit, Error *error);

/* Those whose folded names contain `folded_part`, in order of name. This reads every name. */
int commander_table_list(Database *database, const char *folded_part, CommanderSummary *rows,
                         int capacity, Error *error);

int commander_table_leaderboard(Database *database, LeaderboardOrder order, int skip,
                                LeaderboardEntry *entries, int capacity, Error *error);
