/* The inbox is how anything reaches a commander whom this process may not hold: an event's pay, a
 * gift, a few words. A letter is a row of the store. Whoever holds its recipient applies it, and
 * marks it collected in the transaction that saves them, so it counts exactly once. */
#pragma once

#include "server/modes/universe/career.h"

/* Has their inbox read with the next batch. */
static inline void inbox_check(Career *career)
{
    career->community.inbox_due = true;
}

/* For the save queue: the read that inbox_check() asked for, and what to do with its answer. */
InboxRead inbox_begin_read(Career *career);
void inbox_finish_read(Career *career, const InboxRead *inbox, bool ok);
