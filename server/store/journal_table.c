#include "server/store/journal_table.h"

#include <string.h>

static const Column COLUMNS[] = {
    COLUMN(JournalLine, "serial", serial), COLUMN(JournalLine, "time_s", time_s),
    COLUMN(JournalLine, "kind", kind),     COLUMN(JournalLine, "owners_only", owners_only),
    COLUMN(JournalLine, "words", text),
};
static const Table JOURNAL = TABLE("journal", JournalLine, COLUMNS, 0);

bool journal_table_add(Database *database, const JournalLine *line, Error *error)
{
    return table_execute(database, &JOURNAL,
                         "INSERT INTO journal (serial, time_s, kind, owners_only, words) "
                         "VALUES (:serial, :time_s, :kind, :owners_only, :words)",
                         line, error);
}

bool journal_table_prune(Database *database, int64_t oldest_s, int keep, Error *error)
{
    for (JournalKind kind = 0; kind < JOURNAL_KIND_COUNT; kind++) {
        JournalLine surplus = {.kind = kind};
        Query newest_surplus = {"WHERE kind = :kind ORDER BY serial DESC", &surplus, .skip = keep};
        if (table_select(database, &JOURNAL, newest_surplus, &surplus, 1, error) < 0 ||
            !table_execute(database, &JOURNAL,
                           "DELETE FROM journal WHERE kind = :kind AND serial <= :serial", &surplus,
                           error))
            return false;
    }
    return table_execute(database, &JOURNAL, "DELETE FROM journal WHERE time_s < :time_s",
                         &(JournalLine){.time_s = oldest_s}, error);
}

_Static_assert(JOURNAL_ACT == 1 && JOURNAL_REPORT == 2, "the search's SQL has these numbers");

JournalLine *journal_table_search(Database *database, const JournalSearch *search, int limit,
                                  int *count, Error *error)
{
    /* LIKE would give % and _ a meaning, and the two databases share no other search. */
#define MATCHING                                                                                   \
    " AND owners_only <= :owners_only AND time_s <= CASE kind WHEN 1 THEN time_s ELSE :time_s END" \
    " AND (:words = '' OR replace(lower(words), lower(:words), '') <> lower(words))"               \
    " ORDER BY time_s DESC, serial DESC"
    JournalLine wanted = {.time_s = search->newest_s, .owners_only = search->for_owner};
    memcpy(wanted.text, search->text, sizeof wanted.text);
    Query query = {.clause =
                       search->reports ? "WHERE kind = 2" MATCHING : "WHERE kind <> 2" MATCHING,
                   .parameters = &wanted};
    JournalLine *lines = table_select_new(database, &JOURNAL, query, limit, count, error);
    while (lines && *count > 0 && lines[*count - 1].time_s < search->oldest_s)
        --*count; /* it is due to be pruned */
    return lines;
}
