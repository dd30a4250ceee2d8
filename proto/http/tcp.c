/* A client has no event loop, so each connection has an HttpClient that its transport polls. */
#include "proto/transport/tcp.h"

#include "proto/http/http_client.h"

static void poll_client(void *client)
{
    http_client_poll(client);
}

/* A socket that is closed with bytes unread is reset, which could lose the goodbye. */
static void release_client(void *client)
{
    http_client_poll(client);
    http_client_close(client);
}

TransportConnection *tcp_connect(const WebTarget *target, const char *name)
{
    HttpClient *client = http_client_open(NULL);
    Transport *transport = stream_transport_open(
        name, (StreamHooks){.poll = poll_client, .release = release_client, .context = client});
    WebSocket *socket = http_client_websocket(client, target, (WebSocketHandlers){0});
    Address to = {.port = target->server.port};
    if (target->ip)
        to.ip = *target->ip;
    TransportConnection *connection = stream_connect(transport, to, websocket_carrier(socket));
    websocket_attach(socket, connection);
    return connection;
}
