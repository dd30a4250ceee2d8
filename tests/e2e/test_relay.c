/* Invitations and the relay, with the real programs in network namespaces. */
#include <string.h>

#include "proto/codec/limits.h"
#include "tests/support/capture.h"
#include "tests/support/ctl.h"
#include "tests/support/network.h"
#include "tests/support/scripted.h"
#include "tests/support/tcp_peer.h"

#define RELAY "198.51.100.1"
#define PLAYER_ADDRESS "198.51.100.3"

/* A directory that relays, a private game in one home, and a player in another. */
typedef struct {
    Machine office;
    Program *directory;
    Home host, player;
    TestServer server;
    const char *invitation;
} World;

static Program *start_directory(Machine office)
{
    machine_enter(office);
    Program *directory = program_start("witchspace-directory", ARGS("--relay"));
    program_await(directory, "listening");
    return directory;
}

static TestServer start_server(Machine machine, const char *const *arguments)
{
    machine_enter(machine);
    TestServer server = {.data = scratch_folder()};
    server.program = program_start_with(
        "witchspace-server", ARGS("--data", server.data, "--set", "server.mode=deathmatch"),
        arguments);
    program_await(server.program, "invitation: http");
    return server;
}

static const char *invitation_of(const TestServer *server)
{
    const char *answer = ctl(server, ARGS("invite"));
    return scratch_text("%.*s", (int)strcspn(answer, "\n"), answer);
}

static void await_log(const TestServer *server, const char *part)
{
    if (!strstr(program_output(server->program), part))
        program_await(server->program, part);
}

static World world_create(const char *nat_flags, const char *const *server_arguments)
{
    Machine internet = switch_create();
    World world = {.office = machine_create()};
    machine_plug(world.office, "eth", internet, RELAY "/24");
    world.directory = start_directory(world.office);
    world.host = home_create(internet, 2, nat_flags);
    world.player = home_create(internet, 3, nat_flags);
    world.server = start_server(world.host.computer, server_arguments);
    await_log(&world.server, "are relayed by " RELAY);
    await_log(&world.server, ",at=198.51.100.2:");
    world.invitation = invitation_of(&world.server);
    machine_enter(world.player.computer);
    return world;
}

static const char *transport_in_flight(Scripted *client)
{
    return json_text(scripted_until(client, "screen", "flight"), "net.transport");
}

static const char *refusal_of(Scripted *client)
{
    return json_text(scripted_until(client, "screen", "refusal"), "refusal.reason");
}

TEST(two_routers_with_random_ports_are_joined_by_a_relay_that_reads_nothing)
{
    World world = world_create("fully-random", ARGS("--set", "network.relay=" RELAY));
    Capture capture = capture_start(world.office);
    machine_enter(world.player.computer);
    Scripted client = scripted_start(ARGS(world.invitation, "--name", "Wilhelmina"));
    assert_string_equal(transport_in_flight(&client), "relay");
    await_log(&world.server, "joined to fly from " PLAYER_ADDRESS);
    scripted_press(&client, ARGS("R"));
    scripted_step(&client, "type meet me at Riedquat");
    scripted_step(&client, "press Return");
    await_log(&world.server, "meet me at Riedquat");
    scripted_until_at_least(&client, "net.snapshots",
                            json_number(scripted_state(&client), "net.snapshots") + 10);

    /* A WebSocket's client masks what it sends, but everything leaves the relay again unmasked. */
    assert_true(capture_holds(capture, "GET /relay/"));
    assert_false(capture_holds(capture, "Wilhelmina"));
    assert_false(capture_holds(capture, "Riedquat"));
    capture_end(capture);

    ctl(&world.server, ARGS("ban", PLAYER_ADDRESS));
    assert_string_equal(refusal_of(&client), "banned");
    scripted_quit(&client);
    machine_enter(world.player.computer);
    client = scripted_start(ARGS(world.invitation, "--name", "Fresh key"));
    assert_string_equal(refusal_of(&client), "banned");
    scripted_quit(&client);
    test_server_stop(&world.server);
}

TEST(a_private_game_is_introduced_when_it_can_be_and_outlasts_its_relay_restarting)
{
    World world = world_create("", ARGS("--set", "network.relay=" RELAY));
    /* With TCP ruled out, only an introduction can get through. */
    Scripted client =
        scripted_start(ARGS(world.invitation, "--name", "Introduced", "--transport", "udp"));
    assert_string_equal(transport_in_flight(&client), "udp");
    scripted_quit(&client);

    client = scripted_start(ARGS(world.invitation, "--name", "Relayed", "--transport", "tcp"));
    assert_string_equal(transport_in_flight(&client), "relay");
    program_signal(world.directory, SIGTERM);
    assert_int_equal(program_wait(world.directory), 0);
    scripted_until(&client, "screen", "connecting");
    start_directory(world.office);
    assert_string_equal(transport_in_flight(&client), "relay");
    scripted_quit(&client);
}

TEST(a_listed_game_is_relayed_from_the_list_and_a_relayed_address_is_not_on_the_allow_list)
{
    world_create("fully-random",
                 ARGS("--set", "network.relay=" RELAY, "--set", "network.directory=" RELAY, "--set",
                      "server.allow=" PLAYER_ADDRESS));
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini", "[servers]\ndirectories = " RELAY "\n");
    Scripted client = scripted_start_in(profile, NULL);
    scripted_choose(&client, "Find a game");
    scripted_press(&client, ARGS("]"));
    scripted_until(&client, "game_count", "1");
    scripted_press(&client, ARGS("Down", "Down", "Return"));
    scripted_until(&client, "screen", "join");
    scripted_choose(&client, "Join");
    assert_string_equal(refusal_of(&client), "not_allowed");
    scripted_quit(&client);
}

TEST(a_directory_answers_on_its_second_address_and_says_which_ports_are_open)
{
    Machine internet = switch_create(), office = machine_create(), host = machine_create();
    machine_plug(office, "eth", internet, RELAY "/24");
    machine_run(office, "ip address add 198.51.100.11/24 dev eth");
    start_directory(office);
    machine_plug(host, "eth", internet, "198.51.100.2/24");
    TestServer open = start_server(host, ARGS("--set", "network.directory=198.51.100.11"));
    TestServer half = start_server(host, ARGS("--set", "network.directory=198.51.100.1", "--port",
                                              "2000", "--set", "network.tcp=false"));
    await_log(&open, "a check from outside reached 198.51.100.2:19840 by UDP and TCP");
    await_log(&half, "a check from outside reached 198.51.100.2:2000 by UDP only");
}

TEST(the_invitation_starts_with_the_address_that_the_host_names_and_leaves_out_a_dead_relay)
{
    TestServer server =
        start_server(machine_create(), ARGS("--set", "network.address=https://Lave.test", "--set",
                                            "network.relay=127.0.0.1"));
    await_log(&server, "cannot be relayed by 127.0.0.1");
    const char *invitation = invitation_of(&server);
    assert_contains(invitation, "https://lave.test:443/play#key=");
    assert_contains(invitation, ",at=127.0.0.1:19840");
    assert_null(strstr(invitation, "relay="));
    test_server_stop(&server);
}

static const char *with_key_of(const char *invitation, const char *other)
{
    return scratch_text("%.*s%s", (int)strcspn(invitation, "#"), invitation, strchr(other, '#'));
}

TEST(an_invitation_refuses_another_key_and_replaces_a_pin_only_when_the_player_agrees)
{
    Machine machine = machine_create();
    TestServer old = start_server(machine, NULL);
    const char *stale = invitation_of(&old);
    Scripted client = scripted_start(ARGS(stale, "--name", "Jameson"));
    scripted_until(&client, "screen", "flight");
    scripted_quit(&client);
    const char *pins = scratch_text("%s/known-servers", client.profile),
               *pinned = scratch_read(pins);
    test_server_stop(&old);

    TestServer fresh = start_server(machine, NULL);
    client = scripted_start_in(client.profile, ARGS(stale, "--name", "Jameson"));
    assert_string_equal(refusal_of(&client), "wrong_key");
    scripted_quit(&client);
    assert_null(strstr(program_output(fresh.program), "Jameson"));

    client = scripted_start_in(client.profile, ARGS(invitation_of(&fresh), "--name", "Jameson"));
    assert_string_equal(refusal_of(&client), "server_key_changed");
    assert_string_equal(scratch_read(pins), pinned);
    scripted_agree(&client);
    scripted_until(&client, "screen", "flight");
    assert_string_not_equal(scratch_read(pins), pinned);
    scripted_quit(&client);

    /* The link's first address now leads to a stranger, as a LAN address may. */
    TestServer other = start_server(machine, ARGS("--port", "2000", "--set", "server.name=Other"));
    const char *roundabout =
        scratch_text("%s,at=127.0.0.1:2000", with_key_of(stale, invitation_of(&other)));
    client = scripted_start(ARGS(roundabout));
    assert_string_equal(json_text(scripted_until(&client, "screen", "flight"), "server"), "Other");
    scripted_quit(&client);

    client = scripted_start_in(client.profile, NULL);
    scripted_choose(&client, "Continue"); /* which needs the whole link */
    scripted_until(&client, "server", "Other");
    scripted_quit(&client);
}

TEST(the_host_copies_the_invitation_and_join_takes_it_pasted_over_an_old_address)
{
    machine_create();
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini", "[profile]\nlast_address = old.test\n");
    Scripted client = scripted_start_in(profile, ARGS("--name", "Host"));
    scripted_choose(&client, "Host a game");
    scripted_choose(&client, "Start");
    scripted_until(&client, "screen", "invitation");
    scripted_press(&client, ARGS("Space"));
    const char *link =
        json_text(scripted_until(&client, "invitation_copied", "true"), "invitation_link");
    scripted_press(&client, ARGS("Return", "Escape"));
    scripted_choose(&client, "Leave this game");
    scripted_until(&client, "screen", "title");

    scripted_choose(&client, "Join");
    scripted_step(&client, "down Left Ctrl");
    scripted_press(&client, ARGS("V"));
    scripted_step(&client, "up Left Ctrl");
    scripted_press_for(&client, "Return", "connecting");
    scripted_quit(&client);
    assert_contains(scratch_read(scratch_text("%s/settings.ini", profile)), link);
}

TEST(a_directory_takes_more_connections_than_the_limit_that_it_was_started_with)
{
    enum { PEERS = 100 };
    static const char REQUEST[] = "GET /nothing HTTP/1.1\r\nHost: localhost\r\n\r\n";
    machine_create();
    program_await(program_start("sh", ARGS("-c", "ulimit -Sn 64; exec \"$0\" --relay",
                                           PROGRAM_DIR "/witchspace-directory")),
                  "listening");
    uv_loop_t loop;
    static TcpPeer peers[PEERS];
    assert_int_equal(uv_loop_init(&loop), 0);
    for (int i = 0; i < PEERS; i++)
        tcp_peer_connect(&peers[i], &loop, DIRECTORY_PORT);
    tcp_peer_send(&peers[PEERS - 1], REQUEST, strlen(REQUEST));
    assert_contains(tcp_peer_await(&peers[PEERS - 1], NULL), " 404");
    for (int i = 0; i < PEERS; i++)
        tcp_peer_close(&peers[i]);
    uv_loop_close(&loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(
            the_invitation_starts_with_the_address_that_the_host_names_and_leaves_out_a_dead_relay),
        program_test(two_routers_with_random_ports_are_joined_by_a_relay_that_reads_nothing),
        program_test(a_private_game_is_introduced_when_it_can_be_and_outlasts_its_relay_restarting),
        program_test(
            a_listed_game_is_relayed_from_the_list_and_a_relayed_address_is_not_on_the_allow_list),
        program_test(a_directory_answers_on_its_second_address_and_says_which_ports_are_open),
        program_test(
            an_invitation_refuses_another_key_and_replaces_a_pin_only_when_the_player_agrees),
        program_test(the_host_copies_the_invitation_and_join_takes_it_pasted_over_an_old_address),
        program_test(a_directory_takes_more_connections_than_the_limit_that_it_was_started_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
