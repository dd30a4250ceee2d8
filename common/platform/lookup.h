/* Resolves a host name to its addresses without blocking. Each name gets its own thread rather than
 * one from libuv's pool, because a program cannot exit while a slow resolver holds one of those. */
#pragma once

#include "common/platform/sockets.h"

enum { LOOKUP_ADDRESSES_MAX = 8 };

typedef struct Lookup Lookup;

typedef enum { LOOKUP_WAITING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

/* An IPv4 or IPv6 address in digits is found at once. */
Lookup *lookup_start(const char *host);

LookupState lookup_state(const Lookup *lookup);

/* The addresses count from 0, in the order that the system prefers. Returns false past the last,
 * or if none has been found. */
bool lookup_address(const Lookup *lookup, int index, uint8_t ip[IP_BYTES]);

/* Returns at once, even if the resolver has not. Accepts NULL. */
void lookup_end(Lookup *lookup);
