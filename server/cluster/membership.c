/* A node's own lease: taking it, renewing it, and what happens when it runs out. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/cluster/node_internal.h"
#include "server/modes/universe/save_queue.h"

static const double RENEWAL_GAP_S = 0.5;
/* After an outage, the first node back gives the others this long, or it would get every system. */
static const double REOPENING_DELAY_S = 1;
/* The node stops before the database would let another take over, whatever their clocks' rates. */
static const double TRUSTED_PART_OF_LEASE = 0.9;

typedef struct {
    StoreRequest request;
    NodeRow self;
    NodeEpoch lapsed;
    double began_s;
    bool expired;
    NodeRow nodes[NODES_MAX];
    int node_count;
} Renewal;

const NodeRow *membership_find(const NodeRow *nodes, int count, NodeEpoch epoch)
{
    for (int i = 0; i < count; i++)
        if (nodes[i].epoch == epoch)
            return node_is_silent(&nodes[i]) ? NULL : &nodes[i];
    return NULL;
}

const NodeRow *membership_find_open(const NodeRow *nodes, int count, NodeEpoch epoch)
{
    const NodeRow *node = membership_find(nodes, count, epoch);
    return node && !node->draining ? node : NULL;
}

bool membership_lists(const Node *node, NodeEpoch epoch)
{
    for (int i = 0; i < node->node_count; i++)
        if (node->nodes[i].epoch == epoch)
            return true;
    return false;
}

static bool renew(Database *database, void *argument, Error *error)
{
    Renewal *renewal = argument;
    LoadResult result = node_tables_renew(database, &renewal->self, error);
    renewal->expired = result == LOAD_ABSENT;
    if (result == LOAD_FAILED || !node_tables_reap(database, error))
        return false;
    renewal->node_count = node_tables_read(database, renewal->nodes, error);
    return renewal->node_count >= 0;
}

static bool join(Database *database, void *argument, Error *error)
{
    Renewal *renewal = argument;
    return node_tables_leave(database, renewal->lapsed, error) &&
           node_tables_reap(database, error) && node_tables_join(database, &renewal->self, error) &&
           renew(database, renewal, error);
}

/* Clients are told of this node and the next few after it. */
static void tell_clients(Node *node)
{
    Message message = {.type = MSG_NODES};
    int own = 0;
    while (own < node->node_count && node->nodes[own].epoch != node->self.epoch)
        own++;
    for (int i = 0; i < node->node_count && message.nodes.count < NODES_LISTED_MAX; i++) {
        const NodeRow *listed = &node->nodes[(own + i) % node->node_count];
        if (!node_is_silent(listed))
            strcpy(message.nodes.addresses[message.nodes.count++], listed->address);
    }
    if (memcmp(message.nodes.addresses, node->others.nodes.nodes.addresses,
               sizeof message.nodes.addresses) == 0)
        return;
    node->others.nodes = message;
    for (int i = 0; i < node->game->player_count; i++)
        player_send_now(node->game->players[i], &message);
}

static void take_list(Node *node, const Renewal *renewal)
{
    memcpy(node->nodes, renewal->nodes, sizeof node->nodes);
    node->node_count = renewal->node_count;
    node->others.places = node->others.spare_places = 0;
    for (const NodeRow *other = node->nodes; other < node->nodes + node->node_count; other++) {
        if (other->epoch == node->self.epoch)
            continue;
        node->others.places += other->max_pilots;
        node->others.spare_places += other->max_pilots - other->pilots;
        bool is_twin =
            other->epoch > node->self.epoch && strcmp(other->address, node->self.address) == 0;
        if (is_twin && !node->warned_of_twin)
            log_warning("another node also goes by %s: give each its own cluster.address",
                        other->address);
        node->warned_of_twin |= is_twin;
    }
    node->drain_is_known = renewal->self.draining;
    node->valid_until_s = renewal->began_s + TRUSTED_PART_OF_LEASE * node->self.lease_ms / 1000;
    tell_clients(node);
}

static void on_renewed(StoreRequest *request)
{
    Renewal *renewal = (Renewal *)request;
    Node *node = request->owner;
    node->renewing = false;
    if (renewal->self.epoch == node->self.epoch && !node->stopping) {
        if (renewal->expired)
            membership_lapse(node, "the database says so");
        else if (request->ok)
            take_list(node, renewal);
    }
    free(renewal);
}

static void take_epoch(Node *node, const Renewal *joining)
{
    node->self.epoch = joining->self.epoch;
    take_list(node, joining);
    node->repeat_presence = node->refresh_due = true;
    node_tell(node, &(NodeMessage){.kind = NODE_HELLO});
    log_info("this is node %lld of the universe, at %s, beside %d more",
             (long long)node->self.epoch, node->self.address, node->node_count - 1);
}

static void on_joined(StoreRequest *request)
{
    Node *node = request->owner;
    node->renewing = false;
    node->opens_at_s = monotonic_s() + REOPENING_DELAY_S;
    if (request->ok && node->stopping)
        node->lapsed = ((Renewal *)request)->self.epoch;
    else if (request->ok)
        take_epoch(node, (Renewal *)request);
    free(request);
}

static Renewal *begin_renewal(Node *node, void (*on_done)(StoreRequest *request))
{
    node->self.pilots = game_stats(node->game).pilots;
    node->self.max_pilots = node->options.settings->server.max_pilots;
    node->self.systems = 0;
    for (int galaxy = 0; galaxy < GALAXY_COUNT; galaxy++)
        for (int index = 0; index < GALAXY_SYSTEMS; index++)
            node->self.systems += node->others.holds[galaxy][index];
    Renewal *renewal = allocate(1, sizeof *renewal);
    renewal->request = (StoreRequest){.on_done = on_done, .owner = node};
    renewal->self = node->self;
    renewal->lapsed = node->lapsed;
    renewal->began_s = monotonic_s();
    return renewal;
}

bool membership_join_now(Node *node, Error *error)
{
    Renewal *joining = begin_renewal(node, NULL);
    bool joined = store_transact(node->options.store, ACCESS_WRITE, join, joining, error);
    if (joined)
        take_epoch(node, joining);
    free(joining);
    return joined;
}

void membership_lapse(Node *node, const char *why)
{
    if (!node->self.epoch)
        return;
    log_warning(
        "this node's lease is over, because %s. Its pilots will resume from their last save", why);
    node->lapsed = node->self.epoch;
    node->self.epoch = 0;
    while (node->game->player_count > 0)
        placement_send_on(node, node->game->players[node->game->player_count - 1], NULL);
    save_queue_abandon(node_universe(node));
    memset(node->others.holds, 0, sizeof node->others.holds);
    node->leaver_count = 0;
}

/* A node comes back only once nothing from its last epoch is left in memory. */
void membership_update(Node *node)
{
    if (!node->self.epoch)
        save_queue_abandon(node_universe(node));
    double now_s = monotonic_s();
    if (node->renewing || now_s < node->next_renewal_s ||
        (!node->self.epoch && !game_at_rest(node->game)))
        return;
    node->renewing = true;
    node->next_renewal_s = now_s + RENEWAL_GAP_S;
    if (node->self.epoch)
        store_submit(node->options.store, ACCESS_SIGNAL, renew,
                     &begin_renewal(node, on_renewed)->request);
    else
        store_submit(node->options.store, ACCESS_WRITE, join,
                     &begin_renewal(node, on_joined)->request);
}
