/* How the rules use a store without ever waiting for it.
 *
 * A request is a struct that holds a question and has room for the answer. The caller owns it, and
 * must leave it alone from handing it to the store until `on_done` is called. That call is always
 * made later, from the store's `poll`, on the game's thread.
 *
 * Reads finish in the order they were made, and so do writes, but a read may overtake a write. Each
 * request is one transaction: a read sees a single commit, and a write happens whole or not at all.
 */
#pragma once

#include "common/base/error.h"

typedef struct StoreRequest StoreRequest;

/* The first member of every request, so a pointer to one is a pointer to the other. */
struct StoreRequest {
    void (*on_done)(StoreRequest *request);
    void *owner; /* for `on_done` to use */
    bool ok;
    Error error;   /* why not */
    bool in_doubt; /* it is not `ok`, but a database that has gone away may have committed it */
};

/* Calls `on_done` for each request that has finished. With `wait`, it blocks until none is left,
 * which is only for shutting down. */
typedef void StorePoll(void *context, bool wait);
