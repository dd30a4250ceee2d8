/* Resolves a host name to an IPv4 address without blocking. Each name gets its own thread rather
 * than one from libuv's pool, because a program cannot exit while a slow resolver holds one of
 * those.
 */
#pragma once

#include <stdint.h>

typedef struct Lookup Lookup;

typedef enum { LOOKUP_WAITING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

Lookup *lookup_start(const char *host);

/* Once found, `*host` is in network order. */
LookupState lookup_poll(Lookup *lookup, uint32_t *host);

/* Returns at once, even if the resolver has not. */
void lookup_end(Lookup *lookup);
