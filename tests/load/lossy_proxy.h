/* A UDP proxy that simulates a bad network between one client and a server on loopback. It runs
 * inside the calling process.
 *
 * Point the client at lossy_proxy_address() and call lossy_proxy_update() often, since datagrams
 * move only then. Every fault applies to each direction separately, and is drawn from the seed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct LossyProxy LossyProxy;

/* All zeros is a perfect link. */
typedef struct {
    double round_trip_ms;
    double jitter_ms; /* each datagram's delay varies by up to this much either way */
    double loss_percent;
    double duplicate_percent;
    double reorder_percent; /* held back by a further 50 ms */
    size_t size_limit;      /* larger datagrams vanish; 0 for no limit */
    bool blackout;
} ProxyFaults;

static inline bool proxy_faults_are_none(const ProxyFaults *faults)
{
    return faults->round_trip_ms == 0 && faults->jitter_ms == 0 && faults->loss_percent == 0;
}

/* `server_host` is an IPv4 address. NULL if it is not, or if there are no sockets left. */
LossyProxy *lossy_proxy_open(const char *server_host, uint16_t server_port, ProxyFaults faults,
                             uint64_t seed);
void lossy_proxy_close(LossyProxy *proxy);

/* "127.0.0.1:PORT" */
const char *lossy_proxy_address(const LossyProxy *proxy);

void lossy_proxy_update(LossyProxy *proxy, double now_s);
void lossy_proxy_set_faults(LossyProxy *proxy, ProxyFaults faults);

/* From now on the server sees the client at another port, as when a NAT forgets its mapping. */
bool lossy_proxy_change_source_port(LossyProxy *proxy);
