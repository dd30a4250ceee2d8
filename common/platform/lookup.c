#include "common/platform/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/util.h"
#include "common/platform/thread.h"

struct Lookup {
    uint32_t host; /* belongs to the thread until `state` changes */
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
static bool resolve(const char *name, uint32_t *host)
{
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0)
        return false;
    uv_getaddrinfo_t request;
    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    bool found = uv_getaddrinfo(&loop, &request, NULL, name, NULL, &hints) == 0;
    if (found) {
        *host = ((const struct sockaddr_in *)request.addrinfo->ai_addr)->sin_addr.s_addr;
        uv_freeaddrinfo(request.addrinfo);
    }
    uv_loop_close(&loop);
    return found;
}

static void run_lookup(void *context)
{
    Lookup *lookup = context;
    lookup->state = resolve(lookup->name, &lookup->host) ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_end(lookup);
}

Lookup *lookup_start(const char *host)
{
    size_t size = strlen(host) + 1;
    Lookup *lookup = allocate(1, sizeof *lookup + size);
    memcpy(lookup->name, host, size);
    lookup->holders = 2;
    bool numeric = uv_inet_pton(AF_INET, host, &lookup->host) == 0;
    Thread *thread = numeric ? NULL : thread_start(run_lookup, lookup, &(Error){0});
    if (thread) {
        thread_detach(thread);
    } else {
        lookup->state = numeric ? LOOKUP_FOUND : LOOKUP_FAILED;
        lookup->holders = 1;
    }
    return lookup;
}

LookupState lookup_poll(Lookup *lookup, uint32_t *host)
{
    LookupState state = lookup->state;
    if (state == LOOKUP_FOUND)
        *host = lookup->host;
    return state;
}
