#include "server/discovery/announcer.h"

#include <sodium.h>
#include <string.h>

enum {
    LOOKUP_POLL_MS = 50,
    RETRY_MS = 2000,
    PERIOD_MS = ANNOUNCE_PERIOD_S * 1000,
    TRIES_MAX = 5, /* after these it warns, looks the name up again and retries less often */
};

static void send_to_directory(Announcer *announcer, DiscoveryPacket packet)
{
    packet.token = announcer->token;
    memcpy(packet.cookie, announcer->cookie, COOKIE_BYTES);
    discovery_socket_send(announcer->socket, announcer->directory, &packet);
}

static void announce(Announcer *announcer)
{
    send_to_directory(announcer, (DiscoveryPacket){.kind = DISCOVERY_ANNOUNCE,
                                                   .info = announcer->info(announcer->context)});
}

/* False while the resolver is still at work. A failure keeps any earlier address. */
static bool look_up(Announcer *announcer)
{
    if (!announcer->lookup)
        announcer->lookup = lookup_start(announcer->name.host);
    LookupState state =
        resolve_poll(announcer->lookup, announcer->name.port, &announcer->directory);
    if (state == LOOKUP_WAITING)
        return false;
    lookup_end(announcer->lookup);
    announcer->lookup = NULL;
    return true;
}

static void on_timer(uv_timer_t *timer)
{
    Announcer *announcer = timer->data;
    if ((announcer->directory.port == 0 || announcer->unanswered >= TRIES_MAX) &&
        !look_up(announcer)) {
        uv_timer_start(timer, on_timer, LOOKUP_POLL_MS, 0);
        return;
    }
    bool found = announcer->directory.port != 0;
    bool given_up = ++announcer->unanswered >= TRIES_MAX;
    if (given_up || !found)
        join_advice_warn(announcer->advice, JOIN_BY_DIRECTORY,
                         "%s cannot see the game: %s; still trying", announcer->name.host,
                         found ? "it does not answer" : "that name cannot be found");
    if (found)
        announce(announcer);
    uv_timer_start(timer, on_timer, given_up ? PERIOD_MS : RETRY_MS, 0);
}

void announcer_start(Announcer *announcer, uv_loop_t *loop, UdpSocket *socket,
                     const char *directory, ServerInfo (*info)(void *context), void *context,
                     JoinAdvice *advice)
{
    *announcer = (Announcer){.socket = socket,
                             .info = info,
                             .context = context,
                             .advice = advice,
                             .token = randombytes_random()};
    server_address_parse_at(&announcer->name, directory, DIRECTORY_PORT);
    join_advice_set(advice, JOIN_BY_DIRECTORY, "%s will see the game once that answers",
                    announcer->name.host);
    uv_timer_init(loop, &announcer->timer);
    announcer->timer.data = announcer;
    uv_timer_start(&announcer->timer, on_timer, 0, 0);
}

static void on_listed(Announcer *announcer, Address address)
{
    char text[ENDPOINT_TEXT_SIZE];
    join_advice_set(announcer->advice, JOIN_BY_DIRECTORY, "%s can join at %s", announcer->name.host,
                    address_with_port(address, text));
    announcer->listed = true;
    announcer->unanswered = 0;
    uv_timer_start(&announcer->timer, on_timer, PERIOD_MS, 0);
}

void announcer_receive(Announcer *announcer, Address from, const DiscoveryPacket *packet)
{
    if (announcer->directory.port == 0 || !address_equal(from, announcer->directory) ||
        packet->token != announcer->token)
        return;
    if (packet->kind == DISCOVERY_INTRODUCTION)
        discovery_socket_send(announcer->socket, packet->address,
                              &(DiscoveryPacket){.kind = DISCOVERY_PUNCH});
    if (packet->kind != DISCOVERY_COOKIE && packet->kind != DISCOVERY_LISTED)
        return;

    bool fresh = memcmp(announcer->cookie, packet->cookie, COOKIE_BYTES) != 0;
    memcpy(announcer->cookie, packet->cookie, COOKIE_BYTES);
    if (packet->kind == DISCOVERY_LISTED)
        on_listed(announcer, packet->address);
    else if (fresh)
        announce(announcer);
}

void announcer_stop(Announcer *announcer)
{
    lookup_end(announcer->lookup);
    if (announcer->listed)
        send_to_directory(announcer, (DiscoveryPacket){.kind = DISCOVERY_WITHDRAW});
}
