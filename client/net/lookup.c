#include "client/net/lookup.h"

#include <stdbool.h>
#include <stdlib.h>
#include <uv.h>

#include "common/util.h"

struct Lookup {
    uv_getaddrinfo_t request;
    LookupState state;
    uint32_t host;
    bool abandoned; /* libuv still holds it, so the answer frees it */
};

static void on_answer(uv_getaddrinfo_t *request, int status, struct addrinfo *found)
{
    Lookup *lookup = request->data;
    lookup->state = status == 0 ? LOOKUP_FOUND : LOOKUP_FAILED;
    if (status == 0)
        lookup->host = ((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr;
    uv_freeaddrinfo(found);
    if (lookup->abandoned)
        free(lookup);
}

Lookup *lookup_start(const char *host)
{
    Lookup *lookup = allocate(1, sizeof *lookup);
    lookup->request.data = lookup;
    const struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    if (uv_inet_pton(AF_INET, host, &lookup->host) == 0)
        lookup->state = LOOKUP_FOUND;
    else if (uv_getaddrinfo(uv_default_loop(), &lookup->request, on_answer, host, NULL, &hints))
        lookup->state = LOOKUP_FAILED;
    return lookup;
}

LookupState lookup_poll(Lookup *lookup, uint32_t *host)
{
    if (lookup->state == LOOKUP_WAITING)
        uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    *host = lookup->host;
    return lookup->state;
}

void lookup_end(Lookup *lookup)
{
    if (lookup && lookup->state == LOOKUP_WAITING)
        lookup->abandoned = true;
    else
        free(lookup);
}
