/* LAN discovery, directories, NAT and UPnP, with the real programs in network namespaces. */
#include <string.h>
#include <unistd.h>

#include "common/base/util.h"
#include "tests/support/network.h"
#include "tests/support/scripted.h"

static Program *start_server(Machine machine, const char *const *arguments)
{
    machine_enter(machine);
    Program *server = program_start_with(
        "witchspace-server", ARGS("--data", scratch_folder(), "--set", "server.mode=deathmatch"),
        arguments);
    program_await(server, "listening");
    return server;
}

static void stop(Program *program)
{
    program_signal(program, SIGTERM);
    assert_int_equal(program_wait(program), 0);
}

static Scripted open_browser(Machine machine, const char *profile)
{
    machine_enter(machine);
    Scripted client = scripted_start_in(profile, NULL);
    scripted_choose(&client, "Find a game");
    scripted_until(&client, "screen", "browse");
    return client;
}

static const char *join_row(Scripted *client, int row)
{
    for (int i = 0; i < row; i++)
        scripted_step(client, "press Down");
    scripted_step(client, "press Return");
    return json_text(scripted_until(client, "screen", "flight"), "server");
}

TEST(two_servers_on_a_machine_with_two_interfaces_are_each_listed_once_and_joined)
{
    Machine wired = switch_create(), wireless = switch_create();
    Machine host = machine_create(), player = machine_create();
    machine_plug(host, "wired", wired, "192.168.1.2/24");
    machine_plug(host, "wireless", wireless, "192.168.2.2/24");
    machine_plug(player, "wired", wired, "192.168.1.3/24");
    machine_plug(player, "wireless", wireless, "192.168.2.3/24");
    Program *first = start_server(host, ARGS("--set", "server.name=First"));
    start_server(host, ARGS("--set", "server.name=Second", "--port", "30000"));
    start_server(host, ARGS("--set", "network.lan=false", "--port", "30001"));
    program_await(first, "can join at 192.168.1.2:19840");

    const char *profile = scratch_folder();
    for (int visit = 0; visit < 2; visit++) {
        const char *name = visit == 0 ? "First" : "Second";
        Scripted client = open_browser(player, profile);
        scripted_until(&client, "game_count", "2");
        scripted_step(&client, "wait 0.5");
        const cJSON *list = scripted_state(&client);
        assert_int_equal(json_number(list, "game_count"), 2);
        assert_string_equal(json_text(list, "games.0.mode"), "deathmatch");
        scripted_step(&client, "press F");
        scripted_step(&client, "press F");
        int row = strcmp(json_text(list, "games.0.name"), name) != 0;
        assert_string_equal(join_row(&client, row), name);
        scripted_quit(&client);
    }

    Scripted client = open_browser(player, profile);
    scripted_step(&client, "press [");
    scripted_until(&client, "games.0.name", "Second");
    scripted_until(&client, "games.1.name", "First");
    scripted_step(&client, "press F");
    scripted_step(&client, "press [");
    assert_string_equal(json_text(scripted_until(&client, "games.0.name", "Second"), "list"),
                        "Favourites");
    assert_int_equal(json_number(scripted_state(&client), "game_count"), 1);
    scripted_quit(&client);
}

typedef struct {
    Program *server;
    Scripted client;
} Meeting;

/* A listed server in one home, and in another a player who has just chosen it from the list. */
static Meeting meet_through_a_directory(const char *nat_flags)
{
    Machine internet = switch_create(), office = machine_create();
    machine_plug(office, "eth", internet, "198.51.100.1/24");
    program_await(program_start("witchspace-directory", NULL), "listening");
    Home host = home_create(internet, 2, nat_flags), player = home_create(internet, 3, nat_flags);
    Program *server = start_server(host.computer, ARGS("--set", "server.name=Far away", "--set",
                                                       "network.directory=198.51.100.1"));
    program_await(server, "can join at 198.51.100.2:");

    Scripted client = open_browser(player.computer, scratch_folder());
    scripted_step(&client, "press ]");
    scripted_step(&client, "type 198.51.100.1");
    scripted_step(&client, "press Return");
    scripted_until(&client, "games.0.name", "Far away");
    scripted_step(&client, "press Down");
    scripted_step(&client, "press Down");
    scripted_step(&client, "press Return");
    return (Meeting){server, client};
}

TEST(a_player_behind_one_nat_joins_a_server_behind_another)
{
    Meeting meeting = meet_through_a_directory("");
    scripted_until(&meeting.client, "screen", "flight");
    program_await(meeting.server, "joined to fly from 198.51.100.3");
    scripted_quit(&meeting.client);
    stop(meeting.server);
}

TEST(where_punching_cannot_work_the_player_is_told_what_the_host_must_do)
{
    Meeting meeting = meet_through_a_directory("fully-random");
    const cJSON *refused = scripted_until(&meeting.client, "screen", "refusal");
    const char *text = json_text(refused, "refusal.text");
    assert_contains(text, "Tried UDP: no answer. Tried TCP");
    assert_contains(text, "Tried the relay 198.51.100.1: it does not carry this game.");
    assert_contains(text, "host must forward");
    assert_contains(program_output(meeting.server),
                    "a check from outside could not reach 198.51.100.2:19840");
    scripted_quit(&meeting.client);
}

/* It takes only a public address as its own. That one is reported, and never sent to. */
static Program *start_miniupnpd(Machine router)
{
    const char *daemon = PROGRAM_DIR "/../unpacked/usr/sbin/miniupnpd";
    if (access(daemon, X_OK) != 0) {
        print_message("skipped: tests/run.sh has not unpacked miniupnpd\n");
        skip();
    }
    const char *folder = scratch_folder();
    const char *settings =
        scratch_write(folder, "miniupnpd.conf",
                      "ext_ifname=wan\nlistening_ip=lan\next_ip=1.2.3.4\nenable_upnp=yes\n"
                      "secure_mode=yes\nuuid=00000000-0000-0000-0000-000000000001\n"
                      "allow 1024-65535 192.168.0.0/16 1024-65535\n");
    machine_enter(router);
    Program *program = program_start("sh", ARGS("-c", "exec \"$@\" 2>&1", "sh", daemon, "-d", "-f",
                                                settings, "-P", scratch_text("%s/pid", folder)));
    program_await(program, "HTTP listening");
    return program;
}

TEST(the_router_forwards_the_port_only_when_asked_and_only_while_the_server_runs)
{
    Machine internet = switch_create(), friend = machine_create();
    machine_plug(friend, "eth", internet, "198.51.100.9/24");
    Home home = home_create(internet, 2, "");
    start_miniupnpd(home.router);
    start_server(home.computer, ARGS("--port", "20000"));
    Program *server = start_server(home.computer, ARGS("--set", "network.upnp=true"));
    program_await(server, "on the internet can join at 1.2.3.4:19840");
    machine_run(
        home.router,
        "nft list ruleset | grep -q 'dnat.*19840'; test -z \"$(nft list ruleset | grep 20000)\"");

    machine_enter(friend);
    const char *const transports[] = {"udp", "tcp"};
    for (int i = 0; i < COUNT_OF(transports); i++) {
        Scripted client = scripted_start(
            ARGS("198.51.100.2", "--transport", transports[i], "--name", transports[i]));
        scripted_until(&client, "screen", "flight");
        scripted_quit(&client);
    }
    stop(server);
    machine_run(home.router, "test -z \"$(nft list ruleset | grep 19840)\"");
}

TEST(a_router_that_has_stopped_answering_does_not_keep_the_server_from_stopping)
{
    Home home = home_create(switch_create(), 2, "");
    Program *router = start_miniupnpd(home.router);
    Program *server = start_server(home.computer, ARGS("--set", "network.upnp=true"));
    program_await(server, "on the internet can join at");
    program_signal(router, SIGSTOP);
    stop(server);
    program_signal(router, SIGCONT);
    assert_contains(program_output(server), "the router did not remove its mapping");
}

static const char *await_invitation(Scripted *client, const char *part)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    const char *text = "";
    while (!strstr(text, part) && program_clock_seconds() < deadline_s) {
        scripted_step(client, "wait 0.1");
        text = json_text(scripted_until(client, "screen", "invitation"), "invitation");
    }
    assert_contains(text, part);
    return text;
}

/* `steps` are presses of Right, from the mode that is first offered. */
static Scripted host_a_game(bool internet, int steps)
{
    const char *profile = scratch_folder();
    scratch_write(profile, "settings.ini", "[servers]\ndirectories = 198.51.100.1\n");
    Scripted host = scripted_start_in(profile, ARGS("--name", "Host"));
    scripted_choose(&host, "Host a game");
    scripted_focus(&host, "Password");
    scripted_step(&host, "type hush-hush");
    if (internet)
        scripted_choose(&host, "Open it to the internet?");
    scripted_focus(&host, "Mode");
    for (int i = 0; i < steps; i++)
        scripted_step(&host, "press Right");
    scripted_choose(&host, "Start");
    return host;
}

TEST(a_host_whose_router_has_no_upnp_is_told_what_to_forward)
{
    Home home = home_create(switch_create(), 2, "");
    machine_enter(home.computer);
    Scripted host = host_a_game(true, 0);
    await_invitation(&host, "UDP and TCP port 19840 forwarded by hand");
    scripted_quit(&host);
}

TEST(host_a_game_runs_each_match_and_goes_on_the_internet_only_if_told_to)
{
    Machine internet = switch_create(), office = machine_create();
    machine_plug(office, "eth", internet, "198.51.100.1/24");
    program_await(program_start("witchspace-directory", NULL), "listening");
    Home home = home_create(internet, 2, "");
    start_miniupnpd(home.router);
    machine_enter(home.computer);
    const char *modes[] = {"deathmatch", "duel", "teams"};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        Scripted host = host_a_game(false, i + 1);
        await_invitation(&host, "on this network can join at 192.168.2.2:19840");
        const char *data = scratch_text("%s/hosted", host.profile);
        const char *status = program_run("witchspace-ctl", ARGS("--data", data, "status")).output;
        assert_contains(status, scratch_text("Host's game: %s", modes[i]));
        assert_contains(status, "can join at 192.168.2.2:19840");
        assert_null(strstr(status, "internet"));
        assert_null(strstr(status, "directory"));
        scripted_quit(&host);
    }

    Scripted host = host_a_game(true, 0);
    await_invitation(&host, "on the internet can join at 1.2.3.4:19840");
    assert_null(
        strstr(await_invitation(&host, "198.51.100.1 can join at 198.51.100.2:"), "answers"));
    await_invitation(&host, "reached 198.51.100.2:19840 by UDP and TCP");
    await_invitation(&host, "its owner has not turned relaying on");
    int pid = program_pid(host.program);
    const char *child = scratch_text(
        "read -r child _ </proc/%d/task/%d/children; tr '\\0' ' ' </proc/$child/cmdline", pid, pid);
    const char *command_line = program_run("sh", ARGS("-c", child)).output;
    assert_contains(command_line, "network.upnp=true");
    assert_null(strstr(command_line, "hush"));
    scripted_quit(&host);
    machine_run(home.router, "test -z \"$(nft list ruleset | grep 19840)\"");
}

TEST(the_list_says_what_is_wrong_with_a_directory_and_recovers_when_it_restarts)
{
    Machine machine = machine_create();
    Scripted client = open_browser(machine, scratch_folder());
    scripted_step(&client, "press Right");
    scripted_step(&client, "type <witchspace://127.0.0.1/>,");
    scripted_step(&client, "press Down");
    scripted_until(&client, "directory_news", "Still no answer from 127.0.0.1");
    Program *directory = program_start("witchspace-directory", NULL);
    Program *server = start_server(machine, ARGS("--set", "network.directory=localhost"));
    scripted_until(&client, "directory_news", "1 game");

    stop(directory);
    stop(server);
    program_await(program_start("witchspace-directory", NULL), "listening");
    start_server(machine,
                 ARGS("--set", "network.directory=127.0.0.1", "--set", "server.name=Café Lave"));
    scripted_step(&client, "press Pad RB");
    scripted_until(&client, "games.0.name", "Café Lave");
    scripted_step(&client, "type CAFÉ");
    assert_int_equal(json_number(scripted_state(&client), "game_count"), 1);
    scripted_step(&client, "type x");
    scripted_until(&client, "game_count", "0");
    scripted_quit(&client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(two_servers_on_a_machine_with_two_interfaces_are_each_listed_once_and_joined),
        program_test(a_player_behind_one_nat_joins_a_server_behind_another),
        program_test(where_punching_cannot_work_the_player_is_told_what_the_host_must_do),
        program_test(the_router_forwards_the_port_only_when_asked_and_only_while_the_server_runs),
        program_test(a_router_that_has_stopped_answering_does_not_keep_the_server_from_stopping),
        program_test(a_host_whose_router_has_no_upnp_is_told_what_to_forward),
        program_test(host_a_game_runs_each_match_and_goes_on_the_internet_only_if_told_to),
        program_test(the_list_says_what_is_wrong_with_a_directory_and_recovers_when_it_restarts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
