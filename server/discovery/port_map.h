/* Asks the router, over UPnP, to forward the game's port. The mapping is leased and renewed, so a
 * server that crashes does not leave one behind for long. */
#pragma once

#include <uv.h>

#include "server/discovery/join_advice.h"

typedef struct PortMap PortMap;

/* Reports its progress in `advice`, which must outlive it. Returns null on failure. */
PortMap *port_map_start(uv_loop_t *loop, uint16_t port, JoinAdvice *advice, Error *error);

/* Call it once the loop has closed. It drops a search for the router at once, and waits briefly for
 * the router to remove a mapping. Takes null too. */
void port_map_stop(PortMap *map);
