#include "server/instance/clients.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/core/mode.h"
#include "server/instance/added_keys.h"
#include "server/instance/client_access.h"
#include "server/instance/people.h"
#include "server/world/privacy.h"

/* Frees the client, and returns `why`. */
static Refusal refuse(Client *client, Refusal why)
{
    assert(why != REFUSAL_NONE);
    bool is_code = key_code_from_login(&(KeyCode){0}, client->login.name);
    log_info("refused (%s) from %s with key %s: %s", refusal_name(why), client->address.text,
             client->key.text, is_code ? "(a code)" : client->login.name);
    if (why == REFUSAL_BANNED)
        client_explain_ban(client);
    if (why == REFUSAL_NOT_ALLOWED && !is_code)
        client_note_knock(client);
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
                         login->extensions,
                         clients_role_of(client->clients, &client->key) != STAFF_NONE};
}

static void publish_arrival(const Player *player)
{
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%s has joined%s.", player->name,
             player->spectator ? " to watch" : "");
    if (privacy_is_public(player->pilot))
        game_publish(player->game, FEED_JOIN, player->name, line);
}

/* Frees the client if they are refused. */
static Refusal join(Client *client, const LoginLookup *stored)
{
    Clients *clients = client->clients;
    Refusal why = client_check_access(client); /* a ban may have come since the login began */
    if (why == REFUSAL_NONE)
        why = client_check_holds(client);
    if (why == REFUSAL_NONE) {
        JoinRequest request = join_request_of(client, stored);
        client->player = game_join(clients->game, &request, &why);
    }
    if (!client->player)
        return refuse(client, why);
    client_claim_name(client);
    visitors_remove(&clients->knocks, &client->key);
    /* A saved commander keeps their name, whatever name the client asked for. */
    memcpy(client->login.name, client->player->name, NAME_SIZE);
    client_update_standing(client);
    client->player_id = client->player->id;
    list_append(&clients->list, &client->node);
    log_info("joined to %s from %s with key %s: %s", client->login.spectate ? "watch" : "fly",
             client->address.text, client->key.text, client->login.name);
    if (!people_add(client))
        publish_arrival(client->player);
    return REFUSAL_NONE;
}

static void on_looked_up(void *context, const LoginLookup *stored)
{
    Client *client = context;
    Clients *clients = client->clients;
    Peer *peer = client->peer;
    client->lookup = NULL;
    if (stored && stored->is_elsewhere) {
        node_redirect(clients->node, peer, client->login.extensions, stored);
        free(client);
        return;
    }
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
               client_check_access(client) == REFUSAL_NONE) {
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
    /* A node without a lease would keep them waiting for a database that it cannot reach. */
    if (clients->closing || !node_takes_logins(clients->node))
        return refuse(client, REFUSAL_SHUTDOWN);
    /* Bans and the allow-list have to wait, because this key may stand for another. */
    Refusal why = added_keys_find_account(client, on_account_found);
    if (why != REFUSAL_NONE)
        return refuse(client, why);
    gateway_defer_login(peer);
    return REFUSAL_NONE;
}

static void remove_client(Clients *clients, Client *client, Refusal why)
{
    log_info("left (%s): %s", refusal_name(why), client->login.name);
    if (!login_lookup_is_needed(clients->game)) /* a universe's store knows every name */
        visitors_add(&clients->departed, &client->key, &client->address, client->login.name);
    people_remove(client, why == REFUSAL_HANDED_OVER);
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
           who_covers(who, peer_address(client->peer).ip);
}
