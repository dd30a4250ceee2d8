#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/cluster/leased_save.h"
#include "server/cluster/node_internal.h"
#include "server/store/sql_commander_store.h"

_Static_assert((int)NODE_ADDRESS_SIZE == (int)SETTING_TEXT_SIZE, "addresses are copied whole");

static const double ACCESS_CHECK_GAP_S = 60, READING_TIME_S = 10;

/* Messages */

void node_tell(Node *node, const NodeMessage *message)
{
    if (!node)
        return;
    NodeMessage stamped = *message;
    stamped.sender = node->self.epoch;
    bus_send(&node->bus, &stamped);
}

static void tell(void *node, const NodeMessage *message)
{
    node_tell(node, message);
}

/* A match server shares the bans and can edit a commander, but has no other part in the universe.
 */
static void receive(void *context, const NodeMessage *message)
{
    Node *node = context;
    bool is_edit = message->kind == NODE_EVICT || message->kind == NODE_COMMANDER_GIVEN ||
                   message->kind == NODE_COMMANDER_DELETED;
    bool concerns_us =
        message->kind == NODE_ACCESS_CHANGED || (node->game && (message->sender || is_edit));
    if (concerns_us && !node->stopping && !presence_receive(node, message))
        node->options.on_message(node->options.context, message);
}

static void on_reconnected(void *context)
{
    Node *node = context;
    node->repeat_presence = node->refresh_due = true;
    node_tell(node, &(NodeMessage){.kind = NODE_HELLO});
    receive(node, &(NodeMessage){.kind = NODE_ACCESS_CHANGED});
}

/* The store, as the universe sees it */

/* If the outcome is unknown, neither "done" nor "refused" may be said. The pilots are dropped
 * before they can be told anything, and resume from whatever the database has. */
static void on_saved(void *context, SaveBatch *batch)
{
    Node *node = context;
    if (batch->request.in_doubt && node->game && !node->stopping)
        membership_lapse(node, "the outcome of a commit is unknown");
    node->shared_changed |= batch->request.ok && batch->shared.change_count > 0;
    batch->request.on_done(&batch->request);
}

static void save(void *context, SaveBatch *batch)
{
    Node *node = context;
    leased_save(node->options.store, node->self.epoch, batch, on_saved, node);
}

static void read_leaderboard(void *context, LeaderboardQuery *query)
{
    sql_commander_store_read_leaderboard(((Node *)context)->options.store, query);
}

static void poll_store(void *context, bool wait)
{
    store_poll(((Node *)context)->options.store, wait);
}

static void release(void *context, const PublicKey *key, const Presence *last)
{
    Node *node = context;
    if (!node->self.epoch)
        return;
    placement_add_leaver(node, key);
    if (last && last->online)
        node_tell(node, &(NodeMessage){NODE_PRESENCE, .from.key = *key});
}

void node_serve(Node *node, GameServices *services)
{
    services->others = &node->others;
    services->commander_store =
        (CommanderStore){.look_up_login = logins_look_up,
                         .read_leaderboard = read_leaderboard,
                         .save = save,
                         .poll = poll_store,
                         .universe_seed = services->commander_store.universe_seed,
                         .context = node};
}

/* Life */

static bool share_key(Database *database, void *identity, Error *error)
{
    LoadResult result = node_tables_read_key(database, identity, error);
    return result == LOAD_FOUND ||
           (result == LOAD_ABSENT && node_tables_write_key(database, identity, error));
}

Node *node_open(const NodeOptions *options, Identity *identity, Error *error)
{
    bool is_member = options->settings->server.mode == MODE_UNIVERSE;
    if (is_member && !store_transact(options->store, ACCESS_WRITE, share_key, identity, error))
        return NULL;
    Node *node = allocate(1, sizeof *node);
    node->options = *options;
    node->is_member = is_member;
    node->others = (OtherNodes){.tell = tell, .release = release, .context = node};
    node->bus = (Bus){.store = options->store,
                      .receive = receive,
                      .reconnected = on_reconnected,
                      .context = node};
    node->self.lease_ms = options->settings->cluster.lease_seconds * 1000;
    return node;
}

bool node_start(Node *node, Game *game, Gateway *gateway, const char *address, Error *error)
{
    if (!node->is_member)
        return true;
    node->game = game;
    node->gateway = gateway;
    snprintf(node->self.address, sizeof node->self.address, "%s", address);
    return membership_join_now(node, error);
}

bool node_is_member(const Node *node)
{
    return node && node->is_member;
}

void node_check_lease(Node *node)
{
    if (node && node->self.epoch && !node->stopping && monotonic_s() > node->valid_until_s)
        membership_lapse(node, "it could not be renewed in time");
}

static void finish_waiting(Node *node, bool drained)
{
    DrainHandler *handler = node->on_drained;
    node->on_drained = NULL;
    if (handler)
        handler(node->drain_context, drained);
}

void node_update(Node *node)
{
    if (!node || node->stopping)
        return;
    if (node->game) {
        membership_update(node);
        if (node->self.epoch) {
            placement_update(node);
            presence_update(node);
        }
        if (node->is_drained)
            finish_waiting(node, true);
    }
    /* A ban that witchspace-ctl wrote with no server running was announced by nobody. */
    if (monotonic_s() > node->next_access_check_s) {
        node->next_access_check_s = monotonic_s() + ACCESS_CHECK_GAP_S;
        receive(node, &(NodeMessage){.kind = NODE_ACCESS_CHANGED});
    }
    bus_update(&node->bus);
}

void node_stop(Node *node)
{
    if (!node)
        return;
    node->stopping = true;
    finish_waiting(node, false);
}

static bool leave(Database *database, void *argument, Error *error)
{
    const Node *node = argument;
    return node_tables_leave(database, node->self.epoch ? node->self.epoch : node->lapsed, error);
}

void node_close(Node *node)
{
    if (!node)
        return;
    store_poll(node->options.store, true);
    if (node->game) /* if this fails, the leases run out by themselves */
        store_transact(node->options.store, ACCESS_WRITE, leave, node, &(Error){0});
    bus_free(&node->bus);
    free(node->others.pilots);
    free(node->leavers);
    free(node);
}

static void send_now(Node *node, Peer *peer, const Message *message)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    gateway_send(node->gateway, peer, CHANNEL_RELIABLE, bytes,
                 message_encode(message, bytes, sizeof bytes));
}

void node_direct_by_hand(Node *node, Peer *peer, const char *address)
{
    Message line = {.type = MSG_ANNOUNCEMENT};
    snprintf(line.announcement.text, sizeof line.announcement.text,
             "Your commander is safe on another server. Join %.70s, or update Witchspace.",
             address);
    send_now(node, peer, &line);
    gateway_disconnect_after(node->gateway, peer, REFUSAL_VERSION, READING_TIME_S);
}

void node_redirect(Node *node, Peer *peer, Extensions extensions, const LoginLookup *lookup)
{
    if (!(extensions & EXTENSION_CLUSTER)) {
        bool is_named = lookup->node_address[0];
        gateway_finish_login(node->gateway, peer, is_named ? REFUSAL_NONE : REFUSAL_SHUTDOWN);
        if (is_named)
            node_direct_by_hand(node, peer, lookup->node_address);
        return;
    }
    Message order = {.type = MSG_HAND_OVER};
    memcpy(order.hand_over.address, lookup->node_address, NODE_ADDRESS_SIZE);
    gateway_finish_login(node->gateway, peer, REFUSAL_NONE);
    send_now(node, peer, &node->others.nodes);
    send_now(node, peer, &order);
    gateway_disconnect(node->gateway, peer, REFUSAL_HANDED_OVER);
}

const NodeRow *node_list(const Node *node, int *count)
{
    *count = node->node_count;
    return node->nodes;
}

NodeEpoch node_epoch(const Node *node)
{
    return node ? node->self.epoch : 0;
}

bool node_is_alive(const Node *node, NodeEpoch epoch)
{
    /* One that is newer than the whole list has joined since that was read. */
    bool alive = node->node_count == 0 || epoch > node->nodes[node->node_count - 1].epoch;
    for (int i = 0; !alive && i < node->node_count; i++)
        alive = node->nodes[i].epoch == epoch;
    return alive;
}

bool node_speaks_for_all(const Node *node)
{
    return !node_is_member(node) ||
           (node->node_count > 0 && node->nodes[0].epoch == node->self.epoch);
}

uint32_t node_repeats(const Node *node)
{
    return node->repeats;
}

bool node_set_draining(Node *node, bool draining, Error *error)
{
    NodeRow leaving = node->self;
    leaving.draining = true;
    if (draining && !placement_choose(node->nodes, node->node_count, &leaving))
        return error_set(error, "there is no other node to take this one's pilots");
    node->self.draining = draining;
    node->next_renewal_s = 0;
    if (!draining) {
        node->is_drained = false;
        finish_waiting(node, false);
    }
    return true;
}

void node_await_drained(Node *node, DrainHandler *handler, void *context)
{
    finish_waiting(node, false);
    node->on_drained = handler;
    node->drain_context = context;
}
