/* A real server posts to a stand-in for Discord, in a network namespace that has only loopback. */
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "tests/support/chat_link.h"
#include "tests/support/ctl.h"
#include "tests/support/json.h"
#include "tests/support/network.h"
#include "tests/support/tcp_peer.h"

#define SECRET "hush-1984"
#define PORT "8080"
#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

static TestServer start_server(const char *scheme, const char *delay)
{
    machine_create();
    const char *data = scratch_folder();
    scratch_write(
        data, "witchspace.ini",
        scratch_text("[moderation]\nwebhook = %s://127.0.0.1:" PORT "/api/" SECRET "\n", scheme));
    return test_server_start_in(
        data, ARGS("--set", "server.mode=deathmatch", "--set", "match.fill=0", "--set", delay));
}

static void on_connection(UNUSED uv_stream_t *listener, UNUSED int status)
{
}

static void listen_on(uv_loop_t *loop, uv_tcp_t *listener)
{
    struct sockaddr_in address;
    uv_loop_init(loop);
    uv_tcp_init(loop, listener);
    uv_ip4_addr("127.0.0.1", 8080, &address);
    uv_tcp_bind(listener, (struct sockaddr *)&address, 0);
    assert_int_equal(uv_listen((uv_stream_t *)listener, 1, on_connection), 0);
}

static void stop_listening(uv_tcp_t *listener)
{
    uv_close((uv_handle_t *)listener, NULL);
    uv_run(listener->loop, UV_RUN_DEFAULT);
    uv_loop_close(listener->loop);
}

/* Returns the text of the next post. */
static const char *receive_post(uv_tcp_t *listener, int status, const char *headers)
{
    TcpPeer peer;
    tcp_peer_accept(&peer, listener);
    const char *request = tcp_peer_await(&peer, "\"flags\":4}");
    assert_contains(request, "POST /api/" SECRET " ");
    assert_contains(request, "\"allowed_mentions\":{\"parse\":[]}");
    assert_contains(request, "DiscordBot (Witchspace, " WITCHSPACE_VERSION ")\r\n");
    const cJSON *body = json_parse(strstr(request, "\r\n\r\n"));
    const char *answer =
        scratch_text("HTTP/1.1 %d So\r\n%sContent-Length: 0\r\n\r\n", status, headers);
    tcp_peer_send(&peer, answer, strlen(answer));
    tcp_peer_close(&peer);
    return json_text(body, "content");
}

TEST(lines_outlast_a_dead_receiver_and_arrive_as_plain_text)
{
    TestServer server = start_server("http", "watch.match_delay_seconds=0");
    Member ann = member_join(&server, "A_n_n");
    program_await(server.program, "the webhook cannot be reached");
    member_say(&ann, AUDIENCE_LOCAL, "", "@everyone <@1> **hi** http://a.test");
    member_say(&ann, AUDIENCE_ONE, "A_n_n", "private");
    member_say(&ann, AUDIENCE_LOCAL, "", "/password");
    test_link_await(ann.link, MSG_COMMAND_REPLY);
    uv_loop_t loop;
    uv_tcp_t listener;
    listen_on(&loop, &listener);
    const char *text = "";
    while (!strstr(text, "everyone"))
        text = scratch_text("%s%s\n", text, receive_post(&listener, 204, ""));
    assert_string_equal(text, "`join` A\\_n\\_n has joined.\n"
                              "`chat` **A\\_n\\_n**: @" ZERO_WIDTH_SPACE
                              "everyone \\<" ZERO_WIDTH_SPACE "@" ZERO_WIDTH_SPACE
                              "1\\> \\*\\*hi\\*\\* http:" ZERO_WIDTH_SPACE "//a.test\n");
    program_await(server.program, "the webhook works again");
    stop_listening(&listener);
    link_close(ann.link);
    test_server_stop(&server);
    assert_null(strstr(program_output(server.program), SECRET));
}

TEST(nothing_is_posted_ahead_of_the_spectators_and_a_silent_receiver_holds_up_nothing)
{
    TestServer server = start_server("http", "watch.match_delay_seconds=2");
    uv_loop_t loop;
    uv_tcp_t listener;
    listen_on(&loop, &listener);
    double before_s = monotonic_s();
    Member ann = member_join(&server, "Ann");
    TcpPeer peer;
    tcp_peer_accept(&peer, &listener);
    assert_true(monotonic_s() - before_s >= 2); /* a slow machine only makes it longer */
    assert_contains(member_command(&ann, "/key"), key_of(&ann.identity));
    link_close(ann.link);
    test_server_stop(&server);
    tcp_peer_close(&peer);
    stop_listening(&listener);
}

TEST(a_post_waits_as_long_as_the_receiver_asks_and_none_goes_to_a_deleted_webhook)
{
    TestServer server = start_server("http", "watch.match_delay_seconds=0");
    uv_loop_t loop;
    uv_tcp_t listener;
    listen_on(&loop, &listener);
    double before_s = monotonic_s();
    link_close(member_join(&server, "Ann").link);
    assert_contains(receive_post(&listener, 429, "Retry-After: 5\r\n"), "Ann");
    assert_contains(receive_post(&listener, 204,
                                 "X-RateLimit-Remaining: 0\r\nX-RateLimit-Reset-After: 3.5\r\n"),
                    "Ann");
    link_close(member_join(&server, "Ben").link);
    assert_contains(receive_post(&listener, 404, ""), "Ben");
    assert_true(monotonic_s() - before_s >= 8.4); /* a slow machine only makes it longer */
    program_await(server.program, "the webhook does not exist");

    link_close(member_join(&server, "Unheard").link);
    sleep_ms(4500); /* past the next turn to post */
    scratch_write(server.data, "witchspace.ini",
                  "[moderation]\nwebhook = http://localhost:" PORT "/api/" SECRET "\n");
    ctl(&server, ARGS("reload"));
    link_close(member_join(&server, "Cy").link);
    assert_contains(receive_post(&listener, 401, ""), "Cy has joined"); /* no post came between */
    program_await(server.program, "(status 401)");
    stop_listening(&listener);
}

TEST(a_certificate_that_nobody_vouches_for_is_sent_nothing)
{
    TestServer server = start_server("https", "watch.match_delay_seconds=0");
    const char *key = scratch_text("%s/key", server.data),
               *crt = scratch_text("%s/crt", server.data);
    program_run("openssl",
                ARGS("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                     "-nodes", "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1",
                     "-keyout", key, "-out", crt));
    Program *impostor = program_start(
        "openssl", ARGS("s_server", "-accept", "127.0.0.1:" PORT, "-key", key, "-cert", crt));
    program_await(impostor, "ACCEPT");
    Member ann = member_join(&server, "Ann");
    assert_contains(program_await(server.program, "the webhook cannot be reached"), "certificate");
    assert_null(strstr(program_output(impostor), SECRET));
    link_close(ann.link);
}

TEST(the_url_is_kept_off_the_command_line_and_out_of_errors)
{
    const char *data = scratch_folder();
    Outcome outcome =
        program_run("witchspace-server", ARGS("--data", data, "--check-config", "--set",
                                              "moderation.webhook=http://127.0.0.1/" SECRET));
    assert_contains(outcome.errors, "WITCHSPACE_WEBHOOK");
    scratch_write(data, "witchspace.ini", "[moderation]\nwebhook = ftp://127.0.0.1/" SECRET "\n");
    outcome = program_run("witchspace-server", ARGS("--data", data, "--check-config"));
    assert_contains(outcome.errors, "must be a URL");
    assert_null(strstr(outcome.errors, SECRET));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_url_is_kept_off_the_command_line_and_out_of_errors),
        program_test(lines_outlast_a_dead_receiver_and_arrive_as_plain_text),
        program_test(
            nothing_is_posted_ahead_of_the_spectators_and_a_silent_receiver_holds_up_nothing),
        program_test(a_post_waits_as_long_as_the_receiver_asks_and_none_goes_to_a_deleted_webhook),
        program_test(a_certificate_that_nobody_vouches_for_is_sent_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
