#include "tests/load/lossy_proxy.h"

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

struct LossyProxy {
    UdpSocket *client_side, *server_side;
    Address client, server;
    ProxyFaults faults;
    Rng rng;
    DelayedDatagram *in_flight;
    char address[sizeof "127.0.0.1:65535"];
};

static UdpSocket *open_socket(IpAddress ip)
{
    return udp_socket_open((Address){.ip = ip}, UDP_PORT_EXCLUSIVE);
}

LossyProxy *lossy_proxy_open(const char *server_host, uint16_t server_port, ProxyFaults faults,
                             uint64_t seed)
{
    LossyProxy *proxy = allocate(1, sizeof *proxy);
    *proxy = (LossyProxy){.client_side = open_socket(ip_loopback()),
                          .server_side = open_socket(ip_from_v4(0)),
                          .server.port = server_port,
                          .faults = faults,
                          .rng = {seed}};
    if (!ip_from_text(&proxy->server.ip, server_host) || !proxy->server_side ||
        !proxy->client_side) {
        lossy_proxy_close(proxy);
        return NULL;
    }
    snprintf(proxy->address, sizeof proxy->address, "127.0.0.1:%d",
             udp_socket_address(proxy->client_side).port);
    return proxy;
}

void lossy_proxy_close(LossyProxy *proxy)
{
    if (!proxy)
        return;
    for (DelayedDatagram *datagram; (datagram = proxy->in_flight); free(datagram))
        proxy->in_flight = datagram->next;
    udp_socket_close(proxy->client_side);
    udp_socket_close(proxy->server_side);
    free(proxy);
}

const char *lossy_proxy_address(const LossyProxy *proxy)
{
    return proxy->address;
}

static bool happens(LossyProxy *proxy, double percent)
{
    return rng_real(&proxy->rng, 0, 100) < percent;
}

static void delay(LossyProxy *proxy, bool to_server, const uint8_t *bytes, size_t size,
                  double now_s)
{
    const ProxyFaults *faults = &proxy->faults;
    double delay_ms = faults->round_trip_ms / 2 + faults->jitter_ms * rng_real(&proxy->rng, -1, 1);
    if (happens(proxy, faults->reorder_percent))
        delay_ms += REORDER_DELAY_MS;
    DelayedDatagram *datagram = allocate(1, sizeof *datagram + size);
    datagram->due_s = now_s + fmax(delay_ms, 0) / 1000;
    datagram->to_server = to_server;
    datagram->size = size;
    memcpy(datagram->bytes, bytes, size);

    DelayedDatagram **place = &proxy->in_flight;
    while (*place && (*place)->due_s <= datagram->due_s)
        place = &(*place)->next;
    datagram->next = *place;
    *place = datagram;
}

static void collect(LossyProxy *proxy, bool to_server, double now_s)
{
    const ProxyFaults *faults = &proxy->faults;
    UdpSocket *socket = to_server ? proxy->client_side : proxy->server_side;
    uint8_t bytes[DATAGRAM_BYTES_MAX];
    for (int i = 0; i < READS_PER_UPDATE_MAX; i++) {
        Address from;
        size_t size;
        if (udp_socket_receive(socket, &from, bytes, sizeof bytes, &size) != UDP_RECEIVED)
            return;
        if (to_server)
            proxy->client = from;
        if (faults->blackout || (faults->size_limit && size > faults->size_limit) ||
            happens(proxy, faults->loss_percent))
            continue;
        delay(proxy, to_server, bytes, size, now_s);
        if (happens(proxy, faults->duplicate_percent))
            delay(proxy, to_server, bytes, size, now_s);
    }
}

void lossy_proxy_update(LossyProxy *proxy, double now_s)
{
    collect(proxy, true, now_s);
    collect(proxy, false, now_s);
    for (DelayedDatagram *datagram; (datagram = proxy->in_flight) && datagram->due_s <= now_s;
         free(datagram)) {
        proxy->in_flight = datagram->next;
        udp_socket_send(datagram->to_server ? proxy->server_side : proxy->client_side,
                        datagram->to_server ? proxy->server : proxy->client, datagram->bytes,
                        datagram->size);
    }
}

void lossy_proxy_set_faults(LossyProxy *proxy, ProxyFaults faults)
{
    proxy->faults = faults;
}

bool lossy_proxy_change_source_port(LossyProxy *proxy)
{
    UdpSocket *fresh = open_socket(ip_from_v4(0));
    if (!fresh)
        return false;
    udp_socket_close(proxy->server_side);
    proxy->server_side = fresh;
    return true;
}
