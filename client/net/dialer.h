/* Gets from a server's address to a transport connection: it looks up the name, connects, and asks
 * directories for an introduction if the server is silent. The handshake comes after this, so the
 * choice of a transport is made here and nowhere else. */
#pragma once

#include "common/base/error.h"
#include "proto/link/server_address.h"
#include "proto/transport/transport.h"

typedef struct Dialer Dialer;

/* Called once, inside a poll of the connection's transport. The callee takes over that transport:
 * it must replace the handlers at once, and from then on poll and close it. */
typedef void DialerConnected(void *context, TransportConnection *connection);

typedef struct {
    ServerAddress address;
    const char *directories; /* addresses separated by spaces, or NULL */
    Transport *local;        /* a listener in this process to use instead, or NULL */
    DialerConnected *connected;
    void *context;
} DialerOptions;

/* Never NULL. Times are seconds on any monotonic clock. */
Dialer *dialer_open(const DialerOptions *options, double now_s);

/* Abandons an attempt that has not connected. Accepts NULL. */
void dialer_close(Dialer *dialer);

/* Call it every frame until it has connected or failed. On failure it returns the reason, and puts
 * a message for the player in `error`. Otherwise it returns REFUSAL_NONE. */
Refusal dialer_update(Dialer *dialer, double now_s, Error *error);

/* Writes the message for a server that has not answered, and returns REFUSAL_NO_ANSWER. */
Refusal dialer_explain_no_answer(const ServerAddress *address, Error *error);
