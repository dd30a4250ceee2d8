/* The table of commanders, and the questions that are asked of it. Each is answered from an index,
 * but for commander_table_list. */
#pragma once

#include "common/base/text.h"
#include "server/core/commander_store.h"
#include "server/store/table.h"

typedef struct {
    CommanderRecord record;
    char folded_name[FOLDED_NAME_SIZE];
} CommanderRow;

extern const Table commander_table;

/* The clause that picks a CommanderRow's own row. */
extern const char COMMANDER_BY_KEY[];

CommanderRow commander_row(const CommanderRecord *record);

/* As it is stored: not yet mended or checked. */
LoadResult commander_record_load(Database *database, const PublicKey *key, CommanderRecord *record,
                                 Error *error);

/* Who somebody is. It can be read even when the rest of their row makes no sense. */
typedef struct {
    PublicKey key;
    char name[NAME_SIZE];
    char folded_name[FOLDED_NAME_SIZE];
    Registration registration;
} Holder;

LoadResult holder_of_key(Database *database, const PublicKey *key, Holder *holder, Error *error);

/* `name` is clean, and is compared folded. */
LoadResult holder_of_name(Database *database, const char *name, Holder *holder, Error *error);

LoadResult holder_of_registration(Database *database, Registration registration, Holder *holder,
                                  Error *error);

/* The rest return how many, or -1. */

int commander_table_count(Database *database, Error *error);

int commander_table_best(Database *database, BestOrder order, int skip, BestRow *rows, int capacity,
                         Error *error);

/* Those whose names contain the clean text `part`, by name. */
int commander_table_list(Database *database, const char *part, Holder *holders, int capacity,
                         Error *error);
