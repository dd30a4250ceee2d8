/* A login at a node. One transaction decides which node the commander belongs on and, if it is this
 * one, takes the lease and reads them. Such transactions take turns across all nodes, so a glance
 * that only reads first turns away whoever plainly belongs elsewhere. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/cluster/node_internal.h"
#include "server/store/sql_commander_store.h"

struct PendingLogin {
    StoreRequest request;
    PendingLogin *next;
    LoginLookup *lookup;
    NodeRow self;

    bool is_ours, holds_system, took_lease;
    bool is_damaged; /* it was reading the commander that failed */
    SystemId system;
    char address[NODE_ADDRESS_SIZE]; /* if it is not ours; empty if they must wait */
};

static void send_to(PendingLogin *login, const NodeRow *holder)
{
    login->is_ours = holder && holder->epoch == login->self.epoch;
    /* An earlier run of this node may hold leases under the same address. */
    if (holder && strcmp(holder->address, login->self.address) != 0)
        strcpy(login->address, holder->address);
}

static void send_to_holder(PendingLogin *login, const NodeRow *nodes, int count, NodeEpoch holder)
{
    const NodeRow *node = membership_find(nodes, count, holder);
    send_to(login, node && !node->draining ? node : NULL);
}

static bool read_commander(Database *database, PendingLogin *login, Error *error)
{
    LoginLookup *lookup = login->lookup;
    if (!sql_commander_store_look_up(database, lookup, error))
        return false;
    SystemId stored = lookup->record.commander.system;
    login->system = lookup->found && stored.galaxy < GALAXY_COUNT ? stored : SYSTEM_LAVE;
    if (lookup->found)
        return true;
    LoadResult namesake = lease_find_namesake(database, &lookup->key, lookup->name, error);
    lookup->name_taken |= namesake == LOAD_FOUND;
    return namesake != LOAD_FAILED;
}

static bool claim_commander(Database *database, PendingLogin *login, const NodeRow *nodes,
                            int count, Error *error)
{
    const LoginLookup *lookup = login->lookup;
    const NodeRow *holder = NULL;
    if (!placement_claim(database, nodes, count, &login->self, login->system, &holder, error))
        return false;
    send_to(login, holder);
    login->holds_system = login->took_lease = login->is_ours;
    return !login->is_ours ||
           lease_take_commander(database, &lookup->key,
                                lookup->found ? lookup->record.commander.name : lookup->name,
                                login->self.epoch, error);
}

static bool glance(Database *database, void *argument, Error *error)
{
    PendingLogin *login = argument;
    NodeRow nodes[NODES_MAX];
    NodeEpoch holder = 0;
    int count = node_tables_read(database, nodes, error);
    if (count < 0 || !lease_find_commander(database, &login->lookup->key, &holder, error) ||
        (!holder && !(read_commander(database, login, error) &&
                      lease_find_system(database, login->system, &holder, error))))
        return false;
    login->is_ours = !holder || holder == login->self.epoch;
    if (!login->is_ours)
        send_to_holder(login, nodes, count, holder);
    return true;
}

static bool decide(Database *database, void *argument, Error *error)
{
    PendingLogin *login = argument;
    LoginLookup *lookup = login->lookup;
    NodeRow nodes[NODES_MAX];
    NodeEpoch holder = 0;
    int count = -1;
    if (!node_tables_check(database, login->self.epoch, error) ||
        (count = node_tables_read(database, nodes, error)) < 0 ||
        !(lookup->spectator || lease_find_commander(database, &lookup->key, &holder, error)))
        return false;
    if (login->self.draining) {
        send_to(login, placement_choose(nodes, count, &login->self));
        return true;
    }
    if (holder && holder != login->self.epoch) {
        send_to_holder(login, nodes, count, holder);
        return true;
    }
    /* The commander is read only now, when no other node can be changing them. */
    login->is_ours = true;
    login->is_damaged = !read_commander(database, login, error);
    return !login->is_damaged &&
           (holder || lookup->spectator || claim_commander(database, login, nodes, count, error));
}

static void on_decided(StoreRequest *request)
{
    PendingLogin *login = (PendingLogin *)request;
    LoginLookup *lookup = login->lookup;
    Node *node = request->owner;
    PendingLogin **link = &node->logins;
    while (*link != login)
        link = &(*link)->next;
    *link = login->next;

    if (request->in_doubt && login->self.epoch == node->self.epoch && !node->stopping)
        membership_lapse(node, "the outcome of a commit is unknown");
    node_check_lease(node);
    bool has_lease = node->self.epoch && login->self.epoch == node->self.epoch;
    /* Somebody whose ship is still here can come back to it while the database is away. */
    bool is_here = has_lease && !lookup->spectator && !node->self.draining &&
                   career_find_key(node_universe(node), &lookup->key);
    bool is_ours = has_lease && (request->ok ? login->is_ours : is_here || login->is_damaged);
    if (is_ours && request->ok && login->holds_system)
        placement_note_held(node, login->system);
    if (is_ours && request->ok && login->took_lease)
        placement_add_leaver(node, &lookup->key); /* in case they are refused, or have gone */

    lookup->is_elsewhere = !is_ours;
    strcpy(lookup->node_address, request->ok ? login->address : "");
    lookup->request.ok = request->ok;
    lookup->request.error = request->error;
    free(login);
    lookup->request.on_done(&lookup->request);
}

/* The decision queues behind this node's saves, so it reads all that they hold. */
static void on_glanced(StoreRequest *request)
{
    PendingLogin *login = (PendingLogin *)request;
    const Node *node = request->owner;
    if (request->ok && !login->is_ours && !login->lookup->spectator) {
        on_decided(request);
        return;
    }
    login->address[0] = '\0';
    login->is_ours = false;
    login->self = node->self;
    request->on_done = on_decided;
    store_submit(node->options.store, ACCESS_WRITE, decide, request);
}

void logins_look_up(void *context, LoginLookup *lookup)
{
    Node *node = context;
    PendingLogin *login = allocate(1, sizeof *login);
    *login = (PendingLogin){.request = {.on_done = on_glanced, .owner = node},
                            .next = node->logins,
                            .lookup = lookup,
                            .self = node->self};
    node->logins = login;
    store_submit(node->options.store, ACCESS_READ, glance, &login->request);
}

bool logins_pending_for(const Node *node, const PublicKey *key)
{
    for (const PendingLogin *login = node->logins; login; login = login->next)
        if (public_key_equal(&login->lookup->key, key))
            return true;
    return false;
}
