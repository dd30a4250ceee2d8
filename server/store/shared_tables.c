#include "server/store/shared_tables.h"

#include "server/store/event_tables.h"
#include "server/store/headline_table.h"
#include "server/store/letter_tables.h"
#include "server/store/market_table.h"
#include "server/store/wing_table.h"

typedef struct {
    int id; /* always 0 */
    Revision revision;
} RevisionRow;

static const Column REVISION_COLUMNS[] = {
    COLUMN(RevisionRow, "id", id),
    COLUMN(RevisionRow, "revision", revision),
};
static const Table REVISION = TABLE("shared", RevisionRow, REVISION_COLUMNS, 1);

static bool read_revision(Database *database, Revision *revision, Error *error)
{
    RevisionRow row = {0};
    bool ok = table_find(database, &REVISION, "WHERE id = 0", &row, error) != LOAD_FAILED;
    *revision = row.revision;
    return ok;
}

static bool apply_change(SharedWriter *writer, const SharedChange *change)
{
    writer->now_s = change->time_s;
    switch (change->kind) {
    case SHARED_TRADE:
        return market_table_add(writer, &change->trade);
    case SHARED_START_EVENT:
        return event_tables_start(writer, change);
    case SHARED_CONTRIBUTION:
        return event_tables_contribute(writer, change);
    case SHARED_SETTLE_EVENT:
        return event_tables_settle(writer, change);
    case SHARED_FORFEIT:
        return event_tables_forfeit(writer, &change->contribution.key);
    case SHARED_HEADLINE:
        return headline_table_add(writer, &change->news.headline, change->news.milestone);
    case SHARED_POST:
        return *change->post.to ? letter_tables_route(writer, &change->post.row, change->post.to)
                                : letter_tables_deliver(writer, &change->post.row);
    case SHARED_COLLECT:
        return letter_tables_collect(writer, &change->inbox.recipient, change->inbox.letter);
    case SHARED_WING_MEMBER:
        return wing_table_set(writer, &change->wing_member);
    case SHARED_WING_NAME:
        return wing_table_rename(writer, &change->wing_member);
    case SHARED_BLOCK:
        return letter_tables_block(writer, &change->inbox.recipient, change->inbox.letter,
                                   change->inbox.blocked);
    }
    return true;
}

/* Updating the revision first locks its row until the commit. Writers in different processes then
 * take turns, so revisions become visible in order and a reader never skips one. */
static bool apply_changes(Database *database, const SharedBatch *batch, Error *error)
{
    SharedWriter writer = {.database = database, .error = error};
    if (!table_execute(database, &REVISION, "UPDATE shared SET revision = revision WHERE id = 0",
                       NULL, error) ||
        !read_revision(database, &writer.revision, error))
        return false;
    for (int i = 0; i < batch->change_count; i++)
        if (!apply_change(&writer, &batch->changes[i]))
            return false;
    return market_table_prune(&writer) &&
           table_put(database, &REVISION, &(RevisionRow){.revision = writer.revision}, error);
}

/* The revision is read first. A row that is committed meanwhile is then read twice, not missed. */
bool shared_tables_read(Database *database, SharedUpdate *update, Error *error)
{
    if (!read_revision(database, &update->revision, error))
        return false;
    return update->revision == update->since || (market_table_read(database, update, error) &&
                                                 event_tables_read(database, update, error) &&
                                                 headline_table_read(database, update, error) &&
                                                 letter_tables_read_new(database, update, error));
}

bool shared_tables_run(Database *database, SharedBatch *batch, Error *error)
{
    shared_batch_free_answers(batch); /* of an earlier attempt */
    if (batch->change_count > 0 && !apply_changes(database, batch, error))
        return false;
    if (batch->wants_update && !shared_tables_read(database, &batch->update, error))
        return false;
    for (int i = 0; i < batch->inbox_count; i++)
        if (!letter_tables_read_inbox(database, &batch->inboxes[i], error))
            return false;
    return true;
}
