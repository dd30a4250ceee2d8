#include "server/discovery/port_map.h"

#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <stdio.h>

#include "common/base/util.h"
#include "common/platform/log.h"
#include "proto/codec/text.h"

enum { SEARCH_MS = 2000, SEARCH_HOPS = 2, RENEW_MS = 20 * 60 * 1000, ONLY_PERMANENT_LEASES = 725 };

static const char LEASE_S[] = "3600";

static bool find_router(PortMap *map, char own_address[IP_TEXT_SIZE])
{
    struct UPNPDev *devices =
        upnpDiscover(SEARCH_MS, NULL, NULL, UPNP_LOCAL_PORT_ANY, 0, SEARCH_HOPS, NULL);
    FreeUPNPUrls(&map->urls);
#if MINIUPNPC_API_VERSION >= 18
    int found =
        UPNP_GetValidIGD(devices, &map->urls, &map->router, own_address, IP_TEXT_SIZE, NULL, 0);
#else
    int found = UPNP_GetValidIGD(devices, &map->urls, &map->router, own_address, IP_TEXT_SIZE);
#endif
    freeUPNPDevlist(devices);
    return found == 1;
}

static int add_mapping(PortMap *map, const char *own_address, const char *lease)
{
    return UPNP_AddPortMapping(map->urls.controlURL, map->router.first.servicetype, map->port,
                               map->port, own_address, "Witchspace", "UDP", NULL, lease);
}

static void ask_router(uv_work_t *work)
{
    PortMap *map = work->data;
    char own_address[IP_TEXT_SIZE], outside_address[IP_TEXT_SIZE] = "";
    map->mapped = false;
    if (!find_router(map, own_address)) {
        error_set(&map->outcome, "no router that is on the internet answered to UPnP");
        return;
    }
    int status = add_mapping(map, own_address, LEASE_S);
    if (status == ONLY_PERMANENT_LEASES)
        status = add_mapping(map, own_address, "0");
    map->mapped = status == UPNPCOMMAND_SUCCESS;
    if (map->mapped) {
        UPNP_GetExternalIPAddress(map->urls.controlURL, map->router.first.servicetype,
                                  outside_address);
        text_make_plain(outside_address, outside_address, sizeof outside_address);
        error_set(&map->outcome, "%s:%s", outside_address, map->port);
    } else {
        const char *why = strupnperror(status);
        error_set(&map->outcome, "the router refused (%s, %d)", why ? why : "no reason", status);
    }
}

static void after_asking(uv_work_t *work, int status UNUSED)
{
    PortMap *map = work->data;
    map->busy = false;
    if (map->mapped)
        invitation_set(map->invitation, INVITE_INTERNET, "can join at %s", map->outcome.text);
    else
        invitation_warn(map->invitation, INVITE_INTERNET,
                        "need UDP port %s forwarded by hand, on the router's own page: %s",
                        map->port, map->outcome.text);
}

static void on_timer(uv_timer_t *timer)
{
    PortMap *map = timer->data;
    if (!map->busy)
        map->busy = uv_queue_work(timer->loop, &map->work, ask_router, after_asking) == 0;
}

void port_map_start(PortMap *map, uv_loop_t *loop, uint16_t port, Invitation *invitation)
{
    map->invitation = invitation;
    invitation_set(invitation, INVITE_INTERNET, "will have an address once the router answers");
    snprintf(map->port, sizeof map->port, "%u", port);
    uv_timer_init(loop, &map->timer);
    map->timer.data = map->work.data = map;
    uv_timer_start(&map->timer, on_timer, 0, RENEW_MS);
}

void port_map_end(PortMap *map)
{
    if (map->mapped && UPNP_DeletePortMapping(map->urls.controlURL, map->router.first.servicetype,
                                              map->port, "UDP", NULL) != UPNPCOMMAND_SUCCESS)
        log_warning("the router did not remove its mapping of UDP port %s", map->port);
    FreeUPNPUrls(&map->urls);
}
