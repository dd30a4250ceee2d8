/* A host name's lookup, as an Address. */
#pragma once

#include "common/platform/lookup.h"
#include "proto/link/address.h"

/* Finds the name's first IPv4 address, since discovery has no IPv6. Sets `*address` only then. */
static inline LookupState resolve_poll(const Lookup *lookup, uint16_t port, Address *address)
{
    if (lookup_state(lookup) == LOOKUP_WAITING)
        return LOOKUP_WAITING;
    IpAddress ip;
    for (int i = 0; lookup_address(lookup, i, ip.bytes); i++) {
        if (ip_is_v4(ip)) {
            *address = (Address){ip, port};
            return LOOKUP_FOUND;
        }
    }
    return LOOKUP_FAILED;
}
