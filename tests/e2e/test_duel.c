/* Duels between real clients. */
#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

#include "common/base/util.h"
#include "tests/load/lossy_proxy.h"
#include "tests/support/ctl.h"
#include "tests/support/recording_checks.h"
#include "tests/support/scripted.h"

enum { DUELLISTS = 2 };

/* A thread keeps the relays moving while the test waits on its programs. */
typedef struct {
    LossyProxy *relays[DUELLISTS];
    uv_thread_t thread;
    atomic_bool stopping;
} SlowLinks;

static void pump(void *context)
{
    SlowLinks *links = context;
    for (; !links->stopping; uv_sleep(2))
        for (int i = 0; i < DUELLISTS; i++)
            lossy_proxy_update(links->relays[i], program_clock_seconds());
}

static SlowLinks *slow_links_open(const TestServer *server)
{
    SlowLinks *links = allocate(1, sizeof *links);
    for (int i = 0; i < DUELLISTS; i++)
        links->relays[i] = lossy_proxy_open("127.0.0.1", (uint16_t)server->port,
                                            (ProxyFaults){.round_trip_ms = 150}, 1);
    assert_int_equal(uv_thread_create(&links->thread, pump, links), 0);
    return links;
}

static void slow_links_close(SlowLinks *links)
{
    links->stopping = true;
    uv_thread_join(&links->thread);
    for (int i = 0; i < DUELLISTS; i++)
        lossy_proxy_close(links->relays[i]);
    free(links);
}

static void assert_result_kept(const TestServer *server)
{
    const cJSON *results = json_parse(ctl(server, ARGS("results")));
    assert_int_equal(json_count(results, "rounds"), 1);
    assert_string_equal(json_text(results, "rounds.0.winner"), "Ada");
    assert_string_equal(json_text(results, "rounds.0.ending"), "score");
    assert_int_equal(json_number(results, "rounds.0.pilots.0.hits"), 10);
    assert_int_equal(json_count(json_parse(ctl(server, ARGS("results", "2"))), "rounds"), 0);
    const cJSON *ratings = json_parse(ctl(server, ARGS("ratings")));
    assert_string_equal(json_text(ratings, "ratings.1.name"), "Ben");
    assert_int_equal(json_number(ratings, "ratings.1.rating"), 1484);
}

static void assert_recording_agrees(const TestServer *server)
{
    const char *path = newest_recording(server->data);
    assert_int_equal(summarise_recording(path, "Ada").hits, 10);
    assert_int_equal(summarise_recording(path, "Ben").hits, 0);
    Scripted player = scripted_start(ARGS("--replay", path));
    scripted_step(&player, "press End");
    const cJSON *seen = scripted_until(&player, "match.winner", "Ada");
    assert_int_equal(json_number(seen, "match.seats.0.hits"), 10);
    assert_int_equal(json_number(seen, "replay.kills"), 1);
    scripted_quit(&player);
}

TEST(two_clients_duel_to_the_end_at_150_ms_while_a_third_watches)
{
    TestServer server =
        test_server_start(ARGS("--set", "server.mode=duel", "--set", "match.record=true"));
    ctl(&server, ARGS("lock", "laser=beam", "win=10"));
    ctl(&server, ARGS("seat", "Ada", "Ben"));
    assert_contains(test_server_ctl(&server, ARGS("pause")).errors, "no round");
    SlowLinks *links = slow_links_open(&server);
    Scripted ada = scripted_start(ARGS(lossy_proxy_address(links->relays[0]), "--name", "Ada"));
    Scripted ben = scripted_start(ARGS(lossy_proxy_address(links->relays[1]), "--name", "Ben"));
    Scripted watcher = scripted_start(ARGS(server.address, "--name", "Watcher", "--spectate"));
    scripted_until(&watcher, "screen", "duel_setup");
    scripted_until(&ada, "match.team", "Cyan");
    scripted_until(&ben, "match.team", "Gold");
    scripted_step(&ada, "press Space");
    scripted_step(&ben, "press Space");

    /* They start back to back, so Ben is in Ada's rear sights. */
    scripted_until(&ada, "screen", "flight");
    scripted_until(&watcher, "screen", "spectating");
    scripted_step(&ada, "press 2");
    scripted_step(&ada, "down A");
    Scripted *clients[] = {&ada, &ben, &watcher};
    for (int i = 0; i < COUNT_OF(clients); i++) {
        const cJSON *seen = scripted_until(clients[i], "match.winner", "Ada");
        assert_int_equal(json_number(seen, "match.seats.0.hits"), 10);
        assert_int_equal(json_bool(seen, "match.won"), clients[i] == &ada);
        scripted_until(clients[i], "kill_feed.0.victim", "Ben");
    }
    assert_true(json_number(scripted_until(&ben, "screen", "duel_setup"), "net.ping_ms") > 100);
    for (int i = 0; i < COUNT_OF(clients); i++)
        scripted_quit(clients[i]);
    slow_links_close(links);
    test_server_stop(&server);
    assert_recording_agrees(&server);

    server = test_server_start_in(server.data, ARGS("--set", "server.mode=duel"));
    assert_result_kept(&server);
    test_server_stop(&server);
}

TEST(two_people_share_one_keyboard_and_leave_together)
{
    Scripted both = scripted_start(ARGS("--split", "--name", "Ada", "--second-name", "Ben"));
    scripted_until(&both, "second.match.team", "Gold");
    scripted_step(&both, "press Left");
    scripted_until(&both, "match.seats.1.ship", "Thargoid");
    scripted_step(&both, "press Space");
    scripted_step(&both, "press /");
    scripted_until(&both, "second.ship.type", "Thargoid");
    const char *const keys[] = {"down E", "down ]", "press 8", "down /"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        scripted_step(&both, "%s", keys[i]);
    scripted_until(&both, "ship.speed", "40");
    const cJSON *seen = scripted_until(&both, "second.ship.speed", "1");
    assert_string_equal(json_text(seen, "ship.view"), "front");
    assert_string_equal(json_text(seen, "match.seats.1.name"), "Ben");
    assert_true(json_number(seen, "match.seats.1.hits") > 0);

    scripted_step(&both, "press Escape");
    scripted_choose(&both, "Leave this game");
    scripted_choose(&both, "Duel");
    scripted_until(&both, "match.seats.1.pilot", "AI veteran");
    scripted_focus(&both, "Pilot");
    scripted_step(&both, "press Left");
    scripted_until(&both, "match.seats.0.pilot", "AI ace");
    scripted_step(&both, "press Space");
    scripted_until(&both, "match.phase", "play");
    scripted_step(&both, "press 3");
    scripted_until(&both, "ship.view", "left");
    scripted_quit(&both);
}

TEST(a_lone_gamepad_is_the_second_players_until_they_hand_it_over)
{
    Scripted both = scripted_start(ARGS("--split"));
    scripted_until(&both, "second.match.team", "Gold");
    scripted_step(&both, "plug");
    scripted_step(&both, "press Pad Left");
    scripted_until(&both, "match.seats.1.ship", "Thargoid");
    for (int i = 0; i < DUEL_OPTION_COUNT; i++)
        scripted_step(&both, "press Down");
    scripted_step(&both, "press Right");
    scripted_step(&both, "press Pad Right");
    scripted_until(&both, "match.seats.0.ship", "Python");
    scripted_step(&both, "press Pad X");
    scripted_until(&both, "match.seats.0.ready", "true");
    scripted_step(&both, "press R");
    scripted_until(&both, "match.seats.0.ready", "false");
    scripted_quit(&both);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(two_clients_duel_to_the_end_at_150_ms_while_a_third_watches),
        program_test(two_people_share_one_keyboard_and_leave_together),
        program_test(a_lone_gamepad_is_the_second_players_until_they_hand_it_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
