/* The save queue keeps the archive in step with the commanders in play.
 *
 * One batch is out at a time, and holds every commander who had changed when it left. A change that
 * somebody is waiting to hear of leaves on the same tick; others, such as fuel being scooped, leave
 * within half a second, and every ship's position each ten seconds. A pilot is shown only what has
 * been committed.
 *
 * When a commit fails, a docked pilot's venture is taken back and refused. What happened in flight
 * cannot be taken back: it stays in memory, untold, and is tried again every second. */
#pragma once

#include "server/modes/universe/career.h"

/* Applies the outcome of the batch that is out, if it is known. */
void save_queue_collect(Universe *universe);

/* Sends off the next batch, if one is due and none is out. */
void save_queue_submit(Universe *universe);

/* Blocks until everything is committed. False if that failed. */
bool save_queue_flush(Universe *universe);

/* The commander has just been changed from `before` on request. No other venture may be open. */
void save_queue_add_change(Career *career, const Commander *before, const Message *success,
                           const Message *failure);

/* Whether a commit is still owed to them. */
static inline bool save_queue_owes(const Career *career)
{
    return career->urgent || career->in_batch;
}

/* Makes any change to their commander urgent. */
void save_queue_hurry(Career *career);
