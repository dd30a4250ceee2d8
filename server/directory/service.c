#include "server/directory/service.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/event_loop.h"
#include "common/platform/log.h"
#include "common/platform/process.h"
#include "common/platform/sockets.h"
#include "proto/discovery/discovery_socket.h"
#include "server/directory/checker.h"
#include "server/directory/relay_routes.h"
#include "server/web/access.h"
#include "server/web/client_files.h"

enum { FREE_PORT_TRIES = 16 };

static const int SIGNALS[] = {SIGINT, SIGTERM};

typedef struct Service Service;

typedef struct {
    Service *service;
    UdpSocket *socket;
    uv_poll_t poll;
} Listener;

struct Service {
    const DirectoryOptions *options;
    uv_loop_t loop;
    uv_signal_t signals[COUNT_OF(SIGNALS)];
    Listener listeners[1 + UDP_EXTRA_ADDRESSES_MAX];
    int listener_count;
    HttpServer *http; /* NULL if its port was busy */
    Directory *directory;
    Checker *checker;
    RelayRoutes relay;
};

static void send_packet(void *context, Sender to, const DiscoveryPacket *packet)
{
    const Service *service = context;
    discovery_socket_send(service->listeners[to.socket].socket, to.address, packet);
}

static void start_check(void *context, Sender server, const DiscoveryPacket *request)
{
    checker_start(((Service *)context)->checker, server, request);
}

static void on_packet(void *context, Address from, const DiscoveryPacket *packet)
{
    const Listener *listener = context;
    Service *service = listener->service;
    directory_receive(service->directory, (Sender){from, (int)(listener - service->listeners)},
                      packet, (double)uv_now(&service->loop) / 1000);
}

static void on_readable(uv_poll_t *poll, UNUSED int status, UNUSED int events)
{
    Listener *listener = poll->data;
    discovery_socket_drain(listener->socket, on_packet, listener);
}

static void add_listener(Service *service, UdpSocket *socket)
{
    if (!socket)
        return;
    Listener *listener = &service->listeners[service->listener_count++];
    *listener = (Listener){.service = service, .socket = socket};
    uv_poll_init_socket(&service->loop, &listener->poll, (uv_os_sock_t)udp_socket_handle(socket));
    listener->poll.data = listener;
    uv_poll_start(&listener->poll, UV_READABLE, on_readable);
}

/* Returns the UDP socket. If only TCP has failed, `error` says why. */
static UdpSocket *open_ports(Service *service, Error *error)
{
    Address local = service->options->local;
    for (int tries = local.port == 0 ? FREE_PORT_TRIES : 1;; tries--) {
        UdpSocket *socket = udp_socket_open(local, UDP_PORT_EXCLUSIVE);
        if (!socket) {
            error_set(error, "cannot listen on UDP port %u: %s", local.port, socket_failure_text());
            return NULL;
        }
        Address bound = {local.ip, udp_socket_address(socket).port};
        service->http = http_server_open(&service->loop, bound, error);
        if (!service->http)
            error_set(error, "cannot listen on TCP port %u: %s", bound.port, error->text);
        if (service->http || tries == 1)
            return socket;
        udp_socket_close(socket);
    }
}

static bool screen_request(void *context, HttpRequest *request, HttpResponse *response)
{
    return web_access_check(&((const Service *)context)->options->web, request, response);
}

static void on_signal(uv_signal_t *signal, UNUSED int number)
{
    uv_stop(signal->loop);
}

static void log_start(const Service *service)
{
    const RelayLimits *limits = &service->options->relay;
    if (limits->games > 0)
        log_info(
            "relaying up to %d games, %d players, %d KB a second for each game and %d MB a day",
            limits->games, limits->players, limits->kilobytes_per_s, limits->megabytes_per_day);
    char text[ENDPOINT_TEXT_SIZE];
    log_info("listening on %s",
             address_with_port(udp_socket_address(service->listeners[0].socket), text));
}

static bool start(Service *service, Error *error)
{
    const DirectoryOptions *options = service->options;
    UdpSocket *socket = open_ports(service, error);
    add_listener(service, socket);
    if (!socket || (!service->http && options->relay.games > 0))
        return false;
    IpAddress extra[UDP_EXTRA_ADDRESSES_MAX];
    for (int i = 0, count = ip_to_v4(options->local.ip) ? 0 : udp_extra_addresses(extra); i < count;
         i++)
        add_listener(service, udp_socket_open_beside(socket, extra[i]));
    service->checker = checker_open(&service->loop, options->local.ip, send_packet, service);
    if (!service->checker)
        return error_set(error, "cannot open a second UDP port: %s", socket_failure_text());
    if (service->http) {
        http_server_set_screen(service->http, screen_request, service);
        client_files_add(service->http);
        relay_routes_open(&service->relay, &service->loop, service->http, service->directory,
                          options->relay);
    } else {
        log_warning("%s", error->text);
    }
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_init(&service->loop, &service->signals[i]);
        uv_signal_start(&service->signals[i], on_signal, SIGNALS[i]);
    }
    log_start(service);
    return true;
}

/* Undoes as much of start() as was done. */
static void finish(Service *service)
{
    for (int i = 0; i < service->listener_count; i++)
        uv_poll_stop(&service->listeners[i].poll);
    http_server_close(service->http);
    relay_routes_close(&service->relay);
    if (service->checker)
        checker_close(service->checker);
    event_loop_close(&service->loop);
    for (int i = 0; i < service->listener_count; i++)
        udp_socket_close(service->listeners[i].socket);
    directory_destroy(service->directory);
}

bool directory_service_run(const DirectoryOptions *options, Error *error)
{
    Service service = {.options = options};
    int code = uv_loop_init(&service.loop);
    if (code)
        return error_set(error, "cannot start an event loop: %s", uv_strerror(code));
    service.directory = directory_create(send_packet, start_check, &service);
    bool started = start(&service, error);
    if (started)
        uv_run(&service.loop, UV_RUN_DEFAULT);
    finish(&service);
    return started;
}
