#include "server/instance/clients.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/store/rounds.h"

static bool is_on(const Sanctions *list, const Client *client)
{
    return sanctions_include(list, &client->key) || sanctions_include(list, &client->address);
}

bool client_is_called(const Client *client, const char *typed)
{
    return who_is_called(client->key.text, client->login.name, typed) ||
           who_is_called(client->address.text, "", typed);
}

static Refusal judge(const Host *host, const Client *client)
{
    const char *allowed = host->settings.server.allow;
    if (host->leave_by_ns)
        return REFUSAL_SHUTDOWN;
    if (is_on(&host->bans, client))
        return REFUSAL_BANNED;
    if (*allowed && !who_is_listed(&client->key, allowed) &&
        !who_is_listed(&client->address, allowed))
        return REFUSAL_NOT_ALLOWED;
    return REFUSAL_NONE;
}

static void forget(Host *host, Client *client, Refusal why)
{
    log_info("left (%s): %s", refusal_name(why), client->login.name);
    recordings_forget(host->recordings, client->player_id);
    TAILQ_REMOVE(&host->clients, client, link);
    free(client);
}

static void disconnect(void *context, void *peer, Refusal why)
{
    Host *host = context;
    Client *client = peer_user(peer);
    gateway_disconnect(host->gateway, peer, why);
    forget(host, client, why);
}

void client_dismiss(Host *host, Client *client, Refusal why)
{
    game_leave(host->game, client->player);
    disconnect(host, client->peer, why);
}

void clients_enforce(Host *host)
{
    for (Client *client = clients_first(host), *next = NULL; client; client = next) {
        next = client_next(client);
        client->player->muted = is_on(&host->mutes, client);
        Refusal why = judge(host, client);
        if (why != REFUSAL_NONE)
            client_dismiss(host, client, why);
    }
}

static Refusal on_login(void *context, Peer *peer, const Login *login)
{
    Host *host = context;
    Client *client = allocate(1, sizeof *client);
    *client = (Client){.peer = peer, .login = *login, .joined_ns = uv_hrtime()};
    public_key_to_text(&login->key, client->key.text);
    ip_to_text(peer_address(peer).ip, client->address.text);

    Refusal why = judge(host, client);
    if (why == REFUSAL_NONE) {
        JoinRequest arrival = {login->key, client->login.name, login->spectate, peer,
                               peer_origin(host->gateway, peer)};
        client->player = game_join(host->game, &arrival, &why);
    }
    if (!client->player) {
        log_info("refused (%s) from %s with key %s: %s", refusal_name(why), client->address.text,
                 client->key.text, login->name);
        free(client);
        return why;
    }
    /* A commander keeps their name whatever the client asks for, and it is the one reported. */
    memcpy(client->login.name, client->player->name, NAME_SIZE);
    client->player->muted = is_on(&host->mutes, client);
    client->player_id = client->player->id;
    peer_set_user(peer, client);
    TAILQ_INSERT_TAIL(&host->clients, client, link);
    log_info("joined to %s from %s with key %s: %s", login->spectate ? "watch" : "fly",
             client->address.text, client->key.text, client->login.name);
    return REFUSAL_NONE;
}

static void on_payload(void *context, Peer *peer, Channel channel, const uint8_t *bytes,
                       size_t size)
{
    Host *host = context;
    const Client *client = peer_user(peer);
    game_receive(host->game, client->player, channel, bytes, size); /* it counts bad ones */
}

static void on_left(void *context, Peer *peer, Refusal why)
{
    Host *host = context;
    Client *client = peer_user(peer);
    game_leave(host->game, client->player);
    forget(host, client, why);
}

static void on_out_of_band(void *context, Address from, const uint8_t *bytes, size_t size)
{
    Host *host = context;
    discovery_receive(&host->discovery, from, bytes, size);
}

GatewayHandlers clients_gateway_handlers(Host *host)
{
    return (GatewayHandlers){.login = on_login,
                             .payload = on_payload,
                             .left = on_left,
                             .out_of_band = on_out_of_band,
                             .context = host};
}

static void send_payload(void *context, void *peer, Channel channel, const uint8_t *bytes,
                         size_t size)
{
    Host *host = context;
    gateway_send(host->gateway, peer, channel, bytes, size);
}

static void log_line(void *context UNUSED, const char *line)
{
    log_info("%s", line);
}

static int64_t calendar_s(UNUSED void *context)
{
    return time(NULL);
}

GameServices clients_game_host(Host *host)
{
    return (GameServices){.send = send_payload,
                          .dismiss = disconnect,
                          .log = log_line,
                          .calendar_s = calendar_s,
                          .recording_store = recordings_recording_store(host->recordings),
                          .commander_store = host->commander_store,
                          .match_store = rounds_match_store(host->store),
                          .context = host};
}
