/* What the files that wrap libwebsockets share. Nothing outside this folder includes it. */
#pragma once

#include <libwebsockets.h>
#include <uv.h>

#include "common/base/error.h"
#include "common/base/text_buffer.h"
#include "proto/http/websocket.h"
#include "proto/transport/packet_queue.h"

/* One context of the library, with one host and one protocol. It must not move while it is open. */
typedef struct {
    struct lws_context *context; /* NULL unless it is open */
    struct lws_vhost *host;
    struct lws_protocols protocols[2];
    uv_loop_t *loop; /* NULL if the owner polls instead */
} Library;

bool library_open(Library *library, uv_loop_t *loop, lws_callback_function *callback, bool tls,
                  Error *error);

/* Ends every connection. With a loop it turns that loop, so call it outside uv_run. */
void library_close(Library *library);

struct WebSocket {
    struct lws *wsi; /* NULL until it is open */
    WebSocketHandlers handlers;
    bool closing; /* the owner has let go of it */
    PacketQueue unsent;
    TextBuffer partial; /* the start of a message that is arriving in pieces */
};

/* These return what the library's callback must return. */
int websocket_on_open(WebSocket *socket, struct lws *wsi);
int websocket_on_receive(WebSocket *socket, const uint8_t *bytes, size_t size);
int websocket_on_writable(WebSocket *socket);

/* Tells the owner, if there still is one, and frees what the socket holds. */
void websocket_on_end(WebSocket *socket, const char *failure);
