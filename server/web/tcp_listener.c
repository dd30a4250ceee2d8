#include "server/web/tcp_listener.h"

#include "proto/transport/tcp.h"

static void on_upgrade(void *listener, const HttpRequest *request, WebSocket *socket)
{
    websocket_attach(
        socket, stream_accept(listener, request->from, request->via, websocket_carrier(socket)));
}

void tcp_listener_add(HttpServer *server, Gateway *gateway, StreamHooks hooks)
{
    Transport *listener = stream_transport_open("tcp", hooks);
    gateway_add_listener(gateway, listener);
    http_server_add_route(server, (HttpRoute){TCP_LINK_PATH, NULL, on_upgrade, listener});
}
