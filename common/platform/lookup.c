#include "common/platform/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/util.h"
#include "common/platform/socket_address.h"
#include "common/platform/thread.h"

struct Lookup {
    uint8_t addresses[LOOKUP_ADDRESSES_MAX][IP_BYTES]; /* the thread's, until `state` changes */
    int count;
    _Atomic LookupState state;
    atomic_int holders; /* the caller and the thread; the last to let go frees it */
    char name[];
};

void lookup_end(Lookup *lookup)
{
    if (lookup && atomic_fetch_sub(&lookup->holders, 1) == 1)
        free(lookup);
}

/* Blocks. libuv needs a loop even for that, and a loop belongs to one thread. */
static bool resolve(Lookup *lookup)
{
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0)
        return false;
    uv_getaddrinfo_t request;
    struct addrinfo hints = {.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    if (uv_getaddrinfo(&loop, &request, NULL, lookup->name, NULL, &hints) == 0) {
        for (const struct addrinfo *found = request.addrinfo;
             found && lookup->count < LOOKUP_ADDRESSES_MAX; found = found->ai_next)
            socket_address_split(found->ai_addr, lookup->addresses[lookup->count++]);
        uv_freeaddrinfo(request.addrinfo);
    }
    uv_loop_close(&loop);
    return lookup->count > 0;
}

static void run_lookup(void *context)
{
    Lookup *lookup = context;
    lookup->state = resolve(lookup) ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_end(lookup);
}

Lookup *lookup_start(const char *host)
{
    size_t size = strlen(host) + 1;
    Lookup *lookup = allocate(1, sizeof *lookup + size);
    memcpy(lookup->name, host, size);
    lookup->holders = 2;
    SocketAddress digits;
    bool numeric = uv_ip4_addr(host, 0, &digits.v4) == 0 || uv_ip6_addr(host, 0, &digits.v6) == 0;
    if (numeric)
        socket_address_split(&digits.any, lookup->addresses[lookup->count++]);
    Thread *thread = numeric ? NULL : thread_start(run_lookup, lookup, &(Error){0});
    if (thread) {
        thread_detach(thread);
    } else {
        lookup->state = numeric ? LOOKUP_FOUND : LOOKUP_FAILED;
        lookup->holders = 1;
    }
    return lookup;
}

LookupState lookup_state(const Lookup *lookup)
{
    return lookup->state;
}

bool lookup_address(const Lookup *lookup, int index, uint8_t ip[IP_BYTES])
{
    if (lookup->state != LOOKUP_FOUND || index >= lookup->count)
        return false;
    memcpy(ip, lookup->addresses[index], IP_BYTES);
    return true;
}
