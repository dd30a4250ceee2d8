/* A login at a node. Changes to leases take turns across all nodes, so two things keep a crowd from
 * queueing: whoever plainly belongs elsewhere is passed on after a glance that only reads, and all
 * the rest who are waiting share one transaction. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/cluster/login_claims.h"
#include "server/cluster/node_internal.h"

struct PendingLogin {
    StoreRequest request; /* the glance */
    PendingLogin *next;
    LoginLookup *lookup;
    NodeEpoch holder;
    bool awaits_decision;
};

/* `elsewhere` is null if they are ours, or must wait. */
static void answer(Node *node, LoginLookup *lookup, bool is_ours, const NodeRow *elsewhere)
{
    PendingLogin **link = &node->logins;
    while ((*link)->lookup != lookup)
        link = &(*link)->next;
    PendingLogin *login = *link;
    *link = login->next;
    free(login);

    lookup->is_elsewhere = !is_ours;
    /* An earlier run of this node may hold leases under the same address. */
    if (elsewhere && strcmp(elsewhere->address, node->self.address) != 0)
        strcpy(lookup->node_address, elsewhere->address);
    lookup->request.on_done(&lookup->request);
}

static void take_decision(Node *node, const LoginClaims *batch, const LoginClaim *claim)
{
    LoginLookup *lookup = claim->lookup;
    bool has_lease = node->self.epoch && batch->self.epoch == node->self.epoch;
    lookup->request.ok = batch->request.ok && !claim->is_damaged;
    if (!batch->request.ok) {
        /* Somebody whose ship is still here can come back to it while the database is away. */
        bool is_here = has_lease && !lookup->spectator && !node->self.draining &&
                       career_find_key(node_universe(node), &lookup->key);
        lookup->request.error = batch->request.error;
        answer(node, lookup, is_here, NULL);
        return;
    }
    if (has_lease && claim->took_lease) {
        placement_note_held(node, claim->system);
        placement_add_leaver(node, &lookup->key); /* in case they are refused, or have gone */
    }
    answer(node, lookup, has_lease && claim->is_ours,
           claim->elsewhere.epoch ? &claim->elsewhere : NULL);
}

static void decide_waiting(Node *node);

static void on_decided(StoreRequest *request)
{
    LoginClaims *batch = (LoginClaims *)request;
    Node *node = request->owner;
    if (request->in_doubt && batch->self.epoch == node->self.epoch && !node->stopping)
        membership_lapse(node, "the outcome of a commit is unknown");
    node_check_lease(node);
    for (int i = 0; i < batch->count; i++)
        take_decision(node, batch, &batch->claims[i]);
    free(batch);
    node->deciding_logins = false;
    decide_waiting(node);
}

/* The decision queues behind this node's saves, so it reads all that they hold. */
static void decide_waiting(Node *node)
{
    if (node->deciding_logins)
        return;
    LoginClaims *batch = allocate(1, sizeof *batch);
    for (PendingLogin *login = node->logins; login && batch->count < LOGIN_CLAIMS_MAX;
         login = login->next)
        if (login->awaits_decision)
            batch->claims[batch->count++].lookup = login->lookup;
    if (batch->count == 0) {
        free(batch);
        return;
    }
    batch->request = (StoreRequest){.on_done = on_decided, .owner = node};
    batch->self = node->self;
    node->deciding_logins = true;
    store_submit(node->options.store, ACCESS_WRITE, login_claims_decide, &batch->request);
}

static bool glance(Database *database, void *argument, Error *error)
{
    PendingLogin *login = argument;
    return lease_locate_commander(database, &login->lookup->key, &login->holder, error);
}

/* The list of nodes is a moment old, so a holder that it lacks is left to the decision. */
static void on_glanced(StoreRequest *request)
{
    PendingLogin *login = (PendingLogin *)request;
    Node *node = request->owner;
    NodeEpoch holder = request->ok && !login->lookup->spectator ? login->holder : 0;
    if (holder != node->self.epoch && membership_lists(node, holder)) {
        answer(node, login->lookup, false,
               membership_find_open(node->nodes, node->node_count, holder));
        return;
    }
    login->awaits_decision = true;
    decide_waiting(node);
}

void logins_look_up(void *context, LoginLookup *lookup)
{
    Node *node = context;
    PendingLogin **last = &node->logins;
    while (*last)
        last = &(*last)->next;
    PendingLogin *login = *last = allocate(1, sizeof *login);
    *login = (PendingLogin){.request = {.on_done = on_glanced, .owner = node}, .lookup = lookup};
    store_submit(node->options.store, ACCESS_READ, glance, &login->request);
}

bool logins_pending_for(const Node *node, const PublicKey *key)
{
    for (const PendingLogin *login = node->logins; login; login = login->next)
        if (public_key_equal(&login->lookup->key, key))
            return true;
    return false;
}

bool node_takes_logins(const Node *node)
{
    return !node_is_member(node) || (node->self.epoch && monotonic_s() >= node->opens_at_s);
}
