/* This machine's addresses. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t host, broadcast; /* in network order */
    bool loopback;
} Interface;

/* The IPv4 ones. Returns how many there are, in an array that the caller frees; 0 if they cannot be
 * listed. */
int interfaces_list(Interface **list);

/* Writes the first IPv6 address that other machines can use: neither loopback nor link-local.
 * Returns false if there is none. */
bool interfaces_find_ipv6(uint8_t address[16]);
