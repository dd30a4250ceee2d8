/* The server accepts connections itself and hands them to the library. That way it knows why a port
 * could not be opened, and can limit connections before any memory is spent on them. */
#include "proto/http/http_server.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/list.h"
#include "common/base/util.h"
#include "common/platform/tcp_socket.h"
#include "proto/http/http_exchange.h"

enum {
    EXCHANGES_MAX = 256, /* connections that are not WebSockets in use */
    ACCEPTS_AT_ONCE = 32,
    REQUEST_LIMIT_MS = 10000,
    RESPONSE_LIMIT_MS = 300000,
    SWEEP_PERIOD_MS = 1000,
};

typedef struct {
    HttpServer *server;
    struct lws *wsi;
    Address from;
    bool is_exchange; /* and so in the server's list */
    ListNode node;
    uint64_t deadline_ms;
    StoredRequest *stored; /* NULL until the request has come */
    HttpRoute route;
    bool postponed;
    WebSocket socket;
} Connection;

struct HttpServer {
    Library library;
    SocketHandle listener;
    uv_poll_t poll;
    uv_timer_t sweep_timer; /* runs only while there are exchanges */
    List exchanges;         /* oldest first */
    int exchange_count;
    HttpRoute *routes;
    int route_count, route_capacity;
    HttpScreen *screen;
    void *screen_context;
};

static Connection *connection_at(const ListNode *node)
{
    return LIST_ITEM(node, Connection, node);
}

static void end_exchange(Connection *connection)
{
    if (!connection->is_exchange)
        return;
    connection->is_exchange = false;
    list_remove(&connection->server->exchanges, &connection->node);
    connection->server->exchange_count--;
}

static void hang_up(Connection *connection)
{
    end_exchange(connection);
    tcp_socket_shut_down((SocketHandle)lws_get_socket_fd(connection->wsi));
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

/* Requests */

static bool path_matches(const char *pattern, const char *path)
{
    size_t fixed = strcspn(pattern, "*");
    return strncmp(pattern, path, fixed) == 0 && (pattern[fixed] || !path[fixed]);
}

static bool find_route(const HttpServer *server, const HttpRequest *request, HttpRoute *found)
{
    size_t best = 0;
    for (int i = 0; i < server->route_count; i++) {
        const HttpRoute *route = &server->routes[i];
        /* A whole path beats the same path with a star. */
        size_t score = 2 * strcspn(route->path, "*") + (strchr(route->path, '*') ? 1 : 2);
        if (score > best && (request->is_upgrade ? !!route->upgrade : !!route->serve) &&
            path_matches(route->path, request->path)) {
            best = score;
            *found = *route;
        }
    }
    return best > 0;
}

static bool accept_request(Connection *connection, bool is_upgrade, HttpResponse *response)
{
    const HttpServer *server = connection->server;
    HttpRequest *request = &connection->stored->request;
    if (!http_read_request(connection->stored, connection->wsi, response))
        return false;
    request->is_upgrade = is_upgrade;
    request->from = connection->from;
    request->via = request->origin[0] || !is_upgrade ? VIA_BROWSER : VIA_DIRECT;
    if (server->screen && !server->screen(server->screen_context, request, response))
        return false;
    return find_route(server, request, &connection->route) ||
           http_refuse(response, HTTP_NOT_FOUND, "There is no such page.");
}

static HttpResponse empty_response(void)
{
    return (HttpResponse){.status = HTTP_OK, .content_type = "text/plain; charset=utf-8"};
}

static int respond(Connection *connection, HttpResponse *response, bool is_upgrade)
{
    bool is_file = response->file.length > 0;
    if (!http_write_response(connection->wsi, response, connection->stored->request.is_head) ||
        is_upgrade)
        return -1;
    connection->deadline_ms = uv_now(connection->server->library.loop) + RESPONSE_LIMIT_MS;
    lws_set_timeout(connection->wsi, NO_PENDING_TIMEOUT, 0);
    return is_file ? 0 : lws_http_transaction_completed(connection->wsi);
}

static int serve(Connection *connection)
{
    HttpResponse response = empty_response();
    connection->route.serve(connection->route.context, &connection->stored->request, &response);
    connection->postponed = response.postponed;
    if (!response.postponed)
        return respond(connection, &response, false);
    http_free_response(&response);
    return 0;
}

static int on_request(Connection *connection, bool is_upgrade)
{
    if (connection->stored)
        return -1; /* a second request */
    connection->stored = allocate(1, sizeof *connection->stored);
    HttpResponse refusal = empty_response();
    if (!accept_request(connection, is_upgrade, &refusal))
        return respond(connection, &refusal, is_upgrade);
    return is_upgrade ? 0 : serve(connection);
}

static int on_upgraded(Connection *connection)
{
    end_exchange(connection);
    websocket_on_open(&connection->socket, connection->wsi);
    connection->route.upgrade(connection->route.context, &connection->stored->request,
                              &connection->socket);
    return 0;
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, UNUSED void *user, void *in,
                    size_t size)
{
    Connection *connection = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (!connection)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return on_request(connection, false);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return strcasecmp(in, "websocket") == 0 ? on_request(connection, true) : -1;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return connection->postponed ? serve(connection) : 0;
    case LWS_CALLBACK_HTTP_FILE_COMPLETION:
        return -1;
    case LWS_CALLBACK_ESTABLISHED:
        return on_upgraded(connection);
    case LWS_CALLBACK_RECEIVE:
        return websocket_on_receive(&connection->socket, in, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_on_writable(&connection->socket);
    case LWS_CALLBACK_CLOSED:
        websocket_on_end(&connection->socket, "");
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        websocket_on_end(&connection->socket, "");
        end_exchange(connection);
        lws_set_opaque_user_data(wsi, NULL);
        free(connection->stored);
        free(connection);
        return 0;
    default:
        return 0;
    }
}

/* Accepting */

/* The oldest exchange of the subscriber that has the most. */
static Connection *choose_to_evict(const HttpServer *server)
{
    IpAddress subscribers[EXCHANGES_MAX];
    Connection *connections[EXCHANGES_MAX], *chosen = NULL;
    int count = 0, most = 0;
    for (const ListNode *node = server->exchanges.first; node; node = node->next, count++) {
        connections[count] = connection_at(node);
        subscribers[count] = ip_subscriber(connections[count]->from.ip);
    }
    for (int i = 0; i + most < count; i++) {
        int held = 0;
        for (int j = i; j < count; j++)
            held += memcmp(&subscribers[i], &subscribers[j], sizeof *subscribers) == 0;
        if (held > most) {
            most = held;
            chosen = connections[i];
        }
    }
    return chosen;
}

static void on_listener_readable(uv_poll_t *poll, int status, int events);

static void sweep(uv_timer_t *timer)
{
    HttpServer *server = timer->data;
    for (Connection *connection = connection_at(server->exchanges.first), *next; connection;
         connection = next) {
        next = connection_at(connection->node.next);
        if (uv_now(timer->loop) >= connection->deadline_ms)
            hang_up(connection);
    }
    uv_poll_start(&server->poll, UV_READABLE, on_listener_readable);
    if (server->exchange_count == 0)
        uv_timer_stop(timer);
}

static void adopt(HttpServer *server, SocketHandle socket, Address from)
{
    if (server->exchange_count == EXCHANGES_MAX)
        hang_up(choose_to_evict(server));
    /* On failure, the library closes the socket. */
    struct lws *wsi = lws_adopt_socket_vhost(server->library.host, (lws_sockfd_type)socket);
    if (!wsi)
        return;
    Connection *connection = allocate(1, sizeof *connection);
    *connection = (Connection){.server = server,
                               .wsi = wsi,
                               .from = from,
                               .is_exchange = true,
                               .deadline_ms = uv_now(server->library.loop) + REQUEST_LIMIT_MS};
    lws_set_opaque_user_data(wsi, connection);
    list_append(&server->exchanges, &connection->node);
    server->exchange_count++;
}

static void on_listener_readable(uv_poll_t *poll, UNUSED int status, UNUSED int events)
{
    HttpServer *server = poll->data;
    int code = 0;
    for (int i = 0; i < ACCEPTS_AT_ONCE && code == 0; i++) {
        SocketHandle socket;
        Address from;
        code = tcp_socket_accept(server->listener, &socket, from.ip.bytes, &from.port);
        if (code == 0)
            adopt(server, socket, from);
    }
    /* Out of descriptors, the listener would stay readable. It rests until the next sweep. */
    if (code == UV_EMFILE || code == UV_ENFILE)
        uv_poll_stop(poll);
    if (!uv_is_active((uv_handle_t *)&server->sweep_timer))
        uv_timer_start(&server->sweep_timer, sweep, SWEEP_PERIOD_MS, SWEEP_PERIOD_MS);
}

HttpServer *http_server_open(uv_loop_t *loop, Address local, Error *error)
{
    SocketHandle listener;
    int code = tcp_socket_listen(&listener, local.ip.bytes, local.port);
    if (code != 0) {
        error_set(error, "%s", uv_strerror(code));
        return NULL;
    }
    HttpServer *server = allocate(1, sizeof *server);
    server->listener = listener;
    if (!library_open(&server->library, loop, on_event, false, error)) {
        tcp_socket_close(listener);
        free(server);
        return NULL;
    }
    uv_poll_init_socket(loop, &server->poll, (uv_os_sock_t)listener);
    uv_timer_init(loop, &server->sweep_timer);
    server->poll.data = server->sweep_timer.data = server;
    uv_poll_start(&server->poll, UV_READABLE, on_listener_readable);
    return server;
}

void http_server_close(HttpServer *server)
{
    if (!server)
        return;
    uv_close((uv_handle_t *)&server->poll, NULL);
    uv_close((uv_handle_t *)&server->sweep_timer, NULL);
    library_close(&server->library); /* its turns of the loop finish closing those two */
    tcp_socket_close(server->listener);
    free(server->routes);
    free(server);
}

void http_server_add_route(HttpServer *server, HttpRoute route)
{
    server->routes =
        array_reserve(server->routes, server->route_count, &server->route_capacity, sizeof route);
    server->routes[server->route_count++] = route;
}

void http_server_set_screen(HttpServer *server, HttpScreen *screen, void *context)
{
    server->screen = screen;
    server->screen_context = context;
}

void http_server_resume(HttpServer *server)
{
    for (const ListNode *node = server->exchanges.first; node; node = node->next)
        if (connection_at(node)->postponed)
            lws_callback_on_writable(connection_at(node)->wsi);
}

uint16_t http_server_port(const HttpServer *server)
{
    return tcp_socket_port(server->listener);
}
