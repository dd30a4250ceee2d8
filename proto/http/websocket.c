#include "proto/http/websocket.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/platform/tcp_socket.h"
#include "proto/http/library.h"

enum { CLOSE_LIMIT_S = 3 };

void websocket_set_handlers(WebSocket *socket, WebSocketHandlers handlers)
{
    socket->handlers = handlers;
}

/* The library keeps whatever part the system would not take. A failure needs no handling here,
 * because the next read fails too. */
static void write_message(WebSocket *socket, const uint8_t *bytes, size_t size)
{
    uint8_t frame[LWS_PRE + WEBSOCKET_MESSAGE_BYTES_MAX];
    memcpy(frame + LWS_PRE, bytes, size);
    lws_write(socket->wsi, frame + LWS_PRE, size, LWS_WRITE_BINARY);
}

/* Writing at once, rather than when the library next calls back, saves three system calls a
 * message. */
void websocket_send(WebSocket *socket, const uint8_t *bytes, size_t size)
{
    assert(size <= WEBSOCKET_MESSAGE_BYTES_MAX);
    if (socket->wsi && websocket_backlog_bytes(socket) == 0) {
        write_message(socket, bytes, size);
        return;
    }
    packet_queue_push(&socket->unsent, CHANNEL_RELIABLE, bytes, size);
    if (socket->wsi)
        lws_callback_on_writable(socket->wsi);
}

size_t websocket_backlog_bytes(const WebSocket *socket)
{
    return socket->unsent.memory_bytes + (socket->wsi && lws_partial_buffered(socket->wsi));
}

void websocket_close(WebSocket *socket)
{
    socket->closing = true;
    if (!socket->wsi)
        return;
    lws_set_timeout(socket->wsi, PENDING_TIMEOUT_CLOSE_SEND, CLOSE_LIMIT_S);
    lws_callback_on_writable(socket->wsi);
    lws_cancel_service_pt(socket->wsi); /* which makes the library notice the new timeout */
}

int websocket_on_open(WebSocket *socket, struct lws *wsi)
{
    socket->wsi = wsi;
    tcp_socket_prefer_low_delay((SocketHandle)lws_get_socket_fd(wsi));
    if (socket->closing)
        return -1;
    if (socket->unsent.first)
        lws_callback_on_writable(wsi);
    if (socket->handlers.opened)
        socket->handlers.opened(socket->handlers.context);
    return 0;
}

int websocket_on_receive(WebSocket *socket, const uint8_t *bytes, size_t size)
{
    if (socket->closing)
        return 0;
    TextBuffer *partial = &socket->partial;
    if (partial->length + size + lws_remaining_packet_payload(socket->wsi) >
        WEBSOCKET_MESSAGE_BYTES_MAX) {
        lws_close_reason(socket->wsi, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, NULL, 0);
        return -1;
    }
    bool is_last = lws_is_final_fragment(socket->wsi);
    if (size > 0 && (!is_last || partial->length > 0))
        text_buffer_append(partial, (const char *)bytes, size);
    if (is_last && partial->length > 0) {
        socket->handlers.received(socket->handlers.context, (const uint8_t *)partial->bytes,
                                  partial->length);
        text_buffer_free(partial);
    } else if (is_last && size > 0) {
        socket->handlers.received(socket->handlers.context, bytes, size);
    }
    return 0;
}

int websocket_on_writable(WebSocket *socket)
{
    while (socket->unsent.first && !lws_partial_buffered(socket->wsi)) {
        QueuedPacket *message = packet_queue_pop(&socket->unsent);
        write_message(socket, message->bytes, message->size);
        free(message);
    }
    if (websocket_backlog_bytes(socket) > 0) {
        lws_callback_on_writable(socket->wsi);
    } else if (socket->closing) {
        lws_close_reason(socket->wsi, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return -1;
    }
    return 0;
}

void websocket_on_end(WebSocket *socket, const char *failure)
{
    socket->wsi = NULL;
    if (!socket->closing && socket->handlers.closed)
        socket->handlers.closed(socket->handlers.context, failure);
    socket->closing = true;
    packet_queue_clear(&socket->unsent);
    text_buffer_free(&socket->partial);
}

/* Carrying a stream */

static void carrier_write(void *socket, const uint8_t *bytes, size_t size)
{
    websocket_send(socket, bytes, size);
}

static size_t carrier_backlog_bytes(void *socket)
{
    return websocket_backlog_bytes(socket);
}

static void carrier_close(void *socket)
{
    websocket_close(socket);
}

Carrier websocket_carrier(WebSocket *socket)
{
    return (Carrier){carrier_write, carrier_backlog_bytes, carrier_close, socket};
}

static void pass_to_stream(void *connection, const uint8_t *bytes, size_t size)
{
    stream_receive(connection, bytes, size);
}

static void tell_stream(void *connection, const char *failure)
{
    stream_carrier_lost(connection, failure);
}

void websocket_attach(WebSocket *socket, TransportConnection *connection)
{
    socket->handlers = (WebSocketHandlers){
        .received = pass_to_stream, .closed = tell_stream, .context = connection};
}
