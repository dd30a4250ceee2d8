/* The in-process transport: a client and a server on one thread, joined by two queues. It uses no
 * socket and loses nothing. A packet arrives at the other end's next poll. */
#pragma once

#include "proto/transport/transport.h"

Transport *local_listen(void);

/* Starts to connect, on a new transport that the caller must give handlers, poll and close. The
 * listener sees the client at `from`. Either end may be closed first. */
TransportConnection *local_connect(Transport *listener, Address from);
