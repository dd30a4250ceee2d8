#include "server/instance/client_access.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/core/mode.h"

StaffRole clients_role_of(const Clients *clients, const Who *key)
{
    if (who_is_listed(key, NULL, clients->settings->owners))
        return STAFF_OWNER;
    const AclEntry *entry = acl_find(&clients->acl, ACL_STAFF, key);
    return entry ? entry->role : STAFF_NONE;
}

/* Staff may share an address with a nuisance, so only their commander's key counts against them. */
static const AclEntry *find_sanction(const Client *client, AclList list)
{
    const Acl *acl = &client->clients->acl;
    const AclEntry *entry = acl_find(acl, list, &client->key);
    if (entry || clients_role_of(client->clients, &client->key) != STAFF_NONE)
        return entry;
    entry = acl_find(acl, list, &client->own_key);
    return entry ? entry : acl_find_address(acl, list, peer_address(client->peer).ip);
}

static bool has_allowed_key(const Clients *clients, const Who *key)
{
    return acl_find(&clients->acl, ACL_ALLOWED, key) ||
           who_is_listed(key, NULL, clients->settings->allow);
}

static bool is_allowed(const Client *client)
{
    const Clients *clients = client->clients;
    IpAddress ip = peer_address(client->peer).ip;
    /* Whoever runs a relay could claim any address for a player. */
    bool believed = peer_via(client->peer) != VIA_RELAY;
    return has_allowed_key(clients, &client->key) || has_allowed_key(clients, &client->own_key) ||
           (believed && (acl_find_address(&clients->acl, ACL_ALLOWED, ip) ||
                         who_is_listed(&client->key, &ip, clients->settings->allow)));
}

/* A name proves nothing, so it must not be possible to try many. */
static const RateLimit KNOCK_RATE = {.per_s = 1.0 / (60 * 60), .burst = 3};

void client_note_knock(const Client *client)
{
    Clients *clients = client->clients;
    visitors_add(&clients->knocks, &client->key, &client->address, client->login.name);
    NodeMessage knock = {NODE_KNOCK,
                         .client = {client->login.key, .ip = peer_address(client->peer).ip}};
    memcpy(knock.client.name, client->login.name, NAME_SIZE);
    node_tell(clients->node, &knock);
    int origin = peer_origin(clients->gateway, client->peer);
    if (origin != 0)
        rate_take(KNOCK_RATE, &clients->knocks_full_at_s[origin], game_time_s(clients->game));
}

static const AclEntry *find_allowed_name(const Client *client)
{
    const Clients *clients = client->clients;
    int origin = peer_origin(clients->gateway, client->peer);
    if (!rate_allows(KNOCK_RATE, clients->knocks_full_at_s[origin], game_time_s(clients->game)))
        return NULL;
    Who name = who_of_name(client->login.name);
    return acl_find(&clients->acl, ACL_ALLOWED, &name);
}

void client_explain_dismissal(const Client *client, const char *reason, int64_t until_s)
{
    if (!(client->login.extensions & EXTENSION_MODERATION))
        return;
    double seconds_left = until_s ? clamp((double)(until_s - unix_time_s()), 1, UINT32_MAX) : 0;
    Message message = {MSG_DISMISSAL, .dismissal.seconds_left = (uint32_t)seconds_left};
    text_make_plain(reason, message.dismissal.reason, sizeof message.dismissal.reason);
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    gateway_send(client->clients->gateway, client->peer, CHANNEL_RELIABLE, bytes,
                 message_encode(&message, bytes, sizeof bytes));
}

void client_explain_ban(const Client *client)
{
    const AclEntry *ban = find_sanction(client, ACL_BANS);
    client_explain_dismissal(client, ban->reason, ban->until_s);
}

Refusal client_check_access(const Client *client)
{
    const Clients *clients = client->clients;
    if (clients->closing)
        return REFUSAL_SHUTDOWN;
    if (find_sanction(client, ACL_BANS))
        return REFUSAL_BANNED;
    if (!server_is_private(clients->settings))
        return REFUSAL_NONE;
    bool welcome = clients_role_of(clients, &client->key) != STAFF_NONE || is_allowed(client) ||
                   (!client->player && find_allowed_name(client));
    return welcome ? REFUSAL_NONE : REFUSAL_NOT_ALLOWED;
}

Refusal client_check_holds(const Client *client)
{
    for (const LoginHold *hold = LIST_ITEM(client->clients->holds.first, LoginHold, node); hold;
         hold = LIST_ITEM(hold->node.next, LoginHold, node))
        if (who_equal(&hold->keys[0], &client->key) || who_equal(&hold->keys[1], &client->key) ||
            name_equal(hold->name, client->login.name))
            return REFUSAL_COMMANDER_EDITED;
    return REFUSAL_NONE;
}

typedef struct {
    StoreRequest request;
    AclEntry name, key;
} Claim;

static bool save_claim(Database *database, void *argument, Error *error)
{
    const Claim *claim = argument;
    return acl_table_delete(database, &claim->name, error) &&
           acl_table_put(database, &claim->key, error);
}

static void on_claim_saved(StoreRequest *request)
{
    if (!request->ok)
        log_warning("cannot add a key to the allow-list: %s", request->error.text);
    node_tell(((Clients *)request->owner)->node, &(NodeMessage){.kind = NODE_ACCESS_CHANGED});
    free(request);
}

/* The cache changes first, so that a second login cannot claim the name too. */
void client_claim_name(const Client *client)
{
    Clients *clients = client->clients;
    const AclEntry *name = server_is_private(clients->settings) ? find_allowed_name(client) : NULL;
    if (!name)
        return;
    log_info("the allowed name %s now belongs to key %s", name->name, client->key.text);
    Claim *claim = allocate(1, sizeof *claim);
    *claim = (Claim){{.on_done = on_claim_saved, .owner = clients},
                     *name,
                     acl_entry_new(ACL_ALLOWED, &client->key, name->name, name->author)};
    Who claimed = acl_entry_who(name);
    acl_remove(&clients->acl, ACL_ALLOWED, &claimed);
    acl_put(&clients->acl, &claim->key);
    store_submit_aside(clients->store, ACCESS_WRITE, save_claim, &claim->request);
}

void client_update_standing(const Client *client)
{
    Player *player = client->player;
    StaffRole role = clients_role_of(client->clients, &client->key);
    if (role != player->role)
        player_send_now(player, &(Message){MSG_ROLE, .role = {role}});
    player->role = role;
    player->muted = find_sanction(client, ACL_MUTES) != NULL;
}

static void enforce(Client *client)
{
    client_update_standing(client);
    Refusal why = client_check_access(client);
    if (why == REFUSAL_BANNED)
        client_explain_ban(client);
    if (why != REFUSAL_NONE)
        clients_kick(client->clients, client, why);
}

void clients_enforce(Clients *clients, const Who *only)
{
    for (Client *client = clients_first(clients), *next = NULL; client; client = next) {
        next = client_next(client);
        if (!only || client_matches(client, only))
            enforce(client);
    }
}

void clients_expire_acl(Clients *clients, int64_t now_s)
{
    if (!acl_expire(&clients->acl, now_s))
        return;
    for (const Client *client = clients_first(clients); client; client = client_next(client))
        if (client->player->muted)
            client_update_standing(client);
}

typedef struct {
    StoreRequest request;
    Acl acl;
} Reload;

static bool read_acl(Database *database, void *argument, Error *error)
{
    return acl_read(database, &((Reload *)argument)->acl, error);
}

/* Staff on another node may have answered them. */
static void forget_answered_knocks(Clients *clients)
{
    for (int i = clients->knocks.count - 1; i >= 0; i--) {
        Who key = clients->knocks.items[i].key;
        if (acl_find(&clients->acl, ACL_ALLOWED, &key) || acl_find(&clients->acl, ACL_BANS, &key))
            visitors_remove(&clients->knocks, &key);
    }
}

static void on_acl_read(StoreRequest *request)
{
    Reload *reload = (Reload *)request;
    Clients *clients = request->owner;
    if (request->ok) {
        acl_free(&clients->acl);
        clients->acl = reload->acl;
        forget_answered_knocks(clients);
        clients_enforce(clients, NULL);
    } else {
        log_warning("cannot read the bans and roles, so the old ones stand: %s",
                    request->error.text);
        acl_free(&reload->acl);
    }
    free(reload);
}

/* It queues with the writes, so that it cannot undo one that was asked for earlier. */
void clients_reload_acl(Clients *clients)
{
    Reload *reload = allocate(1, sizeof *reload);
    reload->request = (StoreRequest){.on_done = on_acl_read, .owner = clients};
    store_submit_aside(clients->store, ACCESS_WRITE, read_acl, &reload->request);
}
