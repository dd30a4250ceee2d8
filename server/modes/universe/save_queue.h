/* The save queue keeps the store up to date with the commanders in play.
 *
 * One batch is being saved at a time, and it holds every commander who had changed when it was
 * sent. A change that somebody is waiting to hear about is sent on the same tick. Other changes,
 * such as fuel being scooped, are sent within half a second, and each ship's position every ten
 * seconds. A pilot is shown only what has been committed.
 *
 * When a save fails, a docked pilot's pending change is undone and refused. What happened in flight
 * cannot be undone, so it stays in memory, its messages are held back, and the save is tried again
 * every second. */
#pragma once

#include "server/modes/universe/career.h"

/* Sends the next batch, if one is due and the last has been answered. */
void save_queue_submit(Universe *universe);

/* Blocks until every change is committed and every read is answered. False if the save failed. */
bool save_queue_flush(Universe *universe);

/* For a node that has lost its lease, once every player has gone. Forgets all that is unsaved, so
 * that the careers are freed. Call it until they are, because a failed batch puts its changes back.
 */
void save_queue_abandon(Universe *universe);

/* Records that a request has just changed a docked commander from `before`. One of the two messages
 * is sent once the save is answered. The career must have no other pending change. */
void save_queue_add_change(Career *career, const Commander *before, const Message *success,
                           const Message *failure);

/* Adds a change of the shared state to the next batch, which holds every commander who has changed
 * by then. If that fails it is tried again, unless it is `dropped_on_failure`: set that for what
 * goes with a pending change. */
void save_queue_share(Universe *universe, SharedChange change);

/* Has the shared cache brought up to date with the store. A batch with changes does that anyway, so
 * this is for starting up, and for when another process has written to the store. */
void save_queue_refresh(Universe *universe);

/* If the commander has changed, has them saved with the next batch. */
void save_queue_mark_urgent(Career *career);

/* Whether they have an urgent change that is not yet committed. */
static inline bool save_queue_is_pending(const Career *career)
{
    return career->urgent || career->in_batch;
}

/* Whether a later login would find the commander in the store just as they are in memory. */
bool save_queue_is_settled(const Career *career);
