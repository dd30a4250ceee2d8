/* Lets players into a gateway by WebSocket, at TCP_LINK_PATH on an HTTP server. */
#pragma once

#include "proto/http/http_server.h"
#include "server/net/gateway.h"

/* The hooks' `wake` says that the gateway needs polling. */
void tcp_listener_add(HttpServer *server, Gateway *gateway, StreamHooks hooks);
