#include "proto/transport/browser/js_stream.h"

#include <stdlib.h>

#include "common/base/list.h"
#include "common/base/util.h"
#include "common/platform/browser/js.h"

typedef struct {
    int (*accept)(void); /* NULL at a client's end */
    Transport *transport;
    List sockets;
} JsTransport;

typedef struct {
    JsTransport *owner;
    ListNode node;
    int number;
    TransportConnection *connection;
} JsSocket;

static void write_message(void *context, const uint8_t *bytes, size_t size)
{
    js_socket_send(((JsSocket *)context)->number, bytes, size);
}

/* A browser counts a message as queued until another of its processes has taken it, so a little is
 * always queued just after a send. */
static size_t backlog_bytes(void *context)
{
    enum { IN_PASSING_BYTES = 2048 };
    size_t queued = js_socket_queued_bytes(((JsSocket *)context)->number);
    return queued > IN_PASSING_BYTES ? queued : 0;
}

static void close_socket(void *context)
{
    JsSocket *socket = context;
    js_socket_close(socket->number);
    list_remove(&socket->owner->sockets, &socket->node);
    free(socket);
}

static JsSocket *add_socket(JsTransport *owner, int number)
{
    JsSocket *socket = allocate(1, sizeof *socket);
    *socket = (JsSocket){.owner = owner, .number = number};
    list_append(&owner->sockets, &socket->node);
    return socket;
}

static Carrier carrier_of(JsSocket *socket)
{
    return (Carrier){write_message, backlog_bytes, close_socket, socket};
}

static void read_socket(JsSocket *socket)
{
    uint8_t bytes[STREAM_MESSAGE_BYTES_MAX];
    /* The stream refuses a message that was too long to copy by its size alone. */
    for (int size; (size = js_socket_receive(socket->number, bytes, sizeof bytes)) >= 0;)
        stream_receive(socket->connection, bytes, (size_t)size);
    if (js_socket_state(socket->number) == JS_SOCKET_CLOSED) {
        stream_carrier_lost(socket->connection, ""); /* a browser never tells a page why */
        close_socket(socket);
    }
}

static void poll_sockets(void *context)
{
    JsTransport *owner = context;
    for (int number; owner->accept && (number = owner->accept());) {
        JsSocket *socket = add_socket(owner, number);
        socket->connection = stream_accept(owner->transport, (Address){.ip = ip_loopback()},
                                           (Via){0}, carrier_of(socket));
    }
    for (ListNode *node = owner->sockets.first, *next; node; node = next) {
        next = node->next;
        read_socket(LIST_ITEM(node, JsSocket, node));
    }
}

static JsTransport *open_transport(const char *name)
{
    JsTransport *owner = allocate(1, sizeof *owner);
    owner->transport = stream_transport_open(
        name, (StreamHooks){.poll = poll_sockets, .release = free, .context = owner});
    return owner;
}

TransportConnection *js_stream_connect(int number, const char *name, const char *failure)
{
    JsTransport *owner = open_transport(name);
    JsSocket *socket = number ? add_socket(owner, number) : NULL;
    TransportConnection *connection =
        stream_connect(owner->transport, (Address){0}, carrier_of(socket));
    if (socket)
        socket->connection = connection;
    else
        stream_carrier_lost(connection, failure);
    return connection;
}

Transport *js_stream_listen(int (*accept)(void), const char *name)
{
    JsTransport *owner = open_transport(name);
    owner->accept = accept;
    return owner->transport;
}
