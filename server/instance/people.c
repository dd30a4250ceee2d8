#include "server/instance/people.h"

#include <math.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/core/mode.h"
#include "server/instance/pace.h"
#include "server/world/privacy.h"

enum {
    TURN_TICKS = TICKS_PER_SECOND / 4,
    REPEAT_TURNS = 80, /* so each client is repeated every 20 s */
    REMEMBERED_TICKS = 5 * REPEAT_TURNS * TURN_TICKS / 2,
    BETWEEN_NODES_TICKS = 10 * TICKS_PER_SECOND,
};

struct RemoteClient {
    ClientSummary summary;
    NodeEpoch node;
    PilotId id; /* means something only on this node */
    uint64_t joined_ns;
    Tick expires;
};

static int64_t ms_since(uint64_t then_ns)
{
    return (int64_t)((monotonic_ns() - then_ns) / NS_PER_MS);
}

ClientSummary people_summarise(const Client *client)
{
    const Player *player = client->player;
    ClientSummary summary = {
        .key = client->login.key,
        .spectator = client->login.spectate,
        .ip = peer_address(client->peer).ip,
        .scrambled = !privacy_is_public(player->pilot),
        .wing = player->wing,
        .muted = player->muted,
        .ballot = client->ballot,
        .ping_ms = (uint32_t)peer_round_trip_ms(client->peer),
        .snapshot_rate = (uint32_t)lround(throttle_rate(&player->throttle, player->game->tick)),
        .connected_ms = ms_since(client->joined_ns),
    };
    memcpy(summary.name, client->login.name, NAME_SIZE);
    return summary;
}

bool people_next(const Clients *clients, PeopleCursor *at)
{
    if (at->next_remote == 0)
        at->client = at->client ? client_next(at->client) : clients_first(clients);
    if (at->client) {
        at->summary = people_summarise(at->client);
        at->id = at->client->player_id;
        return true;
    }
    if (at->next_remote == clients->remote.count)
        return false;
    const RemoteClient *remote = &clients->remote.items[at->next_remote++];
    at->summary = remote->summary;
    at->summary.connected_ms = ms_since(remote->joined_ns);
    at->id = remote->id;
    return true;
}

/* The other nodes' clients, in order of key. One key may both fly and watch. */

static int compare(const ClientSummary *a, const ClientSummary *b)
{
    int order = memcmp(&a->key, &b->key, sizeof a->key);
    return order ? order : a->spectator - b->spectator;
}

/* Where they are, or where they would go. */
static int place_of(const RemoteClients *remote, const ClientSummary *wanted)
{
    int low = 0;
    for (int high = remote->count; low < high;) {
        int middle = (low + high) / 2;
        if (compare(&remote->items[middle].summary, wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static RemoteClient *find(const RemoteClients *remote, const ClientSummary *wanted)
{
    int place = place_of(remote, wanted);
    bool found = place < remote->count && compare(&remote->items[place].summary, wanted) == 0;
    return found ? &remote->items[place] : NULL;
}

static RemoteClient *insert(Clients *clients, const ClientSummary *summary)
{
    RemoteClients *remote = &clients->remote;
    int place = place_of(remote, summary);
    remote->items =
        array_reserve(remote->items, remote->count, &remote->capacity, sizeof(RemoteClient));
    RemoteClient *gap = &remote->items[place];
    memmove(gap + 1, gap, (size_t)(remote->count++ - place) * sizeof *gap);
    *gap = (RemoteClient){*summary, .id = game_new_id(clients->game)};
    return gap;
}

static void forget(RemoteClients *remote, RemoteClient *gone)
{
    memmove(gone, gone + 1, (size_t)(remote->items + --remote->count - gone) * sizeof *gone);
}

static bool is_here(const Clients *clients, const ClientSummary *summary)
{
    for (const Client *client = clients_first(clients); client; client = client_next(client))
        if (client->login.spectate == summary->spectator &&
            public_key_equal(&client->login.key, &summary->key))
            return true;
    return false;
}

void people_receive(Clients *clients, const NodeMessage *message)
{
    const ClientSummary *summary = &message->client;
    RemoteClient *known = find(&clients->remote, summary);
    Tick now = clients->game->tick;
    /* The last word from the node that somebody has left may come after they have arrived. */
    if (message->whereabouts != CLIENT_HERE) {
        if (known && known->node == message->sender && message->whereabouts == CLIENT_GONE)
            forget(&clients->remote, known);
        else if (known && known->node == message->sender)
            known->expires = now + BETWEEN_NODES_TICKS;
        return;
    }
    if (!known && is_here(clients, summary))
        return;
    if (!known) {
        Who key = who_of_key(&summary->key);
        visitors_remove(&clients->knocks, &key);
        known = insert(clients, summary);
    }
    *known = (RemoteClient){*summary, message->sender, known->id,
                            monotonic_ns() - (uint64_t)summary->connected_ms * NS_PER_MS,
                            now + REMEMBERED_TICKS};
}

/* This node's own */

static void tell(const Client *client, ClientWhereabouts whereabouts)
{
    node_tell(client->clients->node,
              &(NodeMessage){NODE_CLIENT, .client = client->announced, .whereabouts = whereabouts});
}

static void announce(Client *client)
{
    client->announced = people_summarise(client);
    tell(client, CLIENT_HERE);
}

bool people_add(Client *client)
{
    Clients *clients = client->clients;
    if (!node_is_member(clients->node))
        return false;
    ClientSummary summary = people_summarise(client);
    RemoteClient *known = find(&clients->remote, &summary);
    bool handed_over = known != NULL;
    if (known) {
        client->joined_ns = known->joined_ns;
        client->ballot = known->summary.ballot;
        forget(&clients->remote, known);
    }
    announce(client);
    return handed_over;
}

void people_remove(const Client *client, bool handed_over)
{
    Clients *clients = client->clients;
    if (!node_is_member(clients->node))
        return;
    tell(client, handed_over ? CLIENT_MOVING : CLIENT_GONE);
    if (!handed_over)
        return;
    RemoteClient *moving = insert(clients, &client->announced);
    moving->node = node_epoch(clients->node);
    moving->joined_ns = client->joined_ns;
    moving->expires = clients->game->tick + BETWEEN_NODES_TICKS;
}

static bool has_changed(const Client *client)
{
    const ClientSummary *told = &client->announced;
    const Player *player = client->player;
    return told->scrambled == privacy_is_public(player->pilot) || told->wing != player->wing ||
           told->muted != player->muted || told->ballot.vote != client->ballot.vote ||
           told->ballot.yes != client->ballot.yes;
}

void people_update(Clients *clients)
{
    RemoteClients *remote = &clients->remote;
    Tick now = clients->game->tick;
    if (!node_epoch(clients->node) || now < remote->next_turn)
        return;
    remote->next_turn = now + TURN_TICKS;
    remote->turns++;
    bool repeat_all = remote->repeats != node_repeats(clients->node);
    remote->repeats = node_repeats(clients->node);
    for (Client *client = clients_first(clients); client; client = client_next(client))
        if (repeat_all || has_changed(client) ||
            (client->player_id + remote->turns) % REPEAT_TURNS == 0)
            announce(client);
    int kept = 0;
    for (int i = 0; i < remote->count; i++) {
        const RemoteClient *client = &remote->items[i];
        if (now > client->expires || !node_is_alive(clients->node, client->node))
            continue;
        if (kept++ != i)
            remote->items[kept - 1] = *client;
    }
    remote->count = kept;
}
