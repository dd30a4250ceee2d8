#include "tests/support/relay.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/base/util.h"
#include "proto/transport/udp_socket.h"

enum { REORDER_DELAY_MS = 50, READS_PER_UPDATE_MAX = 1024, DATAGRAM_BYTES_MAX = 4096 };

/* A datagram on its way. They are kept in order of arrival. */
typedef struct DelayedDatagram {
    struct DelayedDatagram *next;
    double due_s;
    bool to_server;
    size_t size;
    uint8_t bytes[];
} DelayedDatagram;

struct Relay {
    UdpSocket *client_side, *server_side;
    Address client, server;
    RelayFaults faults;
    Rng rng;
    DelayedDatagram *in_flight;
    char address[sizeof "127.0.0.1:65535"];
};

static UdpSocket *open_socket(IpAddress ip)
{
    return udp_socket_open((Address){.ip = ip}, UDP_PORT_EXCLUSIVE);
}

Relay *relay_open(const char *server_host, uint16_t server_port, RelayFaults faults, uint64_t seed)
{
    Relay *relay = allocate(1, sizeof *relay);
    *relay = (Relay){.client_side = open_socket(ip_loopback()),
                     .server_side = open_socket(ip_from_v4(0)),
                     .server.port = server_port,
                     .faults = faults,
                     .rng = {seed}};
    if (!ip_from_text(&relay->server.ip, server_host) || !relay->server_side ||
        !relay->client_side) {
        relay_close(relay);
        return NULL;
    }
    snprintf(relay->address, sizeof relay->address, "127.0.0.1:%d",
             udp_socket_address(relay->client_side).port);
    return relay;
}

void relay_close(Relay *relay)
{
    if (!relay)
        return;
    for (DelayedDatagram *datagram; (datagram = relay->in_flight); free(datagram))
        relay->in_flight = datagram->next;
    udp_socket_close(relay->client_side);
    udp_socket_close(relay->server_side);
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

static void delay(Relay *relay, bool to_server, const uint8_t *bytes, size_t size, double now_s)
{
    const RelayFaults *faults = &relay->faults;
    double delay_ms = faults->round_trip_ms / 2 + faults->jitter_ms * rng_real(&relay->rng, -1, 1);
    if (happens(relay, faults->reorder_percent))
        delay_ms += REORDER_DELAY_MS;
    DelayedDatagram *datagram = allocate(1, sizeof *datagram + size);
    datagram->due_s = now_s + fmax(delay_ms, 0) / 1000;
    datagram->to_server = to_server;
    datagram->size = size;
    memcpy(datagram->bytes, bytes, size);

    DelayedDatagram **place = &relay->in_flight;
    while (*place && (*place)->due_s <= datagram->due_s)
        place = &(*place)->next;
    datagram->next = *place;
    *place = datagram;
}

static void collect(Relay *relay, bool to_server, double now_s)
{
    const RelayFaults *faults = &relay->faults;
    UdpSocket *socket = to_server ? relay->client_side : relay->server_side;
    uint8_t bytes[DATAGRAM_BYTES_MAX];
    for (int i = 0; i < READS_PER_UPDATE_MAX; i++) {
        Address from;
        size_t size;
        if (udp_socket_receive(socket, &from, bytes, sizeof bytes, &size) != UDP_RECEIVED)
            return;
        if (to_server)
            relay->client = from;
        if (faults->blackout || (faults->size_limit && size > faults->size_limit) ||
            happens(relay, faults->loss_percent))
            continue;
        delay(relay, to_server, bytes, size, now_s);
        if (happens(relay, faults->duplicate_percent))
            delay(relay, to_server, bytes, size, now_s);
    }
}

void relay_update(Relay *relay, double now_s)
{
    collect(relay, true, now_s);
    collect(relay, false, now_s);
    for (DelayedDatagram *datagram; (datagram = relay->in_flight) && datagram->due_s <= now_s;
         free(datagram)) {
        relay->in_flight = datagram->next;
        udp_socket_send(datagram->to_server ? relay->server_side : relay->client_side,
                        datagram->to_server ? relay->server : relay->client, datagram->bytes,
                        datagram->size);
    }
}

void relay_set_faults(Relay *relay, RelayFaults faults)
{
    relay->faults = faults;
}

bool relay_change_source_port(Relay *relay)
{
    UdpSocket *fresh = open_socket(ip_from_v4(0));
    if (!fresh)
        return false;
    udp_socket_close(relay->server_side);
    relay->server_side = fresh;
    return true;
}
