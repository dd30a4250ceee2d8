/* Finds out whether strangers can reach a server, by trying its port as one would: a query from a
 * UDP port that the server has never sent to, and a WebSocket. */
#pragma once

#include <uv.h>

#include "server/directory/directory.h"

typedef struct Checker Checker;

/* Results go to `send`, as DISCOVERY_CHECKED. Returns NULL, with errno set, on failure. */
Checker *checker_open(uv_loop_t *loop, IpAddress local, DirectorySend *send, void *context);

/* Does nothing if too many checks are under way: the server will ask again. */
void checker_start(Checker *checker, Sender server, const DiscoveryPacket *request);

/* It turns the loop, so call it outside uv_run. */
void checker_close(Checker *checker);
