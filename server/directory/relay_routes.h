/* Puts a relay on a directory's HTTP server: one route for hosts, and one for players. */
#pragma once

#include "proto/http/http_server.h"
#include "server/directory/directory.h"
#include "server/directory/relay.h"

typedef struct {
    Relay *relay;
    Directory *directory; /* which knows the games that players ask for by address */
    uv_timer_t flush_timer, sweep_timer;
} RelayRoutes;

void relay_routes_open(RelayRoutes *routes, uv_loop_t *loop, HttpServer *http, Directory *directory,
                       RelayLimits limits);

/* Call it once the HTTP server has closed, and before the loop's last turn. */
void relay_routes_close(RelayRoutes *routes);
