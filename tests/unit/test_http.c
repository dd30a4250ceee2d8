/* The HTTP server and client, talking to each other on one loop. */
#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "proto/http/http_client.h"
#include "proto/http/http_server.h"
#include "tests/support/scratch.h"
#include "tests/support/tcp_peer.h"

typedef struct {
    uv_loop_t loop;
    HttpServer *server;
    HttpClient *client;
    WebSocket *accepted;
    int opened, closed, accepted_closed, messages, status;
    TextBuffer received;
    Error failure;
} Rig;

static void echo(void *context, const uint8_t *bytes, size_t size)
{
    websocket_send(((Rig *)context)->accepted, bytes, size);
}

static void on_accepted_closed(void *context, UNUSED const char *failure)
{
    ((Rig *)context)->accepted_closed++;
}

static void on_upgrade(void *context, UNUSED const HttpRequest *request, WebSocket *socket)
{
    Rig *rig = context;
    rig->accepted = socket;
    websocket_set_handlers(socket, (WebSocketHandlers){NULL, echo, on_accepted_closed, rig});
}

static void rig_open(Rig *rig)
{
    *rig = (Rig){0};
    assert_int_equal(uv_loop_init(&rig->loop), 0);
    rig->server = http_server_open(&rig->loop, (Address){.ip = ip_loopback()}, &rig->failure);
    assert_non_null(rig->server);
    rig->client = http_client_open(&rig->loop);
    http_server_add_route(rig->server, (HttpRoute){"/echo/*", NULL, on_upgrade, rig});
}

static void rig_close(Rig *rig)
{
    http_client_close(rig->client);
    http_server_close(rig->server);
    assert_int_equal(uv_loop_close(&rig->loop), 0);
    text_buffer_free(&rig->received);
}

static void run_until(Rig *rig, const int *counter, int count)
{
    while (*counter < count)
        uv_run(&rig->loop, UV_RUN_ONCE);
}

static void on_opened(void *context)
{
    ((Rig *)context)->opened++;
}

static void on_received(void *context, const uint8_t *bytes, size_t size)
{
    Rig *rig = context;
    rig->messages++;
    text_buffer_append(&rig->received, (const char *)bytes, size);
}

static void on_closed(void *context, const char *failure)
{
    Rig *rig = context;
    rig->closed++;
    error_set(&rig->failure, "%s", failure);
}

static WebSocket *open_socket(Rig *rig, uint16_t port, const char *path)
{
    WebTarget target = {.server = {.host = "localhost", .port = port}, .path = path};
    return http_client_websocket(rig->client, &target,
                                 (WebSocketHandlers){on_opened, on_received, on_closed, rig});
}

TEST(messages_arrive_whole_and_in_order_however_many_are_queued)
{
    enum { MESSAGES = 100 };
    Rig rig;
    rig_open(&rig);
    WebSocket *socket = open_socket(&rig, http_server_port(rig.server), "/echo/1");
    TextBuffer sent = {0};
    for (int i = 0; i < MESSAGES; i++) {
        uint8_t bytes[WEBSOCKET_MESSAGE_BYTES_MAX];
        size_t size = i % 2 ? sizeof bytes : (size_t)i + 1;
        memset(bytes, i, size);
        websocket_send(socket, bytes, size);
        text_buffer_append(&sent, (const char *)bytes, size);
    }
    assert_true(websocket_backlog_bytes(socket) >= sent.length);
    run_until(&rig, &rig.messages, MESSAGES);
    assert_int_equal(rig.opened, 1);
    assert_int_equal(rig.received.length, sent.length);
    assert_memory_equal(rig.received.bytes, sent.bytes, sent.length);
    assert_int_equal(websocket_backlog_bytes(socket), 0);
    text_buffer_free(&sent);

    websocket_send(rig.accepted, (const uint8_t *)"bye", 3);
    websocket_close(rig.accepted);
    run_until(&rig, &rig.closed, 1);
    assert_int_equal(rig.messages, MESSAGES + 1);
    rig_close(&rig);
    assert_int_equal(rig.accepted_closed, 0);
}

TEST(a_socket_that_fails_says_why)
{
    Rig rig;
    rig_open(&rig);
    uint16_t port = http_server_port(rig.server);
    open_socket(&rig, port, "/nowhere");
    run_until(&rig, &rig.closed, 1);
    assert_string_equal(rig.failure.text, "it answered with HTTP status 404");
    assert_null(http_server_open(&rig.loop, (Address){ip_loopback(), port}, &rig.failure));
    assert_string_equal(rig.failure.text, "address already in use");

    http_server_close(rig.server);
    rig.server = NULL;
    open_socket(&rig, port, "/echo/");
    run_until(&rig, &rig.closed, 2);
    assert_string_equal(rig.failure.text, "the connection failed");
    assert_int_equal(rig.opened, 0);
    rig_close(&rig);
}

TEST(closing_either_end_tells_the_handlers_that_are_left)
{
    Rig rig;
    rig_open(&rig);
    open_socket(&rig, http_server_port(rig.server), "/echo/");
    run_until(&rig, &rig.opened, 1);
    websocket_close(open_socket(&rig, http_server_port(rig.server), "/echo/"));
    rig_close(&rig);
    assert_int_equal(rig.closed, 1);
    assert_int_equal(rig.accepted_closed, 1);
}

static void serve_greeting(UNUSED void *context, const HttpRequest *request, HttpResponse *response)
{
    http_response_header(response, "x-name", "A\r\nb");
    text_buffer_printf(&response->body, "%s via %d [%s]", request->path, request->via,
                       request->forwarded_for);
}

static void serve_file(void *path, UNUSED const HttpRequest *request, HttpResponse *response)
{
    text_buffer_puts(&response->file, path);
}

static void serve_text(void *text, UNUSED const HttpRequest *request, HttpResponse *response)
{
    text_buffer_puts(&response->body, text);
}

/* The whole answer to a request with these lines. */
static const char *ask(Rig *rig, const char *lines)
{
    TcpPeer peer;
    tcp_peer_connect(&peer, &rig->loop, http_server_port(rig->server));
    const char *request = scratch_text("%s\r\n\r\n", lines);
    tcp_peer_send(&peer, request, strlen(request));
    const char *answer = scratch_text("%s", tcp_peer_await(&peer, NULL));
    tcp_peer_close(&peer);
    return answer;
}

static const char *body_of(const char *answer)
{
    assert_contains(answer, "\r\n\r\n");
    return strstr(answer, "\r\n\r\n") + strlen("\r\n\r\n");
}

TEST(routes_serve_text_and_files_of_any_size)
{
    Rig rig;
    rig_open(&rig);
    const char *big = scratch_text("%5000000s", "end");
    const char *path = scratch_write(scratch_folder(), "big", big);
    http_server_add_route(rig.server, (HttpRoute){"/hi*", serve_greeting, NULL, NULL});
    http_server_add_route(rig.server, (HttpRoute){"/hi/file", serve_file, NULL, (void *)path});
    http_server_add_route(rig.server, (HttpRoute){"/hi", serve_text, NULL, (void *)big});

    const char *answer = ask(&rig, "GET /a/../hi%21?name=A HTTP/1.1\r\n"
                                   "X-Forwarded-For: 192.0.2.1\r\nX-Forwarded-For: 192.0.2.2");
    assert_contains(answer, "x-name: A  b\r\n");
    assert_contains(body_of(answer), "/hi! via 1 [192.0.2.1,");
    assert_contains(body_of(answer), "192.0.2.2]");
    assert_true(strcmp(body_of(ask(&rig, "GET /hi HTTP/1.0")), big) == 0);
    assert_true(strcmp(body_of(ask(&rig, "GET /hi/file HTTP/1.1")), big) == 0);
    assert_string_equal(body_of(ask(&rig, "HEAD /hi HTTP/1.1")), "");
    assert_string_equal(body_of(ask(&rig, "HEAD /hi/file HTTP/1.1")), "");
    assert_contains(ask(&rig, "GET /echo/ HTTP/1.1"), " 404 ");
    assert_contains(ask(&rig, "DELETE /hi HTTP/1.1"), " 405 ");
    assert_contains(ask(&rig, scratch_text("GET /hi HTTP/1.1\r\nHost: %0600d", 0)), " 400 ");
    assert_null(strstr(ask(&rig, scratch_text("GET /hi HTTP/1.1\r\nCookie: %09000d", 0)), " 200 "));
    rig_close(&rig);
}

TEST(an_oversized_message_ends_the_socket)
{
    static const char UPGRADE[] =
        "GET /echo/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
    static const uint8_t START_OF_65535_BYTES[5000] = {0x82, 0xfe, 0xff, 0xff};
    Rig rig;
    rig_open(&rig);
    TcpPeer peer;
    tcp_peer_connect(&peer, &rig.loop, http_server_port(rig.server));
    tcp_peer_send(&peer, UPGRADE, strlen(UPGRADE));
    assert_contains(tcp_peer_await(&peer, "\r\n\r\n"), " 101 ");
    tcp_peer_send(&peer, START_OF_65535_BYTES, sizeof START_OF_65535_BYTES);
    assert_contains(tcp_peer_await(&peer, "\x03\xf1"), "\x03\xf1"); /* status 1009 */
    tcp_peer_close(&peer);
    run_until(&rig, &rig.accepted_closed, 1);
    rig_close(&rig);
}

TEST(silent_connections_give_way_and_then_time_out)
{
    enum { PEERS = 257 };
    static TcpPeer peers[PEERS];
    Rig rig;
    rig_open(&rig);
    for (int i = 0; i < PEERS; i++)
        tcp_peer_connect(&peers[i], &rig.loop, http_server_port(rig.server));
    tcp_peer_await(&peers[0], NULL);
    assert_false(peers[PEERS - 1].ended);
    assert_contains(ask(&rig, "GET / HTTP/1.1"), " 404 ");
    tcp_peer_send(&peers[PEERS - 1], "GET /", strlen("GET /"));
    for (int i = 0; i < PEERS; i++) {
        tcp_peer_await(&peers[i], NULL);
        tcp_peer_close(&peers[i]);
    }
    rig_close(&rig);
}

static void on_posted(void *context, const HttpAnswer *answer)
{
    Rig *rig = context;
    rig->status = answer->status;
    rig->closed++;
}

static void on_connection(UNUSED uv_stream_t *listener, UNUSED int status)
{
}

TEST(a_post_carries_its_json_and_follows_no_redirect)
{
    Rig rig;
    rig_open(&rig);
    uv_tcp_t listener;
    struct sockaddr_in address;
    uv_tcp_init(&rig.loop, &listener);
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_bind(&listener, (struct sockaddr *)&address, 0);
    assert_int_equal(uv_listen((uv_stream_t *)&listener, 1, on_connection), 0);
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &(int){sizeof address});
    WebTarget target = {.server = {.host = "127.0.0.1", .port = ntohs(address.sin_port)},
                        .path = "/hook?a=1"};
    const int statuses[] = {204, 302, 429};
    for (int i = 0; i < COUNT_OF(statuses); i++) {
        http_client_post_json(rig.client, &target, "{\"a\": 1}", on_posted, &rig);
        TcpPeer peer;
        tcp_peer_accept(&peer, &listener);
        const char *request = tcp_peer_await(&peer, "}");
        assert_contains(request, "POST /hook?a=1 HTTP/1.1");
        assert_contains(request, "content-length: 8\r\n");
        assert_string_equal(body_of(request), "{\"a\": 1}");
        const char *answer = scratch_text("HTTP/1.1 %d So\r\nLocation: /b\r\n\r\n", statuses[i]);
        tcp_peer_send(&peer, answer, strlen(answer));
        run_until(&rig, &rig.closed, i + 1);
        assert_int_equal(rig.status, statuses[i]);
        tcp_peer_close(&peer);
    }
    uv_close((uv_handle_t *)&listener, NULL);
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_arrive_whole_and_in_order_however_many_are_queued),
        cmocka_unit_test(a_socket_that_fails_says_why),
        cmocka_unit_test(closing_either_end_tells_the_handlers_that_are_left),
        cmocka_unit_test(routes_serve_text_and_files_of_any_size),
        cmocka_unit_test(an_oversized_message_ends_the_socket),
        cmocka_unit_test(a_post_carries_its_json_and_follows_no_redirect),
        cmocka_unit_test(silent_connections_give_way_and_then_time_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
