#include "server/discovery/port_map.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/log.h"
#include "common/platform/worker.h"

enum {
    SEARCH_MS = 2000,
    SEARCH_HOPS = 2,
    RENEW_MS = 20 * 60 * 1000,
    POLL_MS = 50,
    STOP_TIMEOUT_MS = 1000, /* for each of the two calls that a stop may have to wait for */
    ERROR_ONLY_PERMANENT_LEASES = 725,
    IPV4_TEXT_SIZE = sizeof "255.255.255.255",
    URL_SIZE = 1024,
};

static const char LEASE_SECONDS[] = "3600", LEASE_PERMANENT[] = "0";

/* The input and output of the calls to a router. It points to nothing, so a call that is taking too
 * long can be abandoned along with its own copy. */
typedef struct {
    char port[sizeof "65535"];
    char control_url[URL_SIZE];
    char service_type[MINIUPNPC_URL_MAXSIZE];
    char own_address[IPV4_TEXT_SIZE], outside_address[IPV4_TEXT_SIZE];
    bool wants_tcp, has_tcp;
    bool succeeded;
    Error error;
} RouterCall;

typedef enum { STAGE_IDLE, STAGE_SEARCHING, STAGE_MAPPING } Stage;

struct PortMap {
    PortMapOptions options;
    uv_timer_t timer;
    Worker *worker;
    Stage stage;
    RouterCall *call; /* the worker's, unless the stage is idle */
    bool mapped;
    RouterCall mapping; /* the last request that made a mapping, or may be making one */
};

static void find_router(void *context)
{
    RouterCall *call = context;
    struct UPNPDev *devices =
        upnpDiscover(SEARCH_MS, NULL, NULL, UPNP_LOCAL_PORT_ANY, 0, SEARCH_HOPS, NULL);
    struct UPNPUrls urls = {0};
    struct IGDdatas router;
#if MINIUPNPC_API_VERSION >= 18
    int found =
        UPNP_GetValidIGD(devices, &urls, &router, call->own_address, IPV4_TEXT_SIZE, NULL, 0);
#else
    int found = UPNP_GetValidIGD(devices, &urls, &router, call->own_address, IPV4_TEXT_SIZE);
#endif
    call->succeeded = found == 1;
    if (call->succeeded) {
        snprintf(call->control_url, sizeof call->control_url, "%s", urls.controlURL);
        snprintf(call->service_type, sizeof call->service_type, "%s", router.first.servicetype);
    } else {
        error_set(&call->error, "no router that is on the internet answered to UPnP");
    }
    FreeUPNPUrls(&urls);
    freeUPNPDevlist(devices);
}

static int request_lease(const RouterCall *call, const char *protocol, const char *seconds)
{
    return UPNP_AddPortMapping(call->control_url, call->service_type, call->port, call->port,
                               call->own_address, "Witchspace", protocol, NULL, seconds);
}

static int map_protocol(const RouterCall *call, const char *protocol)
{
    int code = request_lease(call, protocol, LEASE_SECONDS);
    return code == ERROR_ONLY_PERMANENT_LEASES ? request_lease(call, protocol, LEASE_PERMANENT)
                                               : code;
}

static void add_mapping(void *context)
{
    RouterCall *call = context;
    int code = map_protocol(call, "UDP");
    call->succeeded = code == UPNPCOMMAND_SUCCESS;
    if (call->succeeded) {
        call->has_tcp = call->wants_tcp && map_protocol(call, "TCP") == UPNPCOMMAND_SUCCESS;
        UPNP_GetExternalIPAddress(call->control_url, call->service_type, call->outside_address);
        text_make_plain(call->outside_address, call->outside_address, IPV4_TEXT_SIZE);
    } else {
        const char *why = strupnperror(code);
        error_set(&call->error, "the router refused (%s, %d)", why ? why : "no reason", code);
    }
}

static bool unmap_protocol(const RouterCall *call, const char *protocol)
{
    return UPNP_DeletePortMapping(call->control_url, call->service_type, call->port, protocol,
                                  NULL) == UPNPCOMMAND_SUCCESS;
}

static void delete_mapping(void *context)
{
    RouterCall *call = context;
    call->succeeded = unmap_protocol(call, "UDP");
    if (call->has_tcp)
        call->succeeded &= unmap_protocol(call, "TCP");
}

static void report_outcome(PortMap *map)
{
    const RouterCall *call = map->call;
    Inviter *inviter = map->options.inviter;
    if (!call->succeeded) {
        inviter_warn(inviter, JOIN_BY_ROUTER,
                     "need UDP and TCP port %s forwarded by hand, on the router's own page: %s",
                     call->port, call->error.text);
        return;
    }
    map->mapped = true; /* and it stays so, since this lease outlasts a failed renewal */
    map->mapping = *call;
    Address outside = {.port = map->options.port};
    if (ip_from_text(&outside.ip, call->outside_address))
        inviter->routes.mapped = server_address_of(outside);
    inviter_update(inviter);
    inviter_advise(inviter, JOIN_BY_ROUTER, "can join at %s:%s%s", call->outside_address,
                   call->port, call->has_tcp ? "" : ", by UDP only");
    map->options.mapped(map->options.context);
}

static void advance(PortMap *map)
{
    if (map->stage == STAGE_IDLE) {
        map->stage = STAGE_SEARCHING;
        worker_run(map->worker, find_router, map->call);
    } else if (map->stage == STAGE_SEARCHING && map->call->succeeded) {
        map->stage = STAGE_MAPPING;
        map->mapping = *map->call;
        map->mapping.has_tcp = map->options.tcp;
        worker_run(map->worker, add_mapping, map->call);
    } else {
        map->stage = STAGE_IDLE;
        report_outcome(map);
    }
}

static void on_timer(uv_timer_t *timer)
{
    PortMap *map = timer->data;
    if (!worker_busy(map->worker))
        advance(map);
    uv_timer_start(timer, on_timer, map->stage == STAGE_IDLE ? RENEW_MS : POLL_MS, 0);
}

PortMap *port_map_start(uv_loop_t *loop, const PortMapOptions *options, Error *error)
{
    Worker *worker = worker_open(error);
    if (!worker)
        return NULL;
    PortMap *map = allocate(1, sizeof *map);
    map->options = *options;
    map->worker = worker;
    map->call = allocate(1, sizeof *map->call);
    snprintf(map->call->port, sizeof map->call->port, "%u", options->port);
    map->call->wants_tcp = options->tcp;
    inviter_advise(options->inviter, JOIN_BY_ROUTER,
                   "will have an address once the router answers");
    uv_timer_init(loop, &map->timer);
    map->timer.data = map;
    uv_timer_start(&map->timer, on_timer, 0, 0);
    return map;
}

/* It uses a new worker, because the usual one may be in the middle of a search. */
static bool remove_mapping(const RouterCall *mapping)
{
    Worker *worker = worker_open(&(Error){0});
    if (!worker)
        return false;
    RouterCall *call = allocate(1, sizeof *call);
    *call = *mapping;
    worker_run(worker, delete_mapping, call);
    bool removed = worker_wait(worker, STOP_TIMEOUT_MS) && call->succeeded;
    worker_abandon(worker, call);
    return removed;
}

void port_map_stop(PortMap *map)
{
    if (!map)
        return;
    /* A request that the router has not answered in time may still have made a mapping. */
    if (map->stage == STAGE_MAPPING)
        map->mapped |= !worker_wait(map->worker, STOP_TIMEOUT_MS) || map->call->succeeded;
    worker_abandon(map->worker, map->call);
    if (map->mapped && !remove_mapping(&map->mapping))
        log_warning("the router did not remove its mapping of port %s", map->mapping.port);
    free(map);
}
