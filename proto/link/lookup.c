#include "proto/link/lookup.h"

#include <enet/enet.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "proto/link/server_address.h"

struct Lookup {
    char name[HOST_NAME_SIZE];
    ENetAddress found; /* the thread's, until `state` changes */
    _Atomic LookupState state;
    atomic_int holders; /* of the caller and the thread; the last one frees it */
};

void lookup_end(Lookup *lookup)
{
    if (lookup && atomic_fetch_sub(&lookup->holders, 1) == 1)
        free(lookup);
}

static void *resolve(void *context)
{
    Lookup *lookup = context;
    bool found = enet_address_set_host(&lookup->found, lookup->name) == 0;
    lookup->state = found ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_end(lookup);
    return NULL;
}

Lookup *lookup_start(const char *host)
{
    Lookup *lookup = allocate(1, sizeof *lookup);
    snprintf(lookup->name, sizeof lookup->name, "%s", host);
    lookup->holders = 2;
    pthread_t thread;
    bool numeric = enet_address_set_host_ip(&lookup->found, host) == 0;
    if (!numeric && pthread_create(&thread, NULL, resolve, lookup) == 0) {
        pthread_detach(thread);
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
        *host = lookup->found.host;
    return state;
}
