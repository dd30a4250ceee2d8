#include "server/cluster/login_claims.h"

#include "server/cluster/node_internal.h"
#include "server/store/sql_commander_store.h"

typedef struct {
    Database *database;
    const NodeRow *self;
    NodeRow nodes[NODES_MAX];
    int node_count;
    const LoginClaim *first;
    Error *error;
} Decision;

static void send_to(const Decision *decision, LoginClaim *claim, const NodeRow *node)
{
    claim->is_ours = node && node->epoch == decision->self->epoch;
    if (node && !claim->is_ours)
        claim->elsewhere = *node;
}

static bool read_commander(Database *database, LoginClaim *claim, Error *error)
{
    LoginLookup *lookup = claim->lookup;
    if (!sql_commander_store_look_up(database, lookup, error))
        return false;
    SystemId stored = lookup->record.commander.system;
    claim->system = lookup->found && stored.galaxy < GALAXY_COUNT ? stored : SYSTEM_LAVE;
    if (lookup->found)
        return true;
    LoadResult namesake = lease_find_namesake(database, &lookup->key, lookup->name, error);
    lookup->name_taken |= namesake == LOAD_FOUND;
    return namesake != LOAD_FAILED;
}

/* A crowd that comes back together is mostly in a few systems, each of which is asked for once. */
static bool claim_system(const Decision *decision, LoginClaim *claim)
{
    for (const LoginClaim *earlier = decision->first; earlier < claim; earlier++)
        if (earlier->took_lease && system_id_equal(earlier->system, claim->system))
            return true;
    const NodeRow *holder = NULL;
    bool ok =
        placement_claim(decision->database, decision->nodes, decision->node_count, decision->self,
                        claim->system, claim->lookup->can_move, &holder, decision->error);
    send_to(decision, claim, holder);
    return ok;
}

static bool decide(const Decision *decision, LoginClaim *claim)
{
    Database *database = decision->database;
    const NodeRow *self = decision->self;
    LoginLookup *lookup = claim->lookup;
    if (self->draining) {
        send_to(decision, claim, placement_choose(decision->nodes, decision->node_count, self));
        return true;
    }
    NodeEpoch holder = 0;
    if (!lookup->spectator &&
        !lease_find_commander(database, &lookup->key, &holder, decision->error))
        return false;
    if (holder && holder != self->epoch) {
        send_to(decision, claim,
                membership_find_open(decision->nodes, decision->node_count, holder));
        return true;
    }
    /* The commander is read only now, when no other node can be changing them. A row that makes no
     * sense fails only its own login. A failure of the database shows again at the commit. */
    claim->is_ours = true;
    claim->is_damaged = !read_commander(database, claim, &lookup->request.error);
    if (claim->is_damaged || holder || lookup->spectator)
        return true;
    if (!claim_system(decision, claim))
        return false;
    claim->took_lease = claim->is_ours;
    return !claim->took_lease ||
           lease_take_commander(database, &lookup->key,
                                lookup->found ? lookup->record.commander.name : lookup->name,
                                self->epoch, decision->error);
}

bool login_claims_decide(Database *database, void *argument, Error *error)
{
    LoginClaims *batch = argument;
    Decision decision = {database, &batch->self, .first = batch->claims, .error = error};
    if (!node_tables_check(database, batch->self.epoch, error))
        return false;
    decision.node_count = node_tables_read(database, decision.nodes, error);
    bool ok = decision.node_count >= 0;
    for (int i = 0; ok && i < batch->count; i++)
        ok = decide(&decision, &batch->claims[i]);
    return ok;
}
