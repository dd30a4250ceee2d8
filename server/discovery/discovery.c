#include "server/discovery/discovery.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/rate_limit.h"
#include "common/base/text.h"
#include "common/base/text_buffer.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/interfaces.h"
#include "common/platform/log.h"
#include "common/platform/sockets.h"

static const RateLimit LAN_RATE = {.per_s = 50, .burst = 100};

static ServerInfo server_info_of(void *context)
{
    const Discovery *discovery = context;
    const ServerSettings *settings = discovery->settings;
    GameStats stats = game_stats(discovery->game);
    ServerInfo info = {.id = discovery->id,
                       .version = PROTOCOL_VERSION,
                       .pilots = (uint16_t)min_int(stats.listed_pilots, UINT16_MAX),
                       .max_pilots = (uint16_t)min_int(stats.listed_places, UINT16_MAX),
                       .locked = settings->password[0] || server_is_private(settings)};
    text_make_plain(settings->name, info.name, sizeof info.name);
    text_make_plain(MODE_KEYS[game_mode(discovery->game)], info.mode, sizeof info.mode);
    return info;
}

/* The answer leaves from the game's port, which tells the asker where to join. */
static void answer_query(Discovery *discovery, Address from, const DiscoveryPacket *query)
{
    DiscoveryPacket status = {
        .kind = DISCOVERY_STATUS, .token = query->token, .info = server_info_of(discovery)};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    gateway_send_out_of_band(discovery->gateway, from, bytes,
                             discovery_packet_encode(&status, bytes, sizeof bytes));
}

void discovery_receive(Discovery *discovery, Address from, const uint8_t *bytes, size_t size)
{
    DiscoveryPacket packet;
    if (!discovery_packet_decode(&packet, bytes, size))
        return;
    if (packet.kind == DISCOVERY_QUERY)
        answer_query(discovery, from, &packet);
    else
        announcer_receive(&discovery->announcer, from, &packet);
}

static void on_broadcast(void *context, Address from, const DiscoveryPacket *packet)
{
    Discovery *discovery = context;
    double now_s = monotonic_s();
    if (packet->kind == DISCOVERY_QUERY && rate_take(LAN_RATE, &discovery->lan_full_at_s, now_s))
        answer_query(discovery, from, packet);
}

static void on_lan_readable(uv_poll_t *poll, int status UNUSED, int events UNUSED)
{
    Discovery *discovery = poll->data;
    discovery_socket_drain(discovery->lan_socket, on_broadcast, discovery);
}

static void listen_to_lan(Discovery *discovery, uv_loop_t *loop)
{
    discovery->lan_socket = udp_socket_open((Address){.port = LAN_PORT}, UDP_PORT_SHARED);
    if (!discovery->lan_socket) {
        log_warning("not in the LAN list: UDP port %d: %s", LAN_PORT, socket_failure_text());
        return;
    }
    uv_poll_init_socket(loop, &discovery->lan_poll,
                        (uv_os_sock_t)udp_socket_handle(discovery->lan_socket));
    discovery->lan_poll.data = discovery;
    uv_poll_start(&discovery->lan_poll, UV_READABLE, on_lan_readable);
}

static void add_own_address(Routes *routes, Address address)
{
    if (routes->own_count < COUNT_OF(routes->own))
        routes->own[routes->own_count++] = server_address_of(address);
}

static void find_own_addresses(Routes *routes, Address udp, Address tcp)
{
    Interface *interfaces;
    int count = interfaces_list(&interfaces);
    for (int i = 0; i < count; i++)
        if (!interfaces[i].loopback &&
            (ip_to_v4(udp.ip) == INADDR_ANY || ip_to_v4(udp.ip) == interfaces[i].host))
            add_own_address(routes, (Address){ip_from_v4(interfaces[i].host), udp.port});
    free(interfaces);
    bool is_any = ip_equal(tcp.ip, (IpAddress){0});
    if (tcp.port && !ip_is_v4(tcp.ip) && (!is_any || interfaces_find_ipv6(tcp.ip.bytes)))
        add_own_address(routes, tcp);
}

static void invite_lan(Inviter *inviter, Address udp, Address tcp)
{
    Routes *routes = &inviter->routes;
    find_own_addresses(routes, udp, tcp);
    TextBuffer list = {0};
    for (int i = 0; i < routes->own_count; i++) {
        char text[SERVER_ADDRESS_TEXT_SIZE];
        text_buffer_printf(&list, "%s%s", i > 0 ? " or " : "",
                           server_address_to_text(&routes->own[i], text));
    }
    if (routes->own_count > 0)
        inviter_advise(inviter, JOIN_BY_LAN, "can join at %s", text_buffer_text(&list));
    else
        add_own_address(
            routes, (Address){ip_to_v4(udp.ip) == INADDR_ANY ? ip_loopback() : udp.ip, udp.port});
    text_buffer_free(&list);
}

/* An empty setting gives an address whose port is 0. */
static ServerAddress address_in(const char *setting, uint16_t default_port)
{
    ServerAddress address;
    return server_address_parse_at(&address, setting, default_port) ? address : (ServerAddress){0};
}

/* A relay is a directory too, and an introduction spares it the game's traffic. */
static void start_announcer(Discovery *discovery, uv_loop_t *loop)
{
    const Routes *routes = &discovery->inviter.routes;
    AnnouncerOptions options = {.socket = gateway_socket(discovery->gateway),
                                .port = gateway_port(discovery->gateway),
                                .name = routes->directory.port ? routes->directory : routes->relay,
                                .listed = routes->directory.port != 0,
                                .info = server_info_of,
                                .context = discovery,
                                .inviter = &discovery->inviter};
    if (options.listed || (options.name.port && !options.name.tls))
        announcer_start(&discovery->announcer, loop, &options);
}

static void on_port_mapped(void *announcer)
{
    announcer_check_again(announcer);
}

static void forward_port(Discovery *discovery, uv_loop_t *loop, bool tcp)
{
    PortMapOptions options = {.port = gateway_port(discovery->gateway),
                              .tcp = tcp,
                              .inviter = &discovery->inviter,
                              .mapped = on_port_mapped,
                              .context = &discovery->announcer};
    Error error;
    discovery->port_map = port_map_start(loop, &options, &error);
    if (!discovery->port_map)
        inviter_warn(&discovery->inviter, JOIN_BY_ROUTER,
                     "need UDP and TCP port %d forwarded by hand: %s", options.port, error.text);
}

static void join_relay(Discovery *discovery, uv_loop_t *loop, const DiscoveryOptions *options)
{
    const Routes *routes = &discovery->inviter.routes;
    bool is_listed_there = strcmp(routes->relay.host, routes->directory.host) == 0;
    discovery->relay = relay_client_open(
        loop, &(RelayClientOptions){
                  .relay = routes->relay,
                  .identity = &options->instance->identity,
                  .node = *discovery->node_address ? node_tag_of(discovery->node_address) : 0,
                  .token = is_listed_there ? discovery->announcer.token : 0,
                  .gateway = discovery->gateway,
                  .inviter = &discovery->inviter,
                  .wake = options->wake,
                  .context = options->context});
}

static void choose_node_address(Discovery *discovery, const Settings *settings, uint16_t port)
{
    Routes *routes = &discovery->inviter.routes;
    ServerAddress named = address_in(settings->cluster.address, port);
    if (!routes->published.port)
        routes->published = named;
    const ServerAddress *address = named.port               ? &named
                                   : routes->published.port ? &routes->published
                                                            : &routes->own[0];
    server_address_to_text(address, discovery->node_address);
}

void discovery_start(Discovery *discovery, uv_loop_t *loop, const DiscoveryOptions *options)
{
    const NetworkSettings *network = &options->settings->network;
    const Instance *instance = options->instance;
    Address bound = udp_socket_address(gateway_socket(instance->gateway));
    *discovery = (Discovery){
        .settings = &options->settings->server,
        .gateway = instance->gateway,
        .game = instance->game,
        .id = randombytes_random(),
        .inviter.routes = {.key = instance->identity.public_key,
                           .published = address_in(network->address, bound.port),
                           .directory = address_in(network->directory, DIRECTORY_PORT),
                           .relay = address_in(network->relay, DIRECTORY_PORT)},
    };
    invite_lan(&discovery->inviter, bound, options->tcp);
    if (node_is_member(instance->node)) {
        choose_node_address(discovery, options->settings, bound.port);
        /* A list then shows the whole universe once. */
        memcpy(&discovery->id, instance->identity.public_key.bytes, sizeof discovery->id);
    }
    inviter_update(&discovery->inviter);
    start_announcer(discovery, loop);
    if (network->relay[0])
        join_relay(discovery, loop, options);
    /* A server on loopback is for this machine alone. */
    if (network->lan && !ip_is_loopback(bound.ip))
        listen_to_lan(discovery, loop);
    if (network->upnp && !ip_is_loopback(bound.ip))
        forward_port(discovery, loop, options->tcp.port != 0);
}

void discovery_leave_relay(Discovery *discovery)
{
    relay_client_close(discovery->relay);
    discovery->relay = NULL;
}

void discovery_stop(Discovery *discovery)
{
    if (!discovery->gateway)
        return;
    announcer_stop(&discovery->announcer);
    udp_socket_close(discovery->lan_socket);
}

void discovery_release_port(Discovery *discovery)
{
    port_map_stop(discovery->port_map);
}
