/* The page's sockets as the carriers of a stream transport. */
#pragma once

#include "proto/transport/stream.h"

/* A client's end on a new transport. With the socket number 0 it is lost at once, and `failure`
 * says why. */
TransportConnection *js_stream_connect(int number, const char *name, const char *failure);

/* A listener for the sockets that `accept` returns. That gives 0 when none is waiting. */
Transport *js_stream_listen(int (*accept)(void), const char *name);
