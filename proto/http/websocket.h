/* One WebSocket of binary messages, at either end. http_server.h accepts them and http_client.h
 * makes them. Handlers never run inside these functions. */
#pragma once

#include "proto/transport/stream.h"

enum { WEBSOCKET_MESSAGE_BYTES_MAX = 32768 }; /* a longer message ends the connection */

typedef struct WebSocket WebSocket;

typedef struct {
    void (*opened)(void *context); /* optional, and only for a client's end */
    void (*received)(void *context, const uint8_t *bytes, size_t size);
    /* The socket is invalid once this is called. `failure` is a few plain words, or "". */
    void (*closed)(void *context, const char *failure);
    void *context;
} WebSocketHandlers;

void websocket_set_handlers(WebSocket *socket, WebSocketHandlers handlers);

/* Sends a copy now, or queues it if the network is busy or the socket is not open yet. The queue
 * has no limit, so the caller must watch the backlog. */
void websocket_send(WebSocket *socket, const uint8_t *bytes, size_t size);

/* The memory held by messages that the network has yet to take. */
size_t websocket_backlog_bytes(const WebSocket *socket);

/* Hangs up once the queue has gone, or after 3 s. No handler runs again: forget the socket. */
void websocket_close(WebSocket *socket);

/* The socket as a stream's carrier. Pass the connection that it carries to websocket_attach. */
Carrier websocket_carrier(WebSocket *socket);
void websocket_attach(WebSocket *socket, TransportConnection *connection);
