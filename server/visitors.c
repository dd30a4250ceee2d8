#include "server/visitors.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/util.h"
#include "server/log.h"
#include "server/store/rounds.h"

static bool is_on(const Sanctions *list, const Visitor *visitor)
{
    return sanctions_include(list, &visitor->key) || sanctions_include(list, &visitor->address);
}

bool visitor_is_called(const Visitor *visitor, const char *typed)
{
    return who_is_called(visitor->key.text, visitor->login.name, typed) ||
           who_is_called(visitor->address.text, "", typed);
}

static Refusal judge(const Host *host, const Visitor *visitor)
{
    const char *allowed = host->settings.server.allow;
    if (host->leave_by_ns)
        return REFUSAL_SHUTDOWN;
    if (is_on(&host->bans, visitor))
        return REFUSAL_BANNED;
    if (*allowed && !who_is_listed(&visitor->key, allowed) &&
        !who_is_listed(&visitor->address, allowed))
        return REFUSAL_NOT_ALLOWED;
    return REFUSAL_NONE;
}

static void forget(Host *host, Visitor *visitor, Refusal why)
{
    log_info("left (%s): %s", refusal_name(why), visitor->login.name);
    recordings_forget(host->recordings, visitor->guest_id);
    TAILQ_REMOVE(&host->visitors, visitor, link);
    free(visitor);
}

static void disconnect(void *context, void *peer, Refusal why)
{
    Host *host = context;
    Visitor *visitor = peer_user(peer);
    gateway_disconnect(host->gateway, peer, why);
    forget(host, visitor, why);
}

void visitor_dismiss(Host *host, Visitor *visitor, Refusal why)
{
    game_leave(host->game, visitor->guest);
    disconnect(host, visitor->peer, why);
}

void visitors_enforce(Host *host)
{
    for (Visitor *visitor = visitors_first(host), *next = NULL; visitor; visitor = next) {
        next = visitor_next(visitor);
        visitor->guest->muted = is_on(&host->mutes, visitor);
        Refusal why = judge(host, visitor);
        if (why != REFUSAL_NONE)
            visitor_dismiss(host, visitor, why);
    }
}

static Refusal on_login(void *context, Peer *peer, const Login *login)
{
    Host *host = context;
    Visitor *visitor = allocate(1, sizeof *visitor);
    *visitor = (Visitor){.peer = peer, .login = *login, .joined_ns = uv_hrtime()};
    public_key_to_text(&login->key, visitor->key.text);
    address_to_text(peer_address(peer), visitor->address.text);

    Refusal why = judge(host, visitor);
    if (why == REFUSAL_NONE) {
        Arrival arrival = {login->key, visitor->login.name, login->spectate, peer,
                           peer_origin(host->gateway, peer)};
        visitor->guest = game_join(host->game, &arrival, &why);
    }
    if (!visitor->guest) {
        log_info("refused (%s) from %s with key %s: %s", refusal_name(why), visitor->address.text,
                 visitor->key.text, login->name);
        free(visitor);
        return why;
    }
    /* A commander keeps their name whatever the client asks for, and it is the one reported. */
    memcpy(visitor->login.name, visitor->guest->name, NAME_SIZE);
    visitor->guest->muted = is_on(&host->mutes, visitor);
    visitor->guest_id = visitor->guest->id;
    peer_set_user(peer, visitor);
    TAILQ_INSERT_TAIL(&host->visitors, visitor, link);
    log_info("joined to %s from %s with key %s: %s", login->spectate ? "watch" : "fly",
             visitor->address.text, visitor->key.text, visitor->login.name);
    return REFUSAL_NONE;
}

static void on_payload(void *context, Peer *peer, Channel channel, const uint8_t *bytes,
                       size_t size)
{
    Host *host = context;
    const Visitor *visitor = peer_user(peer);
    game_receive(host->game, visitor->guest, channel, bytes, size); /* it counts bad ones */
}

static void on_left(void *context, Peer *peer, Refusal why)
{
    Host *host = context;
    Visitor *visitor = peer_user(peer);
    game_leave(host->game, visitor->guest);
    forget(host, visitor, why);
}

static void on_out_of_band(void *context, Address from, const uint8_t *bytes, size_t size)
{
    Host *host = context;
    publicity_hear(&host->publicity, from, bytes, size);
}

GatewayHandlers visitors_gateway_handlers(Host *host)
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

GameHost visitors_game_host(Host *host)
{
    return (GameHost){.send = send_payload,
                      .dismiss = disconnect,
                      .log = log_line,
                      .calendar_s = calendar_s,
                      .library = recordings_library(host->recordings),
                      .archive = host->archive,
                      .annals = rounds_annals(host->store),
                      .context = host};
}
