#include "server/directory/relay_routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "proto/link/invitation.h"

enum {
    FLUSH_DELAY_MS = 1, /* in which a crowd's inputs gather into one write to their host */
    SWEEP_PERIOD_MS = 5000,
};

/* One WebSocket, and the host or the player that it is to the relay. */
typedef struct {
    RelayRoutes *routes;
    WebSocket *socket;
    RelayGame *game;
    RelayPlayer *player;
} End;

static double now_of(const RelayRoutes *routes)
{
    return (double)uv_now(routes->sweep_timer.loop) / 1000;
}

static void on_flush_timer(uv_timer_t *timer)
{
    relay_flush(((RelayRoutes *)timer->data)->relay);
}

static void on_sweep_timer(uv_timer_t *timer)
{
    RelayRoutes *routes = timer->data;
    relay_sweep(routes->relay, now_of(routes));
}

static void flush_soon(RelayRoutes *routes)
{
    if (!uv_is_active((uv_handle_t *)&routes->flush_timer))
        uv_timer_start(&routes->flush_timer, on_flush_timer, FLUSH_DELAY_MS, 0);
}

static void write_to_end(void *end, const uint8_t *bytes, size_t size)
{
    websocket_send(((End *)end)->socket, bytes, size);
}

static size_t backlog_of_end(void *end)
{
    return websocket_backlog_bytes(((End *)end)->socket);
}

static void close_end(void *end)
{
    websocket_close(((End *)end)->socket);
    free(end);
}

static void on_received(void *context, const uint8_t *bytes, size_t size)
{
    End *end = context;
    flush_soon(end->routes);
    if (end->player)
        relay_receive_from_player(end->player, bytes, size, now_of(end->routes));
    else
        relay_receive_from_host(end->game, bytes, size, now_of(end->routes));
}

static void on_closed(void *context, UNUSED const char *failure)
{
    End *end = context;
    flush_soon(end->routes);
    if (end->player)
        relay_lose_player(end->player);
    else
        relay_lose_host(end->game);
    free(end);
}

static End *open_end(RelayRoutes *routes, WebSocket *socket)
{
    End *end = allocate(1, sizeof *end);
    *end = (End){.routes = routes, .socket = socket};
    websocket_set_handlers(
        socket, (WebSocketHandlers){.received = on_received, .closed = on_closed, .context = end});
    flush_soon(routes);
    return end;
}

static Carrier carrier_of(End *end)
{
    return (Carrier){write_to_end, backlog_of_end, close_end, end};
}

static void accept_host(void *context, const HttpRequest *request, WebSocket *socket)
{
    RelayRoutes *routes = context;
    End *end = open_end(routes, socket);
    RelayGame *game = relay_add_host(routes->relay, request->from, carrier_of(end), now_of(routes));
    if (game)
        end->game = game;
}

static RelayName name_asked_for(const HttpRequest *request)
{
    ServerAddress relay;
    return server_address_parse_at(&relay, request->host, HTTP_PORT) ? relay_name_of(&relay)
                                                                     : (RelayName){0};
}

/* The path ends with a key, a key and a node's tag, or an address in the directory's list. */
static RelayGame *find_game(const RelayRoutes *routes, const HttpRequest *request)
{
    char name[RELAY_PATH_SIZE];
    snprintf(name, sizeof name, "%s", request->path + strlen(RELAY_PATH_PREFIX));
    char *slash = strchr(name, '/');
    int tag = 0;
    if (slash && !parse_integer(slash + 1, 1, INT32_MAX, &tag, &(Error){0}))
        return NULL;
    if (slash)
        *slash = '\0';
    PublicKey key;
    if (public_key_from_text(&key, name))
        return relay_find_by_key(routes->relay, &key, name_asked_for(request), tag);
    ServerAddress listed;
    IpAddress ip;
    if (!server_address_parse(&listed, name) || !ip_from_text(&ip, listed.host))
        return NULL;
    return relay_find_by_token(routes->relay,
                               directory_token_of(routes->directory, (Address){ip, listed.port}));
}

static void accept_player(void *context, const HttpRequest *request, WebSocket *socket)
{
    RelayRoutes *routes = context;
    RelayGame *game = find_game(routes, request);
    End *end = open_end(routes, socket);
    RelayPlayer *player =
        relay_add_player(routes->relay, game, request->from, request->via, carrier_of(end));
    if (player)
        end->player = player;
}

void relay_routes_open(RelayRoutes *routes, uv_loop_t *loop, HttpServer *http, Directory *directory,
                       RelayLimits limits)
{
    *routes = (RelayRoutes){.relay = relay_create(limits), .directory = directory};
    uv_timer_init(loop, &routes->flush_timer);
    uv_timer_init(loop, &routes->sweep_timer);
    routes->flush_timer.data = routes->sweep_timer.data = routes;
    uv_timer_start(&routes->sweep_timer, on_sweep_timer, 0, SWEEP_PERIOD_MS);
    http_server_add_route(
        http, (HttpRoute){.path = RELAY_UPLINK_PATH, .upgrade = accept_host, .context = routes});
    http_server_add_route(
        http,
        (HttpRoute){.path = RELAY_PATH_PREFIX "*", .upgrade = accept_player, .context = routes});
}

void relay_routes_close(RelayRoutes *routes)
{
    if (!routes->relay)
        return;
    relay_destroy(routes->relay);
    uv_close((uv_handle_t *)&routes->flush_timer, NULL);
    uv_close((uv_handle_t *)&routes->sweep_timer, NULL);
}
