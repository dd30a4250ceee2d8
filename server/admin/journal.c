#include "server/admin/journal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"

enum {
    WRITE_GAP_S = 1,
    PRUNE_GAP_S = 60,
    DAY_S = 24 * 60 * 60,
    UNWRITTEN_CHAT_MAX = 10000, /* while the disk is stalled; later chat is not kept */
    SERIALS_PER_SECOND = 1 << 20,
};

typedef struct {
    StoreRequest request;
    JournalLine *lines;
    int count, capacity;
    int64_t oldest_s;
    int keep; /* 0 unless this write also prunes */
} Batch;

struct Journal {
    Store *store;
    const ModerationSettings *settings;
    Batch gathered;
    int writes_out;
    int64_t last_serial;
    double write_at_s, prune_at_s;
    bool failing;
};

static bool write_batch(Database *database, void *argument, Error *error)
{
    const Batch *batch = argument;
    for (int i = 0; i < batch->count; i++)
        if (!journal_table_add(database, &batch->lines[i], error))
            return false;
    return batch->keep == 0 || journal_table_prune(database, batch->oldest_s, batch->keep, error);
}

static void on_written(StoreRequest *request)
{
    Journal *journal = request->owner;
    if (!request->ok && !journal->failing)
        log_warning("chat and the acts of staff are not being kept: %s", request->error.text);
    journal->failing = !request->ok;
    journal->writes_out--;
    free(((Batch *)request)->lines);
    free(request);
}

int64_t journal_oldest_s(const Journal *journal)
{
    return journal->settings ? unix_time_s() - (int64_t)journal->settings->log_days * DAY_S : 0;
}

static bool prune_is_due(const Journal *journal)
{
    return journal->settings && monotonic_s() >= journal->prune_at_s;
}

static void submit(Journal *journal, bool prune)
{
    Batch *batch = allocate(1, sizeof *batch);
    *batch = journal->gathered;
    journal->gathered = (Batch){0};
    batch->request = (StoreRequest){.on_done = on_written, .owner = journal};
    if (prune) {
        batch->oldest_s = journal_oldest_s(journal);
        batch->keep = journal->settings->log_lines;
        journal->prune_at_s = monotonic_s() + PRUNE_GAP_S;
    }
    journal->write_at_s = monotonic_s() + WRITE_GAP_S;
    journal->writes_out++;
    store_submit_aside(journal->store, ACCESS_WRITE, write_batch, &batch->request);
}

void journal_flush(Journal *journal)
{
    if (journal->gathered.count > 0)
        submit(journal, prune_is_due(journal));
}

void journal_update(Journal *journal)
{
    bool due = journal->gathered.count > 0 || prune_is_due(journal);
    if (due && journal->writes_out == 0 && monotonic_s() >= journal->write_at_s)
        submit(journal, prune_is_due(journal));
}

void journal_add(Journal *journal, JournalKind kind, bool owners_only, const char *format, ...)
{
    Batch *batch = &journal->gathered;
    if (kind == JOURNAL_CHAT && batch->count >= UNWRITTEN_CHAT_MAX)
        return;
    int64_t now_s = unix_time_s(), least_serial = now_s * SERIALS_PER_SECOND;
    journal->last_serial =
        journal->last_serial < least_serial ? least_serial : journal->last_serial + 1;
    batch->lines = array_reserve(batch->lines, batch->count, &batch->capacity, sizeof(JournalLine));
    JournalLine *line = &batch->lines[batch->count++];
    *line = (JournalLine){now_s, journal->last_serial, kind, .owners_only = owners_only};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    text_make_plain(line->text, line->text, sizeof line->text);
}

bool journal_is_busy(const Journal *journal)
{
    return journal->gathered.count > 0;
}

Journal *journal_open(Store *store, const ModerationSettings *settings)
{
    Journal *journal = allocate(1, sizeof *journal);
    *journal = (Journal){.store = store, .settings = settings};
    return journal;
}

void journal_close(Journal *journal)
{
    if (journal->gathered.count > 0)
        submit(journal, journal->settings != NULL);
    store_poll(journal->store, true);
    free(journal);
}
