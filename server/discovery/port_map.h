/* Asks the router, over UPnP, to forward the game's UDP and TCP port. The mapping is leased and
 * renewed, so a server that crashes does not leave one behind for long. */
#pragma once

#include <uv.h>

#include "server/discovery/inviter.h"

typedef struct PortMap PortMap;

typedef struct {
    uint16_t port;
    bool tcp;         /* the server listens on the TCP port too */
    Inviter *inviter; /* hears of its progress, and must outlive it */
    void (*mapped)(void *context);
    void *context;
} PortMapOptions;

/* Returns null on failure. */
PortMap *port_map_start(uv_loop_t *loop, const PortMapOptions *options, Error *error);

/* Call it once the loop has closed. It drops a search for the router at once, and waits briefly for
 * the router to remove a mapping. Takes null too. */
void port_map_stop(PortMap *map);
