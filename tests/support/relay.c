#include "tests/support/relay.h"

#include <enet/enet.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/base/util.h"

enum { REORDER_DELAY_MS = 50, READS_PER_UPDATE_MAX = 1024 };

/* A datagram on its way. They are kept in order of arrival. */
typedef struct Parcel {
    struct Parcel *next;
    double due_s;
    bool to_server;
    size_t size;
    uint8_t bytes[];
} Parcel;

struct Relay {
    ENetSocket client_side, server_side;
    ENetAddress client, server;
    RelayFaults faults;
    Rng rng;
    Parcel *parcels;
    char address[sizeof "127.0.0.1:65535"];
};

/* On any port of `host`, or of whichever address the route picks if that is NULL. */
static ENetSocket open_socket(const char *host)
{
    ENetAddress address = {0};
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL)
        return socket;
    if ((host && enet_address_set_host_ip(&address, host) != 0) ||
        enet_socket_bind(socket, &address) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) != 0) {
        enet_socket_destroy(socket);
        return ENET_SOCKET_NULL;
    }
    return socket;
}

Relay *relay_open(const char *server_host, uint16_t server_port, RelayFaults faults, uint64_t seed)
{
    Relay *relay = allocate(1, sizeof *relay);
    *relay = (Relay){.client_side = open_socket("127.0.0.1"),
                     .server_side = open_socket(NULL),
                     .server.port = server_port,
                     .faults = faults,
                     .rng = {seed}};
    ENetAddress own;
    if (enet_address_set_host_ip(&relay->server, server_host) != 0 ||
        relay->server_side == ENET_SOCKET_NULL ||
        enet_socket_get_address(relay->client_side, &own) != 0) {
        relay_close(relay);
        return NULL;
    }
    snprintf(relay->address, sizeof relay->address, "127.0.0.1:%d", own.port);
    return relay;
}

void relay_close(Relay *relay)
{
    if (!relay)
        return;
    for (Parcel *parcel; (parcel = relay->parcels); free(parcel))
        relay->parcels = parcel->next;
    enet_socket_destroy(relay->client_side);
    enet_socket_destroy(relay->server_side);
    free(relay);
}

const char *relay_address(const Relay *relay)
{
    return relay->address;
}

static bool happens(Relay *relay, double percent)
{
    return rng_real(&relay->rng, 0, 100) < percent;
}

static void post(Relay *relay, bool to_server, const uint8_t *bytes, size_t size, double now_s)
{
    const RelayFaults *faults = &relay->faults;
    double delay_ms = faults->round_trip_ms / 2 + faults->jitter_ms * rng_real(&relay->rng, -1, 1);
    if (happens(relay, faults->reorder_percent))
        delay_ms += REORDER_DELAY_MS;
    Parcel *parcel = allocate(1, sizeof *parcel + size);
    parcel->due_s = now_s + fmax(delay_ms, 0) / 1000;
    parcel->to_server = to_server;
    parcel->size = size;
    memcpy(parcel->bytes, bytes, size);

    Parcel **place = &relay->parcels;
    while (*place && (*place)->due_s <= parcel->due_s)
        place = &(*place)->next;
    parcel->next = *place;
    *place = parcel;
}

static void collect(Relay *relay, bool to_server, double now_s)
{
    const RelayFaults *faults = &relay->faults;
    ENetSocket socket = to_server ? relay->client_side : relay->server_side;
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    for (int i = 0; i < READS_PER_UPDATE_MAX; i++) {
        ENetAddress from;
        ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
        int size = enet_socket_receive(socket, &from, &buffer, 1);
        if (size <= 0)
            return;
        if (to_server)
            relay->client = from;
        if (faults->blackout || (faults->size_limit && (size_t)size > faults->size_limit) ||
            happens(relay, faults->loss_percent))
            continue;
        post(relay, to_server, bytes, (size_t)size, now_s);
        if (happens(relay, faults->duplicate_percent))
            post(relay, to_server, bytes, (size_t)size, now_s);
    }
}

void relay_update(Relay *relay, double now_s)
{
    collect(relay, true, now_s);
    collect(relay, false, now_s);
    for (Parcel *parcel; (parcel = relay->parcels) && parcel->due_s <= now_s; free(parcel)) {
        relay->parcels = parcel->next;
        ENetBuffer buffer = {.data = parcel->bytes, .dataLength = parcel->size};
        enet_socket_send(parcel->to_server ? relay->server_side : relay->client_side,
                         parcel->to_server ? &relay->server : &relay->client, &buffer, 1);
    }
}

void relay_set_faults(Relay *relay, RelayFaults faults)
{
    relay->faults = faults;
}

bool relay_change_source_port(Relay *relay)
{
    ENetSocket fresh = open_socket(NULL);
    if (fresh == ENET_SOCKET_NULL)
        return false;
    enet_socket_destroy(relay->server_side);
    relay->server_side = fresh;
    return true;
}
