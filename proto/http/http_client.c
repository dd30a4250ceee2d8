#include "proto/http/http_client.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/list.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/lookup.h"
#include "proto/http/library.h"

enum {
    STEP_PERIOD_MS = 10, /* while a request is looking up a name or connecting */
    READS_PER_POLL = 64,
};

static const double STEP_LIMIT_S = 10, WAIT_S_MAX = 24 * 60 * 60;

/* A WebSocket or a POST, from its start until the library has let go of it. */
typedef struct {
    HttpClient *client;
    ListNode node;
    ServerAddress server;
    TextBuffer path;
    Lookup *lookup;    /* of the host, or of the one address that was given */
    int next_address;  /* of the lookup's */
    double deadline_s; /* of the lookup, or of this attempt */
    struct lws *wsi;   /* NULL between attempts */
    bool reached;      /* the server has taken it, so no other address is tried */
    bool distrusted;   /* its certificate */
    Error failure;

    WebSocket socket;
    HttpPosted *posted; /* NULL for a WebSocket */
    void *context;
    TextBuffer body; /* after LWS_PRE spare bytes */
    HttpAnswer answer;
} Request;

struct HttpClient {
    uv_loop_t *loop;
    uv_timer_t timer;
    Library plain, secure; /* each is opened when it is first needed, as TLS is slow to start */
    List requests;
    uint64_t reads;
};

static Request *request_at(const ListNode *node)
{
    return LIST_ITEM(node, Request, node);
}

static void step_requests(HttpClient *client);

static void on_timer(uv_timer_t *timer)
{
    step_requests(timer->data);
}

static void schedule_step(HttpClient *client, uint64_t wait_ms)
{
    if (client->loop && !uv_is_closing((uv_handle_t *)&client->timer))
        uv_timer_start(&client->timer, on_timer, wait_ms, 0);
}

/* The library's events */

static void end_attempt(Request *request)
{
    lws_set_opaque_user_data(request->wsi, NULL);
    request->wsi = request->socket.wsi = NULL;
    schedule_step(request->client, 0);
}

/* The library's own words are for its developers. */
static void note_failure(Request *request, const char *words)
{
    int status = (int)lws_http_client_http_response(request->wsi);
    if (status > 0)
        error_set(&request->failure, "it answered with HTTP status %d", status);
    else if (request->distrusted || strstr(words, "cert") || strstr(words, "X509"))
        error_set(&request->failure, "its certificate is not trusted");
    else
        error_set(&request->failure, "the connection failed");
}

static int add_post_headers(Request *request, uint8_t **at, size_t room)
{
    static const char TYPE[] = "application/json";
    /* Discord may block an agent that does not have this form. */
    static const char AGENT[] = "DiscordBot (Witchspace, " WITCHSPACE_VERSION ")";
    uint8_t *end = *at + room;
    request->reached = true;
    lws_client_http_body_pending(request->wsi, 1);
    lws_callback_on_writable(request->wsi);
    return lws_add_http_header_by_token(request->wsi, WSI_TOKEN_HTTP_CONTENT_TYPE,
                                        (const uint8_t *)TYPE, sizeof TYPE - 1, at, end) ||
           lws_add_http_header_by_name(request->wsi,
                                       (const uint8_t *)"user-agent:", (const uint8_t *)AGENT,
                                       sizeof AGENT - 1, at, end) ||
           lws_add_http_header_content_length(request->wsi, request->body.length - LWS_PRE, at,
                                              end);
}

static int write_post_body(Request *request)
{
    size_t size = request->body.length - LWS_PRE;
    request->body.length = LWS_PRE; /* so that it is written once */
    lws_client_http_body_pending(request->wsi, 0);
    return size > 0 && lws_write(request->wsi, (uint8_t *)request->body.bytes + LWS_PRE, size,
                                 LWS_WRITE_HTTP_FINAL) < 0;
}

/* Retry-After comes with a refusal. Discord also says when a request has used up its limit. */
static double read_wait_s(struct lws *wsi)
{
    static const char LEFT[] = "x-ratelimit-remaining:", RESET[] = "x-ratelimit-reset-after:";
    char text[32];
    bool asked = lws_hdr_copy(wsi, text, sizeof text, WSI_TOKEN_HTTP_RETRY_AFTER) > 0 ||
                 (lws_hdr_custom_copy(wsi, text, sizeof text, LEFT, sizeof LEFT - 1) > 0 &&
                  strtod(text, NULL) == 0 &&
                  lws_hdr_custom_copy(wsi, text, sizeof text, RESET, sizeof RESET - 1) > 0);
    return asked ? fmin(fmax(strtod(text, NULL), 0), WAIT_S_MAX) : 0;
}

static Request *find_request(const HttpClient *client, const struct lws *wsi)
{
    Request *request = client ? request_at(client->requests.first) : NULL;
    while (request && request->wsi != wsi)
        request = request_at(request->node.next);
    return request;
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *client, void *in,
                    size_t size)
{
    Request *request = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    /* An attempt that failed at once is destroyed later, when its request may have been freed. */
    if (request && reason == LWS_CALLBACK_WSI_DESTROY)
        request = find_request(client, wsi);
    if (!request)
        return reason == LWS_CALLBACK_CLIENT_ESTABLISHED ? -1 : 0;
    request->wsi = wsi;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        request->reached = true;
        error_set(&request->failure, "the connection was closed");
        return websocket_on_open(&request->socket, wsi);
    case LWS_CALLBACK_CLIENT_RECEIVE:
        request->client->reads++;
        return websocket_on_receive(&request->socket, in, size);
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return websocket_on_writable(&request->socket);
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return request->posted ? add_post_headers(request, in, size) : 0;
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        return request->posted ? write_post_body(request) : 0;
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        if (!request->posted)
            return 0;
        request->answer.status = (int)lws_http_client_http_response(wsi);
        request->answer.wait_s = read_wait_s(wsi);
        end_attempt(request);
        return -1;
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        request->distrusted |= size == 0; /* which is OpenSSL's verdict, and stands */
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        note_failure(request, in ? in : "");
        end_attempt(request);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        end_attempt(request);
        return 0;
    default:
        return 0;
    }
}

/* Stepping a request through its lookup and its attempts */

static void start_attempt(Request *request, IpAddress ip)
{
    HttpClient *client = request->client;
    const ServerAddress *server = &request->server;
    Library *library = server->tls ? &client->secure : &client->plain;
    if (!library->context &&
        !library_open(library, client->loop, on_event, server->tls, &request->failure))
        return;
    char ip_text[IP_TEXT_SIZE], host[SERVER_ADDRESS_TEXT_SIZE];
    snprintf(host, sizeof host, strchr(server->host, ':') ? "[%s]:%d" : "%s:%d", server->host,
             server->port);
    if (server->port == (server->tls ? HTTPS_PORT : HTTP_PORT))
        *strrchr(host, ':') = '\0';
    struct lws_client_connect_info info = {
        .context = library->context,
        .vhost = library->host,
        .address = ip_to_text(ip, ip_text),
        .port = server->port,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (server->tls ? LCCSCF_USE_SSL : 0),
        .alpn = "http/1.1",
        .host = host,
        .path = text_buffer_text(&request->path),
        .method = request->posted ? "POST" : NULL,
        .protocol = request->posted ? NULL : WEBSOCKET_PROTOCOL,
        .local_protocol_name = WEBSOCKET_PROTOCOL,
        .userdata = client,
        .opaque_user_data = request,
    };
    error_set(&request->failure, "the connection failed");
    request->deadline_s = monotonic_s() + STEP_LIMIT_S;
    request->wsi = lws_client_connect_via_info(&info);
}

static void abandon_attempt(Request *request)
{
    struct lws *wsi = request->wsi;
    end_attempt(request);
    lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

/* Returns false once the request has ended. */
static bool step_request(Request *request)
{
    bool is_late = monotonic_s() > request->deadline_s;
    if (request->wsi && !request->socket.wsi && (is_late || request->socket.closing)) {
        abandon_attempt(request);
        error_set(&request->failure, "there was no answer");
    }
    if (request->wsi)
        return true;
    if (request->reached || request->socket.closing)
        return false;
    if (lookup_state(request->lookup) == LOOKUP_WAITING)
        return !is_late;
    IpAddress ip;
    while (!request->wsi && lookup_address(request->lookup, request->next_address++, ip.bytes))
        start_attempt(request, ip);
    return request->wsi;
}

static void finish_request(Request *request)
{
    request->answer.failure = request->answer.status ? "" : request->failure.text;
    if (request->posted)
        request->posted(request->context, &request->answer);
    websocket_on_end(&request->socket, request->failure.text);
    lookup_end(request->lookup);
    text_buffer_free(&request->path);
    text_buffer_free(&request->body);
    free(request);
}

static void step_requests(HttpClient *client)
{
    for (Request *request = request_at(client->requests.first), *next; request; request = next) {
        bool goes_on = step_request(request);
        next = request_at(request->node.next);
        if (!goes_on) {
            list_remove(&client->requests, &request->node);
            finish_request(request);
        } else if (!request->socket.wsi) {
            schedule_step(client, STEP_PERIOD_MS);
        }
    }
}

static Request *start_request(HttpClient *client, const WebTarget *target)
{
    Request *request = allocate(1, sizeof *request);
    request->client = client;
    request->server = target->server;
    text_buffer_puts(&request->path, target->path);
    request->lookup = lookup_start(target->ip ? ip_to_text(*target->ip, (char[IP_TEXT_SIZE]){0})
                                              : target->server.host);
    request->deadline_s = monotonic_s() + STEP_LIMIT_S;
    error_set(&request->failure, "its name was not found");
    list_append(&client->requests, &request->node);
    schedule_step(client, 1);
    return request;
}

WebSocket *http_client_websocket(HttpClient *client, const WebTarget *target,
                                 WebSocketHandlers handlers)
{
    WebSocket *socket = &start_request(client, target)->socket;
    socket->handlers = handlers;
    return socket;
}

void http_client_post_json(HttpClient *client, const WebTarget *target, const char *json,
                           HttpPosted *done, void *context)
{
    Request *request = start_request(client, target);
    request->posted = done;
    request->context = context;
    text_buffer_printf(&request->body, "%*s%s", (int)LWS_PRE, "", json);
}

HttpClient *http_client_open(uv_loop_t *loop)
{
    HttpClient *client = allocate(1, sizeof *client);
    client->loop = loop;
    if (loop)
        uv_timer_init(loop, &client->timer);
    client->timer.data = client;
    return client;
}

/* The library reads a socket once for each call, so it is called until nothing more arrives. */
static void service(HttpClient *client, Library *library)
{
    for (int i = 0; library->context && i < READS_PER_POLL; i++) {
        uint64_t before = client->reads;
        lws_service(library->context, -1);
        if (client->reads == before)
            break;
    }
}

void http_client_poll(HttpClient *client)
{
    service(client, &client->plain);
    service(client, &client->secure);
    step_requests(client);
}

void http_client_close(HttpClient *client)
{
    if (!client)
        return;
    if (client->loop) {
        uv_close((uv_handle_t *)&client->timer, NULL);
        uv_run(client->loop, UV_RUN_NOWAIT);
    }
    library_close(&client->plain);
    library_close(&client->secure);
    while (client->requests.first)
        finish_request(request_at(list_pop(&client->requests)));
    free(client);
}
