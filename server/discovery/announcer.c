#include "server/discovery/announcer.h"

#include <sodium.h>
#include <string.h>

enum {
    LOOKUP_POLL_MS = 50,
    RETRY_MS = 2000,
    PERIOD_MS = ANNOUNCE_PERIOD_S * 1000,
    TRIES_MAX = 5, /* after these it warns, looks the name up again and retries less often */
    ROUNDS_BETWEEN_CHECKS = 15,
};

static void send_to_directory(Announcer *announcer, DiscoveryPacket packet)
{
    packet.token = announcer->token;
    memcpy(packet.cookie, announcer->cookie, COOKIE_BYTES);
    discovery_socket_send(announcer->options.socket, announcer->directory, &packet);
}

static void describe_server(Announcer *announcer, DiscoveryKind kind)
{
    const AnnouncerOptions *options = &announcer->options;
    send_to_directory(announcer, (DiscoveryPacket){.kind = kind,
                                                   .info = options->info(options->context),
                                                   .port = options->port});
}

static void announce(Announcer *announcer)
{
    describe_server(announcer, announcer->options.listed ? DISCOVERY_ANNOUNCE : DISCOVERY_REGISTER);
}

/* False while the resolver is still at work. A failure keeps any earlier address. */
static bool look_up(Announcer *announcer)
{
    if (!announcer->lookup)
        announcer->lookup = lookup_start(announcer->options.name.host);
    LookupState state =
        resolve_poll(announcer->lookup, announcer->options.name.port, &announcer->directory);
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
        inviter_warn(announcer->options.inviter, JOIN_BY_DIRECTORY,
                     "%s cannot see the game: %s; still trying", announcer->options.name.host,
                     found ? "it does not answer by UDP" : "that name cannot be found");
    if (found)
        announce(announcer);
    uv_timer_start(timer, on_timer, given_up ? PERIOD_MS : RETRY_MS, 0);
}

void announcer_start(Announcer *announcer, uv_loop_t *loop, const AnnouncerOptions *options)
{
    *announcer = (Announcer){.options = *options, .token = randombytes_random()};
    if (options->listed)
        inviter_advise(options->inviter, JOIN_BY_DIRECTORY,
                       "%s will see the game once that answers", options->name.host);
    uv_timer_init(loop, &announcer->timer);
    announcer->timer.data = announcer;
    uv_timer_start(&announcer->timer, on_timer, 0, 0);
}

void announcer_check_again(Announcer *announcer)
{
    announcer->rounds_to_check = 0;
    if (announcer->known)
        announce(announcer);
}

static void on_listed(Announcer *announcer, Address address)
{
    const AnnouncerOptions *options = &announcer->options;
    options->inviter->routes.seen = server_address_of(address);
    inviter_update(options->inviter);
    char text[ENDPOINT_TEXT_SIZE];
    if (options->listed)
        inviter_advise(options->inviter, JOIN_BY_DIRECTORY, "%s can join at %s", options->name.host,
                       address_with_port(address, text));
    else
        inviter_advise(options->inviter, JOIN_BY_DIRECTORY,
                       "%s need the invitation, as the game is not listed", options->name.host);
    announcer->known = true;
    announcer->unanswered = 0;
    uv_timer_start(&announcer->timer, on_timer, PERIOD_MS, 0);
    if (announcer->rounds_to_check > 0)
        announcer->rounds_to_check--;
    else
        describe_server(announcer, DISCOVERY_ASK_CHECK);
}

static void on_checked(Announcer *announcer, Address tried, Reachability reached)
{
    Inviter *inviter = announcer->options.inviter;
    announcer->rounds_to_check = ROUNDS_BETWEEN_CHECKS;
    inviter->routes.checked = reached.tcp ? server_address_of(tried) : (ServerAddress){0};
    inviter_update(inviter);
    char text[ENDPOINT_TEXT_SIZE];
    address_with_port(tried, text);
    if (reached.udp && reached.tcp)
        inviter_advise(inviter, JOIN_BY_OPEN_PORT, "reached %s by UDP and TCP", text);
    else if (reached.udp || reached.tcp)
        inviter_advise(inviter, JOIN_BY_OPEN_PORT, "reached %s by %s", text,
                       reached.udp ? "UDP only. Open the TCP port too, for browsers"
                                   : "TCP only. Open the UDP port too, for smoother play");
    else if (inviter->routes.relay.port)
        inviter_advise(inviter, JOIN_BY_OPEN_PORT,
                       "could not reach %s, so friends will be introduced or relayed", text);
    else
        inviter_warn(inviter, JOIN_BY_OPEN_PORT,
                     "could not reach %s. An introduction gets most friends in. For the rest, "
                     "forward UDP and TCP port %d, or use a relay",
                     text, tried.port);
}

void announcer_receive(Announcer *announcer, Address from, const DiscoveryPacket *packet)
{
    if (announcer->directory.port == 0 || !address_equal(from, announcer->directory) ||
        packet->token != announcer->token)
        return;
    if (packet->kind == DISCOVERY_INTRODUCTION)
        discovery_socket_send(announcer->options.socket, packet->address,
                              &(DiscoveryPacket){.kind = DISCOVERY_PUNCH});
    if (packet->kind == DISCOVERY_CHECKED)
        on_checked(announcer, packet->address, packet->reached);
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
    if (announcer->known)
        send_to_directory(announcer, (DiscoveryPacket){.kind = DISCOVERY_WITHDRAW});
}
