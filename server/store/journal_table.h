/* The table behind server/admin/journal.h. */
#pragma once

#include "server/store/table.h"

enum { JOURNAL_TEXT_SIZE = 448 };

typedef enum { JOURNAL_CHAT, JOURNAL_ACT, JOURNAL_REPORT, JOURNAL_KIND_COUNT } JournalKind;

typedef struct {
    int64_t time_s;
    int64_t serial; /* orders one server's lines; it never falls as time goes on */
    JournalKind kind;
    bool owners_only; /* it gives away an address or a scrambled commander */
    char text[JOURNAL_TEXT_SIZE];
} JournalLine;

bool journal_table_add(Database *database, const JournalLine *line, Error *error);

/* Deletes lines older than `oldest_s`, and all but the newest `keep` of each kind. A flood of chat
 * therefore cannot push out the record of an act. */
bool journal_table_prune(Database *database, int64_t oldest_s, int keep, Error *error);

typedef struct {
    bool reports; /* or else chat and acts */
    bool for_owner;
    int64_t oldest_s;
    int64_t newest_s;             /* does not apply to acts */
    char text[JOURNAL_TEXT_SIZE]; /* that a line must contain, ignoring the case of ASCII letters */
} JournalSearch;

/* Returns a new array of up to `limit` lines, newest first, or NULL on failure. */
JournalLine *journal_table_search(Database *database, const JournalSearch *search, int limit,
                                  int *count, Error *error);
