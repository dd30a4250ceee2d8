#include "proto/transport/tcp.h"

#include <stdio.h>
#include <string.h>

#include "common/platform/browser/js.h"
#include "proto/transport/browser/js_stream.h"

enum { URL_SIZE = 1024 };

/* The browser looks the name up, so the target's `ip` is not used. */
TransportConnection *tcp_connect(const WebTarget *target, const char *name)
{
    const ServerAddress *server = &target->server;
    char url[URL_SIZE];
    snprintf(url, sizeof url, strchr(server->host, ':') ? "%s://[%s]:%d%s" : "%s://%s:%d%s",
             server->tls ? "wss" : "ws", server->host, server->port, target->path);
    return js_stream_connect(js_socket_open(url, WEBSOCKET_PROTOCOL), name,
                             "a page on HTTPS can join only servers behind TLS");
}
