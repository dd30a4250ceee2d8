/* A page cannot look up a name. The browser does that by itself, when it opens a WebSocket. */
#include "common/platform/lookup.h"

#include <stdlib.h>

#include "common/base/util.h"

struct Lookup {
    char unused;
};

Lookup *lookup_start(UNUSED const char *host)
{
    return allocate(1, sizeof(Lookup));
}

LookupState lookup_state(UNUSED const Lookup *lookup)
{
    return LOOKUP_FAILED;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool lookup_address(UNUSED const Lookup *lookup, UNUSED int index, UNUSED uint8_t ip[IP_BYTES])
{
    return false;
}

void lookup_end(Lookup *lookup)
{
    free(lookup);
}
