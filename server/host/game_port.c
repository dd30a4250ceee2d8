#include "server/host/game_port.h"

#include <stdio.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/tcp_socket.h"
#include "proto/link/server_address.h"
#include "server/web/access.h"
#include "server/web/client_files.h"
#include "server/web/tcp_listener.h"

enum { FREE_PORT_TRIES = 16, GATHER_MS_MAX = 8 };

static IpAddress tcp_bind_address(const Settings *settings)
{
    IpAddress ip, any_v4 = ip_from_v4(0);
    ip_from_text(&ip, settings->server.bind); /* the settings have checked it */
    bool is_any = ip_equal(ip, any_v4) || ip_equal(ip, (IpAddress){0});
    return !is_any ? ip : settings->network.ipv6 ? (IpAddress){0} : any_v4;
}

/* ENet has no IPv6, so a server that is bound to an IPv6 address keeps its UDP to itself. */
static const char *udp_bind_text(const Settings *settings)
{
    IpAddress ip;
    ip_from_text(&ip, settings->server.bind);
    return ip_is_v4(ip) ? settings->server.bind : ip_equal(ip, (IpAddress){0}) ? "" : "127.0.0.1";
}

/* Returns 0 if there is none. */
static uint16_t find_free_tcp_port(IpAddress ip)
{
    SocketHandle probe;
    if (tcp_socket_listen(&probe, ip.bytes, 0) != 0)
        return 0;
    uint16_t number = tcp_socket_port(probe);
    tcp_socket_close(probe);
    return number;
}

/* "Any free port" must be a number that is free for TCP too. */
static bool listen_udp(const GamePort *port, Error *error)
{
    const Settings *settings = port->settings;
    const char *bind = udp_bind_text(settings);
    for (int i = 0; settings->server.port == 0 && settings->network.tcp && i < FREE_PORT_TRIES; i++)
        if (gateway_listen_udp(port->gateway, bind, find_free_tcp_port(tcp_bind_address(settings)),
                               error))
            return true;
    return gateway_listen_udp(port->gateway, bind, (uint16_t)settings->server.port, error);
}

/* A page that one node served goes on to join the others. */
static bool is_page_of_a_node(const GamePort *port, const char *origin)
{
    ServerAddress page, address;
    int count = 0;
    const NodeRow *nodes = node_is_member(port->node) ? node_list(port->node, &count) : NULL;
    for (int i = 0; i < count && server_address_parse(&page, origin); i++)
        if (server_address_parse(&address, nodes[i].address) &&
            server_address_equal(&address, &page))
            return true;
    return false;
}

static bool screen_request(void *context, HttpRequest *request, HttpResponse *response)
{
    const GamePort *port = context;
    WebSettings web = port->settings->web;
    if (!web.pages && !request->is_upgrade)
        return http_refuse(response, HTTP_NOT_FOUND, "This server's pages are turned off.");
    /* The names that invitations start with are the server's own, without being listed again. */
    if (web_host_is_listed(request->host, port->settings->network.address) ||
        web_host_is_listed(request->host, port->settings->cluster.address))
        snprintf(web.names, sizeof web.names, "%s", request->host);
    if (is_page_of_a_node(port, request->origin))
        snprintf(web.origins, sizeof web.origins, "%s", request->origin);
    return web_access_check(&web, request, response);
}

/* Waking for every player's every message would cost more than reading them, and no message is used
 * before the next tick. So after one has come, the loop lets others gather for a moment, though
 * never past its next timer. It reads them before that timer runs. */
static void let_messages_gather(uv_prepare_t *gathering)
{
    uv_prepare_stop(gathering);
    uv_update_time(gathering->loop);
    int wait_ms = uv_backend_timeout(gathering->loop);
    if (wait_ms > 0)
        sleep_ms(min_int(wait_ms, GATHER_MS_MAX));
    uv_update_time(gathering->loop);
}

static void on_tcp_arrival(void *context)
{
    GamePort *port = context;
    port->wake(port->context);
    uv_prepare_start(&port->gathering, let_messages_gather);
}

static void listen_tcp(GamePort *port, uv_loop_t *loop)
{
    Address local = {tcp_bind_address(port->settings), gateway_port(port->gateway)};
    Error error;
    port->web = http_server_open(loop, local, &error);
    if (!port->web) {
        log_warning("cannot listen on TCP port %d: %s. Players can still join by UDP, but not from "
                    "a browser or by IPv6",
                    local.port, error.text);
        return;
    }
    port->tcp = local;
    http_server_set_screen(port->web, screen_request, port);
    client_files_add(port->web);
    uv_prepare_init(loop, &port->gathering);
    tcp_listener_add(port->web, port->gateway,
                     (StreamHooks){.wake = on_tcp_arrival, .context = port});
}

bool game_port_open(GamePort *port, uv_loop_t *loop, Error *error)
{
    if (!listen_udp(port, error))
        return false;
    int granted = gateway_buffer_bytes(port->gateway);
    if (granted < GATEWAY_BUFFER_BYTES)
        log_info("the system granted socket buffers of %d bytes; a crowded server loses fewer "
                 "packets with net.core.rmem_max and wmem_max at %d",
                 granted, GATEWAY_BUFFER_BYTES);
    for (UdpSocket *socket; (socket = gateway_socket_at(port->gateway, port->poll_count));) {
        uv_poll_t *poll = &port->polls[port->poll_count++];
        uv_poll_init_socket(loop, poll, (uv_os_sock_t)udp_socket_handle(socket));
        poll->data = port;
    }
    if (port->settings->network.tcp)
        listen_tcp(port, loop);
    return true;
}

static void on_readable(uv_poll_t *poll, UNUSED int status, UNUSED int events)
{
    const GamePort *port = poll->data;
    port->wake(port->context);
}

void game_port_watch(GamePort *port, bool watching)
{
    for (int i = 0; i < port->poll_count; i++) {
        if (watching)
            uv_poll_start(&port->polls[i], UV_READABLE, on_readable);
        else
            uv_poll_stop(&port->polls[i]);
    }
}

void game_port_close(GamePort *port)
{
    while (port->poll_count > 0)
        uv_close((uv_handle_t *)&port->polls[--port->poll_count], NULL);
    if (port->web)
        uv_close((uv_handle_t *)&port->gathering, NULL);
    http_server_close(port->web);
    port->web = NULL;
}
