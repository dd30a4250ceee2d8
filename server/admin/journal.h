/* The journal: public chat, reports and what staff have done, kept in the store for a limited time.
 * Lines are gathered in memory and written about once a second, off the tick. */
#pragma once

#include "server/core/settings.h"
#include "server/store/journal_table.h"
#include "server/store/store.h"

typedef struct Journal Journal;

/* With null settings, as in witchspace-ctl, it deletes nothing. */
Journal *journal_open(Store *store, const ModerationSettings *settings);

/* Waits until all is written. */
void journal_close(Journal *journal);

void journal_add(Journal *journal, JournalKind kind, bool owners_only, const char *format, ...)
    PRINTF_LIKE(4);

/* Queues a write if one is due, or with the second whenever there is anything to write. */
void journal_update(Journal *journal);
void journal_flush(Journal *journal);

bool journal_is_busy(const Journal *journal);

/* The time of the oldest line that may still be shown. */
int64_t journal_oldest_s(const Journal *journal);
