/* Converts between the system's socket addresses and the 16 bytes that sockets.h describes. Only
 * common/platform includes this header. */
#pragma once

#include <string.h>
#include <uv.h>

#include "common/platform/sockets.h"

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

static inline SocketAddress socket_address_from(const uint8_t ip[IP_BYTES], uint16_t port)
{
    SocketAddress address = {.v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port)}};
    memcpy(&address.v6.sin6_addr, ip, IP_BYTES);
    if (IN6_IS_ADDR_V4MAPPED(&address.v6.sin6_addr)) {
        address = (SocketAddress){.v4 = {.sin_family = AF_INET, .sin_port = htons(port)}};
        memcpy(&address.v4.sin_addr, ip + IP_V4_OFFSET, sizeof address.v4.sin_addr);
    }
    return address;
}

/* Returns the port. */
static inline uint16_t socket_address_split(const struct sockaddr *address, uint8_t ip[IP_BYTES])
{
    if (address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *v6 = (const struct sockaddr_in6 *)address;
        memcpy(ip, &v6->sin6_addr, IP_BYTES);
        return ntohs(v6->sin6_port);
    }
    const struct sockaddr_in *v4 = (const struct sockaddr_in *)address;
    memcpy(ip, (const uint8_t[IP_V4_OFFSET]){[10] = 0xff, [11] = 0xff}, IP_V4_OFFSET);
    memcpy(ip + IP_V4_OFFSET, &v4->sin_addr, sizeof v4->sin_addr);
    return ntohs(v4->sin_port);
}
