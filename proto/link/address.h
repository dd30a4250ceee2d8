/* An IPv4 or IPv6 address, and a port. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/platform/sockets.h"

enum {
    IP_TEXT_SIZE = sizeof "ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255",
    ENDPOINT_TEXT_SIZE = IP_TEXT_SIZE + sizeof "[]:65535" - 1,
};

/* An IPv4 address is held in its IPv6-mapped form, ::ffff:192.0.2.1, so that each address has one
 * representation. All zeros means "any address" to a socket. */
typedef struct {
    uint8_t bytes[IP_BYTES];
} IpAddress;

typedef struct {
    IpAddress ip;
    uint16_t port;
} Address;

/* An IPv4 address as a number is in network order. `ip_to_v4` gives 0 for an IPv6 address. */
IpAddress ip_from_v4(uint32_t v4);
uint32_t ip_to_v4(IpAddress ip);
bool ip_is_v4(IpAddress ip);

/* 127.0.0.1 */
IpAddress ip_loopback(void);
bool ip_is_loopback(IpAddress ip);

bool ip_equal(IpAddress a, IpAddress b);

/* What limits treat as one subscriber: a whole IPv4 address, or the /64 of an IPv6 address. */
IpAddress ip_subscriber(IpAddress ip);

/* Takes "192.0.2.1" or "2001:db8::1". It looks up no names. */
bool ip_from_text(IpAddress *ip, const char *text);

/* Returns `text`. */
char *ip_to_text(IpAddress ip, char text[IP_TEXT_SIZE]);

/* "192.0.2.1:19840" or "[2001:db8::1]:19840". Returns `text`. */
char *address_with_port(Address address, char text[ENDPOINT_TEXT_SIZE]);

/* Orders by IP address and then by port. */
int address_compare(Address a, Address b);

bool address_equal(Address a, Address b);
