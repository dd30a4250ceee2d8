/* The store: the database that the data folder holds or names, and the queues of requests that are
 * waiting for it.
 *
 * Reads and writes each have their own queue and connection, so a read never waits for a commit.
 * Every function here must be called on the thread that opened the store. */
#pragma once

#include "server/core/store_request.h"
#include "server/store/database.h"

typedef struct Store Store;

typedef enum {
    STORE_THREADED, /* each queue has a thread, so the caller never waits for the disk */
    STORE_PUMPED,   /* there is no thread: store_poll runs whatever is queued */
} StoreMode;

/* The caller must hold the folder's lock. Null on failure. */
Store *store_open(const char *folder, StoreMode mode, Error *error);

/* Whether other processes may be using it too. Only then does it take ACCESS_SIGNAL. */
bool store_is_shared(const Store *store);

/* Finishes every request first. */
void store_close(Store *store);

/* Queues `work`, to be run as one transaction with `request` as its argument. */
void store_submit(Store *store, Access access, DatabaseWork *work, StoreRequest *request);

/* The same for work that is no part of play, and may be refused. Its failure does not count against
 * store_is_saving, and its end wakes the loop. With null work it only takes its turn in the queue.
 */
void store_submit_aside(Store *store, Access access, DatabaseWork *work, StoreRequest *request);

/* A StorePoll, whose context is the Store. */
void store_poll(void *context, bool wait);

/* Has `wake` called, from the store's thread, whenever a read has finished, or a write to a shared
 * store. An event loop can then poll at once, so that a login or a hand-over does not wait for the
 * next tick. Null turns that off. */
void store_set_wake(Store *store, void (*wake)(void *context), void *context);

/* Waits until the queued writes have run, and then runs `work` as one transaction on this thread.
 * It blocks, so a server uses it only at its start. */
bool store_transact(Store *store, Access access, DatabaseWork *work, void *argument, Error *error);

/* False, with the reason, if the last queued write failed or the next one is bound to. */
bool store_is_saving(const Store *store, Error *error);

/* Runs `work` as one reading transaction on the store in `folder`. It takes no lock, so another
 * process may do it beside a running server. */
bool store_read_folder(const char *folder, DatabaseWork *work, void *argument, Error *error);
