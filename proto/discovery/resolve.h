/* A host name's lookup, as an Address. */
#pragma once

#include "common/platform/lookup.h"
#include "proto/link/address.h"

/* Sets `*address` only once the name has been found. */
static inline LookupState resolve_poll(Lookup *lookup, uint16_t port, Address *address)
{
    uint32_t v4;
    LookupState state = lookup_poll(lookup, &v4);
    if (state == LOOKUP_FOUND)
        *address = (Address){ip_from_v4(v4), port};
    return state;
}
