/* A bad network between one client and a server on loopback, inside the calling process.
 *
 * Point the client at relay_address and call relay_update often: datagrams move only then. Every
 * fault applies to each direction separately, and is drawn from the seed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Relay Relay;

/* All zeros is a perfect link. */
typedef struct {
    double round_trip_ms;
    double jitter_ms; /* each datagram's delay varies by up to this much either way */
    double loss_percent;
    double duplicate_percent;
    double reorder_percent; /* held back by a further 50 ms */
    size_t size_limit;      /* larger datagrams vanish; 0 for no limit */
    bool blackout;
} RelayFaults;

/* `server_host` is an IPv4 address. NULL if it is not, or if there are no sockets left. */
Relay *relay_open(const char *server_host, uint16_t server_port, RelayFaults faults, uint64_t seed);
void relay_close(Relay *relay);

/* "127.0.0.1:PORT" */
const char *relay_address(const Relay *relay);

void relay_update(Relay *relay, double now_s);
void relay_set_faults(Relay *relay, RelayFaults faults);

/* From now on the server sees the client at another port, as when a NAT forgets its mapping. */
bool relay_change_source_port(Relay *relay);
