/* The game's port number: UDP for the gateway, and TCP for WebSockets and pages. It also wakes a
 * sleeping server when somebody arrives by either. */
#pragma once

#include <uv.h>

#include "proto/http/http_server.h"
#include "server/cluster/node.h"
#include "server/core/settings.h"
#include "server/net/gateway.h"

typedef struct {
    /* The owner fills in this group. */
    const Settings *settings; /* read again for each request, so a reload applies at once */
    Gateway *gateway;
    const Node *node; /* may be null */
    void (*wake)(void *context);
    void *context;

    HttpServer *web; /* NULL if TCP is off, or its port was busy */
    Address tcp;     /* where it listens; the port is 0 if it does not */
    uv_poll_t polls[GATEWAY_UDP_SOCKETS_MAX];
    int poll_count;
    uv_prepare_t gathering; /* open along with `web` */
} GamePort;

/* A TCP port that cannot be opened is only a warning, since UDP still works. */
bool game_port_open(GamePort *port, uv_loop_t *loop, Error *error);

/* Whether a datagram calls `wake`. A server that is ticking reads its datagrams anyway. */
void game_port_watch(GamePort *port, bool watching);

/* Call it outside uv_run, and before the gateway is closed. Accepts a port that never opened. */
void game_port_close(GamePort *port);
