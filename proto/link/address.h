/* One end of a UDP path. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { IP_TEXT_SIZE = 16, ENDPOINT_TEXT_SIZE = IP_TEXT_SIZE + 6 };

typedef struct {
    uint32_t host; /* IPv4, in network order */
    uint16_t port;
} Address;

/* "192.0.2.1", without the port. Returns `text`. */
char *address_to_text(Address address, char text[IP_TEXT_SIZE]);

/* "192.0.2.1:19840". Returns `text`. */
char *address_with_port(Address address, char text[ENDPOINT_TEXT_SIZE]);

bool address_is_loopback(Address address);

/* An order in which one host's ports stand together. */
int address_compare(Address a, Address b);

static inline bool address_equal(Address a, Address b)
{
    return a.host == b.host && a.port == b.port;
}
