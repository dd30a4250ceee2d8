/* Finding a host's IPv4 address without waiting for it. Each name gets a thread of its own.
 * libuv's pool will not do: a program cannot exit while a slow resolver holds one of its threads.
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
