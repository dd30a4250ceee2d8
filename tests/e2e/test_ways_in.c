/* The real client finds a way into a real server, on private networks that each lack something. */
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "proto/transport/stream_record.h"
#include "tests/support/ctl.h"
#include "tests/support/network.h"
#include "tests/support/scripted.h"
#include "tests/support/tcp_peer.h"

typedef struct {
    Machine hub, host, player;
    TestServer server;
} Town;

static void add_ipv6(Machine machine, const char *address)
{
    machine_run(machine, scratch_text("ip address add %s/64 dev eth nodad", address));
}

/* The host is 192.0.2.1, 192.0.2.11 and 2001:db8::1. The player is 192.0.2.2 and 2001:db8::2. */
static Town build_town(const char *const *arguments)
{
    Town town = {switch_create(), machine_create(), machine_create(), {.data = scratch_folder()}};
    machine_plug(town.player, "eth", town.hub, "192.0.2.2/24");
    add_ipv6(town.player, "2001:db8::2");
    machine_plug(town.host, "eth", town.hub, "192.0.2.1/24");
    add_ipv6(town.host, "2001:db8::1");
    machine_run(town.host, "ip address add 192.0.2.11/24 dev eth");
    town.server.program =
        program_start_with("witchspace-server",
                           ARGS("--data", town.server.data, "--set", "server.mode=deathmatch",
                                "--set", "match.fill=0"),
                           arguments);
    program_await(town.server.program, "listening");
    return town;
}

static void filter(Machine machine, const char *hook, const char *rule)
{
    machine_run(machine, scratch_text("nft 'add table inet wall; add chain inet wall %s "
                                      "{ type filter hook %s priority 0; }; "
                                      "add rule inet wall %s %s'",
                                      hook, hook, hook, rule));
}

static Scripted start_player(const Town *town, const char *const *arguments)
{
    machine_enter(town->player);
    return scripted_start(arguments);
}

/* Returns the transport. The time is printed for people, and never judged. */
static const char *fly(const Town *town, const char *const *arguments)
{
    double began_s = program_clock_seconds();
    Scripted client = start_player(town, arguments);
    const char *transport = json_text(scripted_until(&client, "screen", "flight"), "net.transport");
    print_message("%s by %s in %.2f s\n", arguments[0], transport,
                  program_clock_seconds() - began_s);
    scripted_step(&client, "down /");
    scripted_until(&client, "ship.speed", "1");
    scripted_quit(&client);
    return transport;
}

static void expect_refusal(const Town *town, const char *const *arguments, const char *reason)
{
    Scripted client = start_player(town, arguments);
    assert_string_equal(json_text(scripted_until(&client, "screen", "refusal"), "refusal.reason"),
                        reason);
    scripted_quit(&client);
}

TEST(udp_is_preferred_and_tcp_takes_over_where_either_end_blocks_it)
{
    Town town = build_town(NULL);
    assert_string_equal(fly(&town, ARGS("192.0.2.1")), "udp");
    assert_string_equal(fly(&town, ARGS("192.0.2.1", "--transport", "tcp")), "tcp");
    filter(town.player, "output", "meta l4proto udp drop");
    assert_string_equal(fly(&town, ARGS("192.0.2.1")), "tcp");
    machine_run(town.player, "nft flush ruleset");
    filter(town.host, "input", "meta l4proto udp drop");
    assert_string_equal(fly(&town, ARGS("http://192.0.2.1:19840")), "tcp");
}

TEST(a_second_address_answers_through_a_firewall_and_a_dead_first_one_is_passed_over)
{
    Town town = build_town(NULL);
    filter(town.player, "input", "meta l4proto udp ct state new drop");
    assert_string_equal(fly(&town, ARGS("192.0.2.11")), "udp");
    filter(town.host, "input", "ip daddr 192.0.2.1 drop");
    network_set_names("192.0.2.1 game.test\n192.0.2.11 game.test\n");
    assert_string_equal(fly(&town, ARGS("game.test")), "udp");
}

TEST(a_player_with_only_ipv6_gets_in_and_a_ban_covers_their_network)
{
    Town town = build_town(NULL);
    machine_run(town.player, "ip address del 192.0.2.2/24 dev eth");
    network_set_names("192.0.2.1 game.test\n2001:db8::1 game.test\n");
    assert_string_equal(fly(&town, ARGS("[2001:db8::1]:19840")), "tcp");
    assert_string_equal(fly(&town, ARGS("game.test")), "tcp");
    ctl(&town.server, ARGS("ban", "2001:db8::abcd"));
    expect_refusal(&town, ARGS("game.test"), "banned");
    ctl(&town.server, ARGS("unban", "2001:db8::/64"));
    fly(&town, ARGS("2001:db8::1"));
}

TEST(a_pilot_moves_to_tcp_when_udp_dies_in_flight)
{
    Town town = build_town(NULL);
    Scripted client = start_player(&town, ARGS("192.0.2.1"));
    scripted_until(&client, "screen", "flight");
    scripted_until(&client, "net.transport", "udp");
    scripted_step(&client, "down /");
    scripted_until(&client, "ship.speed", "1");
    scripted_step(&client, "up /");
    filter(town.host, "input", "meta l4proto udp drop");
    double began_s = program_clock_seconds();
    scripted_until(&client, "net.transport", "tcp");
    print_message("moved over in %.2f s\n", program_clock_seconds() - began_s);
    /* The server never lost the pilot, and it is the same slow ship. */
    program_await(town.server.program, "left (replaced)");
    scripted_until(&client, "ship.speed", "1");
    scripted_quit(&client);
}

TEST(a_stranger_at_one_of_an_invitations_addresses_is_passed_over)
{
    Town town = build_town(NULL);
    const char *key = strstr(program_output(town.server.program), "server key ");
    machine_enter(town.player);
    TestServer stranger = test_server_start(NULL);
    fly(&town, ARGS(scratch_text("http://%s/play#key=%.64s,at=192.0.2.1:19840", stranger.address,
                                 key + strlen("server key "))));
    assert_null(strstr(program_output(stranger.program), "joined"));
}

/* The server block of the manual, with a certificate that only this test trusts. */
static void start_nginx(const char *folder)
{
    const char *manual = scratch_read(SOURCE_DIR "/docs/host/proxy.md");
    const char *block = strstr(manual, "server {");
    scratch_write(folder, "manual.conf",
                  scratch_text("%.*s", (int)(strstr(block, "```") - block), block));
    scratch_write(folder, "nginx.conf",
                  "daemon off; master_process off; user root; pid nginx.pid; events {}\n"
                  "http { access_log off; client_body_temp_path .; proxy_temp_path .;\n"
                  "fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .; include site.conf;\n"
                  /* A player who writes the header for themselves. */
                  "server { listen 8080; location / { proxy_pass http://192.0.2.1:19840;\n"
                  "proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade;\n"
                  "proxy_set_header Connection upgrade;\n"
                  "proxy_set_header X-Forwarded-For 203.0.113.9; } } }\n");
    const char *commands = scratch_text(
        "cd %s; sed 's|/etc/letsencrypt/live/game.example.org/||' manual.conf >site.conf\n"
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
        "-keyout privkey.pem -out fullchain.pem -subj /CN=game.example.org "
        "-addext subjectAltName=DNS:game.example.org 2>/dev/null\n"
        "echo ready; PATH=$PATH:/usr/sbin; exec nginx -e stderr -p . -c nginx.conf",
        folder);
    program_await(program_start("sh", ARGS("-ec", commands)), "ready");
}

TEST(behind_nginx_with_tls_the_players_own_address_counts)
{
    Town town =
        build_town(ARGS("--set", "web.proxies=127.0.0.1", "--set", "web.names=game.example.org"));
    const char *folder = scratch_folder();
    start_nginx(folder);
    machine_run(town.host, "for i in $(seq 600); do ss -Hltn sport = 443 | grep -q . && exit; "
                           "sleep 0.05; done; exit 1");
    network_set_names("192.0.2.1 game.example.org other.example.org\n");
    expect_refusal(&town, ARGS("https://game.example.org"), "no_answer"); /* it is not trusted */
    setenv("SSL_CERT_FILE", scratch_text("%s/fullchain.pem", folder), true);
    expect_refusal(&town, ARGS("https://other.example.org"), "no_answer");
    assert_string_equal(fly(&town, ARGS("https://game.example.org")), "tcp");
    program_await(town.server.program, "joined to fly from 192.0.2.2 ");

    Outcome crowd = program_run(
        "witchspace-load", ARGS("https://game.example.org", "--pilots", "4", "--seconds", "1"));
    assert_contains(crowd.output, "pilots_connected 4\n"); /* handshakes that overlap */

    fly(&town, ARGS("192.0.2.1:8080", "--transport", "tcp"));
    program_await(town.server.program, "joined to fly from 192.0.2.1 ");

    ctl(&town.server, ARGS("ban", "192.0.2.2"));
    expect_refusal(&town, ARGS("https://game.example.org"), "banned");
    expect_refusal(&town, ARGS("192.0.2.1", "--transport", "tcp"), "banned");
    unsetenv("SSL_CERT_FILE");
}

/* What the server sends to a WebSocket with these headers, up to and including `part`. */
static const char *upgrade(TcpPeer *peer, uv_loop_t *loop, const TestServer *server,
                           const char *headers, const char *part)
{
    const char *request = scratch_text(
        "GET /link HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n%s\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n",
        headers);
    tcp_peer_connect(peer, loop, server->port);
    tcp_peer_send(peer, request, strlen(request));
    return tcp_peer_await(peer, part);
}

static const char PING[] = "\x82\x07\x02";

TEST(a_foreign_page_is_refused_and_a_browser_on_loopback_has_limits)
{
    static const char OWN_PAGE[] = "Host: localhost\r\nOrigin: http://localhost";
    TestServer server = test_server_start(ARGS("--set", "server.max_per_address=1"));
    uv_loop_t loop;
    uv_loop_init(&loop);
    TcpPeer peers[5];
    assert_contains(
        upgrade(&peers[0], &loop, &server, "Host: localhost\r\nOrigin: http://a.test", NULL),
        "web.origins");
    assert_contains(
        upgrade(&peers[1], &loop, &server, "Host: a.test\r\nOrigin: http://a.test", NULL),
        "web.names");
    assert_contains(upgrade(&peers[2], &loop, &server, "Host: a.test", PING), PING);
    assert_contains(upgrade(&peers[3], &loop, &server, OWN_PAGE, PING), PING);
    upgrade(&peers[4], &loop, &server, OWN_PAGE, NULL);
    const char refusal[] = {RECORD_CLOSE, 0, 1, REFUSAL_TOO_MANY_ATTEMPTS};
    const TextBuffer *sent = &peers[4].received;
    bool refused = false;
    for (size_t i = 0; i + sizeof refusal <= sent->length; i++)
        refused |= memcmp(sent->bytes + i, refusal, sizeof refusal) == 0;
    assert_true(refused);
    for (int i = 0; i < COUNT_OF(peers); i++)
        tcp_peer_close(&peers[i]);
    uv_loop_close(&loop);
}

TEST(the_servers_own_name_needs_no_listing_and_listed_names_work_beside_it)
{
    TestServer server = test_server_start(
        ARGS("--set", "network.address=own.test", "--set", "web.names=listed.test"));
    const char *const headers[] = {"Host: own.test\r\nOrigin: http://own.test",
                                   "Host: listed.test\r\nOrigin: http://listed.test"};
    uv_loop_t loop;
    uv_loop_init(&loop);
    TcpPeer peers[COUNT_OF(headers)];
    for (int i = 0; i < COUNT_OF(headers); i++)
        assert_contains(upgrade(&peers[i], &loop, &server, headers[i], PING), PING);
    for (int i = 0; i < COUNT_OF(peers); i++)
        tcp_peer_close(&peers[i]);
    uv_loop_close(&loop);
}

static const char *tcp_listeners(Machine machine)
{
    machine_enter(machine);
    return program_run("sh", ARGS("-c", "ss -Hltn | awk '{ print $4 }'")).output;
}

TEST(tcp_listens_only_where_it_is_told_and_a_busy_port_leaves_udp_working)
{
    assert_string_equal(tcp_listeners(build_town(ARGS("--set", "network.tcp=false")).host), "");
    assert_string_equal(tcp_listeners(build_town(ARGS("--set", "network.ipv6=false")).host),
                        "0.0.0.0:19840\n");
    Town town = build_town(ARGS("--bind", "192.0.2.11", "--set", "metrics.bind=192.0.2.1", "--set",
                                "metrics.port=30000"));
    assert_non_null(strstr(tcp_listeners(town.host), "192.0.2.11:19840\n"));
    Program *second =
        program_start("witchspace-server", ARGS("--data", scratch_folder(), "--port", "30000",
                                                "--set", "server.mode=deathmatch"));
    program_await(second, "cannot listen on TCP port 30000: address already in use");
    program_await(second, "listening");
    assert_string_equal(fly(&town, ARGS("192.0.2.1:30000")), "udp");

    Scripted solo = start_player(&town, NULL);
    scripted_choose(&solo, "Quick match");
    scripted_until(&solo, "connected", "true");
    assert_string_equal(tcp_listeners(town.player), "");
    scripted_quit(&solo);
}

static Outcome arrive_together(const Town *town, const char *pilots, const char *transport)
{
    machine_enter(town->player);
    return program_run("witchspace-load", ARGS("192.0.2.1", "--pilots", pilots, "--seconds", "1",
                                               "--transport", transport));
}

TEST(thirty_new_commanders_behind_one_router_all_get_in_and_the_limit_is_live)
{
    const char *settings = scratch_write(scratch_folder(), "witchspace.ini", "");
    Town town = build_town(ARGS("--config", settings, "--set", "server.mode=universe"));
    Outcome club = arrive_together(&town, "30", "auto");
    assert_int_equal(club.status, 0);
    assert_non_null(strstr(club.output, "pilots_connected 30\n"));

    machine_run(town.host,
                scratch_text("printf '[server]\\nmax_per_address = 1\\n' >%s", settings));
    ctl(&town.server, ARGS("reload"));
    Outcome pair = arrive_together(&town, "2", "tcp");
    assert_int_not_equal(pair.status, 0);
    assert_null(strstr(pair.output, "pilots_connected 2\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(udp_is_preferred_and_tcp_takes_over_where_either_end_blocks_it),
        program_test(
            a_second_address_answers_through_a_firewall_and_a_dead_first_one_is_passed_over),
        program_test(a_player_with_only_ipv6_gets_in_and_a_ban_covers_their_network),
        program_test(a_pilot_moves_to_tcp_when_udp_dies_in_flight),
        program_test(a_stranger_at_one_of_an_invitations_addresses_is_passed_over),
        program_test(behind_nginx_with_tls_the_players_own_address_counts),
        program_test(a_foreign_page_is_refused_and_a_browser_on_loopback_has_limits),
        program_test(the_servers_own_name_needs_no_listing_and_listed_names_work_beside_it),
        program_test(tcp_listens_only_where_it_is_told_and_a_busy_port_leaves_udp_working),
        program_test(thirty_new_commanders_behind_one_router_all_get_in_and_the_limit_is_live),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
