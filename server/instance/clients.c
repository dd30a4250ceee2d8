#include "server/instance/clients.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/instance/added_keys.h"

static bool is_on(const Sanctions *list, const Client *client)
{
    return sanctions_include(list, &client->key) || sanctions_include(list, &client->own_key) ||
           sanctions_include(list, &client->address);
}

/* Whoever runs a relay could claim any address for a player. */
static bool has_allowed_address(const Client *client, const char *allowed)
{
    return peer_via(client->peer) != VIA_RELAY && who_is_listed(&client->address, allowed);
}

static Refusal check_bans(const Clients *clients, const Client *client)
{
    if (clients->closing)
        return REFUSAL_SHUTDOWN;
    return is_on(&clients->bans, client) ? REFUSAL_BANNED : REFUSAL_NONE;
}

static Refusal check_access(const Clients *clients, const Client *client)
{
    const char *allowed = clients->settings->allow;
    Refusal why = check_bans(clients, client);
    if (why != REFUSAL_NONE || !*allowed || who_is_listed(&client->key, allowed) ||
        who_is_listed(&client->own_key, allowed) || has_allowed_address(client, allowed))
        return why;
    return REFUSAL_NOT_ALLOWED;
}

/* Frees the client, and returns `why`. */
static Refusal refuse(Client *client, Refusal why)
{
    assert(why != REFUSAL_NONE);
    bool is_code = key_code_from_login(&(KeyCode){0}, client->login.name);
    log_info("refused (%s) from %s with key %s: %s", refusal_name(why), client->address.text,
             client->key.text, is_code ? "(a code)" : client->login.name);
    free(client);
    return why;
}

static JoinRequest join_request_of(const Client *client, const LoginLookup *stored)
{
    const Login *login = &client->login;
    return (JoinRequest){login->key,
                         login->name,
                         login->spectate,
                         client->peer,
                         peer_origin(client->clients->gateway, client->peer),
                         stored,
                         login->extensions};
}

/* Frees the client if they are refused. */
static Refusal join(Client *client, const LoginLookup *stored)
{
    Clients *clients = client->clients;
    Refusal why = check_access(clients, client); /* a ban may have come since the login began */
    if (why == REFUSAL_NONE) {
        JoinRequest request = join_request_of(client, stored);
        client->player = game_join(clients->game, &request, &why);
    }
    if (!client->player)
        return refuse(client, why);
    /* A saved commander keeps their name, whatever name the client asked for. */
    memcpy(client->login.name, client->player->name, NAME_SIZE);
    client->player->muted = is_on(&clients->mutes, client);
    client->player_id = client->player->id;
    list_append(&clients->list, &client->node);
    log_info("joined to %s from %s with key %s: %s", client->login.spectate ? "watch" : "fly",
             client->address.text, client->key.text, client->login.name);
    return REFUSAL_NONE;
}

static void on_looked_up(void *context, const LoginLookup *stored)
{
    Client *client = context;
    Clients *clients = client->clients;
    Peer *peer = client->peer;
    client->lookup = NULL;
    Refusal why = join(client, stored);
    gateway_finish_login(clients->gateway, peer, why);
    if (why == REFUSAL_NONE && stored)
        game_welcome(clients->game, client->player);
}

static void on_account_found(Client *client, Refusal why)
{
    Clients *clients = client->clients;
    if (why != REFUSAL_NONE) {
        Peer *peer = client->peer;
        gateway_finish_login(clients->gateway, peer, refuse(client, why));
    } else if (login_lookup_is_needed(clients->game) &&
               check_access(clients, client) == REFUSAL_NONE) {
        JoinRequest request = join_request_of(client, NULL);
        client->lookup = login_lookup_start(clients->game, &request, on_looked_up, client);
    } else {
        on_looked_up(client, NULL);
    }
}

Refusal clients_on_login(Clients *clients, Peer *peer, const Login *login)
{
    Client *client = allocate(1, sizeof *client);
    *client =
        (Client){.clients = clients, .peer = peer, .login = *login, .joined_ns = monotonic_ns()};
    public_key_to_text(&login->key, client->key.text);
    client->own_key = client->key;
    client->address = who_of_address(peer_address(peer).ip);
    peer_set_user(peer, client);
    /* The allow-list has to wait, because it may name the key that this one stands for. */
    Refusal why = check_bans(clients, client);
    if (why == REFUSAL_NONE)
        why = added_keys_find_account(client, on_account_found);
    if (why != REFUSAL_NONE)
        return refuse(client, why);
    gateway_defer_login(peer);
    return REFUSAL_NONE;
}

static void remove_client(Clients *clients, Client *client, Refusal why)
{
    log_info("left (%s): %s", refusal_name(why), client->login.name);
    recordings_cancel_request(clients->recordings, client->player_id);
    added_keys_cancel(client);
    list_remove(&clients->list, &client->node);
    free(client);
}

void clients_on_left(Clients *clients, Client *client, Refusal why)
{
    if (!client->player) {
        added_keys_cancel(client);
        if (client->lookup)
            login_lookup_cancel(client->lookup);
        free(client);
        return;
    }
    game_leave(clients->game, client->player);
    remove_client(clients, client, why);
}

void clients_disconnect(Clients *clients, Client *client, Refusal why)
{
    gateway_disconnect(clients->gateway, client->peer, why);
    remove_client(clients, client, why);
}

void clients_kick(Clients *clients, Client *client, Refusal why)
{
    game_leave(clients->game, client->player);
    clients_disconnect(clients, client, why);
}

void clients_enforce(Clients *clients)
{
    for (Client *client = clients_first(clients), *next = NULL; client; client = next) {
        next = client_next(client);
        client->player->muted = is_on(&clients->mutes, client);
        Refusal why = check_access(clients, client);
        if (why != REFUSAL_NONE)
            clients_kick(clients, client, why);
    }
}

Client *clients_find_player(const Clients *clients, PilotId id)
{
    Client *client = clients_first(clients);
    while (client && client->player_id != id)
        client = client_next(client);
    return client;
}

bool client_matches(const Client *client, const Who *who)
{
    return who_equal(&client->key, who) || who_equal(&client->own_key, who) ||
           who_equal(&client->address, who);
}
