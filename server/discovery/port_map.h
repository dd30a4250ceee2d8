/* Asks the router, over UPnP, to forward the game's port. The mapping is leased and renewed, so a
 * server that crashes leaves none behind for long. */
#pragma once

#include <miniupnpc/miniupnpc.h>
#include <uv.h>

#include "common/base/error.h"
#include "proto/link/address.h"
#include "server/discovery/invitation.h"

/* Starts as all zeros, and then does nothing. While `busy`, the worker thread has the second group.
 */
typedef struct {
    uv_timer_t timer;
    uv_work_t work;
    bool busy;
    char port[8];
    Invitation *invitation;

    struct UPNPUrls urls;
    struct IGDdatas router;
    bool mapped;
    Error outcome;
} PortMap;

void port_map_start(PortMap *map, uv_loop_t *loop, uint16_t port, Invitation *invitation);

/* Removes the mapping. Call it once the loop has ended; it waits for the router. */
void port_map_end(PortMap *map);
