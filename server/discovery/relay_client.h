/* Keeps a WebSocket open to the relay that the host named, and gives the gateway the players who
 * come through it. It connects again by itself, and tells the host how things stand. */
#pragma once

#include <uv.h>

#include "server/discovery/inviter.h"
#include "server/net/gateway.h"

typedef struct RelayClient RelayClient;

/* What it points to must outlive the client. */
typedef struct {
    ServerAddress relay;
    const Identity *identity;
    NodeTag node;   /* 0 unless the server is one */
    uint32_t token; /* of the announcements to the same directory, or 0 */
    Gateway *gateway;
    Inviter *inviter;
    void (*wake)(void *context); /* the gateway needs polling */
    void *context;
} RelayClientOptions;

RelayClient *relay_client_open(uv_loop_t *loop, const RelayClientOptions *options);

/* It turns the loop, so call it outside uv_run, and before the gateway closes. Accepts NULL. */
void relay_client_close(RelayClient *client);
