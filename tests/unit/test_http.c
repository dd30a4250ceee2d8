/* The HTTP server and client, talking to each other on one loop. */
#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "proto/http/http_client.h"
#include "proto/http/http_server.h"
#include "tests/support/scratch.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_arrive_whole_and_in_order_however_many_are_queued),
        cmocka_unit_test(a_socket_that_fails_says_why),
        cmocka_unit_test(closing_either_end_tells_the_handlers_that_are_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
