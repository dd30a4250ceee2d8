/* The transaction that decides which node each login belongs on and, for those that belong on this
 * one, takes their leases and reads their commanders. It knows nothing of the running node. */
#pragma once

#include "server/core/commander_store.h"
#include "server/store/node_tables.h"

/* Other nodes' logins, and this node's saves, wait for the transaction, so it is kept short. */
enum { LOGIN_CLAIMS_MAX = 32 };

typedef struct {
    LoginLookup *lookup;

    /* The answer, which counts only if the transaction is committed. */
    bool is_ours;
    bool took_lease; /* on the commander; this node then holds `system` too */
    bool is_damaged; /* they could not be read, and the lookup's `error` says why */
    SystemId system;
    NodeRow elsewhere; /* if it is not ours; its epoch is 0 if they must wait */
} LoginClaim;

typedef struct {
    StoreRequest request;
    NodeRow self;
    LoginClaim claims[LOGIN_CLAIMS_MAX];
    int count;
} LoginClaims;

/* A DatabaseWork for ACCESS_WRITE, whose argument is the LoginClaims. */
bool login_claims_decide(Database *database, void *argument, Error *error);
