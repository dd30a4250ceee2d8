/* A client's end of the TCP transport, which is a stream (stream.h) in a WebSocket.
 * proto/http/tcp.c implements this header with libwebsockets, and a browser with its own. */
#pragma once

#include "proto/link/server_address.h"
#include "proto/transport/stream.h"

#define WEBSOCKET_PROTOCOL "witchspace"
#define TCP_LINK_PATH "/link"

/* Where an HTTP request or a WebSocket goes. Whoever takes one copies it. */
typedef struct {
    ServerAddress server;
    const char *path;    /* from the first "/", with any query */
    const IpAddress *ip; /* which of the host's addresses to use, or NULL to try each in turn */
} WebTarget;

/* Starts to connect, on a new transport of that name which the caller must give handlers, poll and
 * close. Never NULL: a failure comes as `closed`, and stream_failure says what it was. */
TransportConnection *tcp_connect(const WebTarget *target, const char *name);
