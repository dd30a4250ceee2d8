/* This machine's IPv4 addresses. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t host, broadcast; /* in network order */
    bool loopback;
} Interface;

/* Returns how many there are, in an array that the caller frees; 0 if they cannot be listed. */
int interfaces_list(Interface **list);
