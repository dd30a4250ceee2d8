/* What a real server says over HTTP. tests/browser/test_front.js looks at the page itself. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/store/match_tables.h"
#include "server/store/store.h"
#include "tests/support/ctl.h"
#include "tests/support/json.h"
#include "tests/support/tcp_peer.h"
#include "tests/support/test_link.h"

/* The whole response. */
static const char *ask(const TestServer *server, const char *method, const char *path,
                       const char *header)
{
    uv_loop_t loop;
    TcpPeer peer;
    assert_int_equal(uv_loop_init(&loop), 0);
    tcp_peer_connect(&peer, &loop, server->port);
    const char *request =
        scratch_text("%s %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n", method, path, header);
    tcp_peer_send(&peer, request, strlen(request));
    const char *response = scratch_text("%s", tcp_peer_await(&peer, NULL));
    tcp_peer_close(&peer);
    uv_loop_close(&loop);
    return response;
}

static const char *get(const TestServer *server, const char *path)
{
    return ask(server, "GET", path, "");
}

static const cJSON *get_json(const TestServer *server, const char *path)
{
    const char *response = get(server, path);
    assert_contains(response, "application/json");
    return json_parse(strstr(response, "\r\n\r\n"));
}

static const char *get_again(const TestServer *server, const char *path, const char *response)
{
    const char *tag = strstr(response, "etag: ") + strlen("etag: ");
    return ask(server, "GET", path,
               scratch_text("If-None-Match: %.*s\r\n", (int)strcspn(tag, "\r"), tag));
}

static const char *make_folder(const char *parent, const char *name)
{
    const char *folder = scratch_text("%s/%s", parent, name);
    assert_true(folder_create(folder, &(Error){0}));
    return folder;
}

/* A server finds the client's files beside its own program, so this one runs from a copy. */
static TestServer start_copy(const char *folder)
{
    const char *program = scratch_text("%s/witchspace-server", folder);
    assert_true(file_copy(PROGRAM_DIR "/witchspace-server", program, FILE_REPLACE, &(Error){0}));
    assert_int_equal(chmod(program, S_IRWXU), 0);
    setenv("WITCHSPACE_TEST_PROGRAMS", folder, true);
    TestServer server = test_server_start(NULL);
    unsetenv("WITCHSPACE_TEST_PROGRAMS");
    return server;
}

TEST(the_client_is_sent_compressed_and_only_once_and_no_path_leaves_its_folder)
{
    const char *home = make_folder(scratch_folder(), "game");
    TestServer server = start_copy(home);
    assert_contains(get(&server, "/play"), "deploy/run.sh web");
    assert_false(json_bool(get_json(&server, "/api/status"), "browser_client"));

    const char *web = make_folder(home, "web"), *app = make_folder(web, "app");
    scratch_write(web, "index.html", "the page");
    scratch_write(app, "main.js", "plain");
    scratch_write(app, "main.js.gz", "squeezed");
    assert_contains(get(&server, "/watch"), "\r\n\r\nthe page");
    const char *plain = get(&server, "/app/main.js");
    assert_contains(plain, "\r\n\r\nplain");
    assert_null(strstr(plain, "no-store"));
    const char *squeezed = ask(&server, "GET", "/app/main.js", "Accept-Encoding: br, gzip\r\n");
    assert_contains(squeezed, "content-encoding: gzip");
    assert_contains(squeezed, "\r\n\r\nsqueezed");
    assert_contains(get_again(&server, "/app/main.js", plain), "HTTP/1.1 304");
    scratch_write(app, "main.js", "a new build");
    assert_contains(get_again(&server, "/app/main.js", plain), "a new build");
    assert_contains(get_again(&server, "/", get(&server, "/")), "HTTP/1.1 304");

    scratch_link(scratch_text("%s/link.js", app), scratch_write(home, "outside.js", "SECRET"));
    const char *const paths[] = {"/app/../../outside.js",
                                 "/app/%2e%2e%2f%2e%2e%2foutside.js",
                                 "/app/..\\..\\outside.js",
                                 "/app/link.js",
                                 "/front/../../outside.js",
                                 "/recordings/..%2fserver.key",
                                 scratch_text("/app/%s/outside.js", home)};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const char *response = get(&server, paths[i]);
        assert_null(strstr(response, "SECRET"));
        assert_contains(response, " 40");
    }
}

TEST(a_universe_shows_its_pilots_events_and_galaxies)
{
    TestServer server = test_server_start(
        ARGS("--set", "server.mode=universe", "--set", "watch.universe_delay_seconds=0"));
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "\"</b>\\");
    test_link_await(link, MSG_COMMANDER);
    const cJSON *status = get_json(&server, "/api/status");
    assert_string_equal(json_text(status, "pilots.0.name"), "\"</b>\\");
    assert_string_equal(json_text(status, "pilots.0.system"), "Lave");
    Identity veteran = identity_generate();
    ctl(&server, ARGS("import", SOURCE_DIR "/tests/fixtures/veteran.c64", key_of(&veteran), "Vet"));
    assert_string_equal(json_text(get_json(&server, "/api/leaderboard"), "by_rank.0.name"), "Vet");
    assert_non_null(json_find(get_json(&server, "/api/events"), "events"));
    assert_non_null(json_find(get_json(&server, "/api/news"), "news"));
    assert_string_equal(json_text(get_json(&server, "/api/galaxy/1"), "systems.7.name"), "Lave");
    assert_contains(get(&server, "/api/galaxy/9"), " 404");
    link_close(link);
    test_server_stop(&server);
}

/* Ann won a round long ago, and another just now. */
static bool store_two_rounds(Database *database, UNUSED void *argument, Error *error)
{
    RatingRow ann = {MODE_DUEL, {{1}}, "Ann", .rating = 1530, .rounds = 2, .wins = 2};
    for (int i = 1; i <= 2; i++) {
        RoundRow round = {
            i, i == 1 ? 1 : unix_time_s(), {MODE_DUEL, {ENDING_DESTROYED, "Ann"}, .rated = true}};
        PlayerResultRow row = {i, 1, {ann.key, "Ann", .won = true, .rating_before = 1470 + 20 * i}};
        if (!round_table_put(database, &round, error) || !result_table_put(database, &row, error))
            return false;
    }
    return rating_table_put(database, &ann, error);
}

TEST(a_result_and_its_ratings_wait_for_the_spectators)
{
    const char *data = scratch_folder();
    Store *store = store_open(data, STORE_PUMPED, &(Error){0});
    assert_true(store_transact(store, ACCESS_WRITE, store_two_rounds, NULL, &(Error){0}));
    store_close(store);
    for (int live = 0; live < 2; live++) {
        TestServer server = test_server_start_in(
            data, ARGS("--set", "server.mode=duel", "--set",
                       scratch_text("watch.match_delay_seconds=%d", live ? 0 : 500)));
        assert_int_equal(json_count(get_json(&server, "/api/results"), "results"), 1 + live);
        const cJSON *board = get_json(&server, "/api/leaderboard");
        assert_int_equal(json_number(board, "ratings.0.rating"), live ? 1530 : 1510);
        assert_int_equal(json_number(board, "ratings.0.wins"), 1 + live);
        test_server_stop(&server);
    }
}

TEST(only_finished_recordings_are_served_and_within_the_hosts_limit)
{
    const char *data = scratch_folder(), *folder = make_folder(data, "recordings");
    scratch_write(folder, "old.wsr", "an old round");
    TestServer server = test_server_start_in(
        data, ARGS("--set", "server.mode=deathmatch", "--set", "match.record=true", "--set",
                   "match.lobby=false", "--set", "match.fetch_kb_per_second=16"));
    Identity identity = identity_generate();
    Link *link = test_link_join(&server, &identity, "Ann");
    const char *unfinished = strstr(program_await(server.program, "recording to "), "to ") + 3;
    assert_int_equal(json_count(get_json(&server, "/api/recordings"), "recordings"), 1);
    assert_contains(
        get(&server, scratch_text("/recordings/%.*s", (int)strcspn(unfinished, "\n"), unfinished)),
        " 404");
    assert_contains(get(&server, "/recordings/old.wsr"), "\r\n\r\nan old round");
    link_close(link);
    test_server_stop(&server);

    enum { LONG_BYTES = 4 << 20 }; /* over four minutes' worth */
    char *long_round = allocate(LONG_BYTES + 1, 1);
    scratch_write(folder, "long.wsr", memset(long_round, 'x', LONG_BYTES));
    free(long_round);
    server = test_server_start_in(data, ARGS("--set", "match.fetch_kb_per_second=16"));
    assert_contains(ask(&server, "HEAD", "/recordings/long.wsr", ""), " 200"); /* which is free */
    assert_true(strlen(get(&server, "/recordings/long.wsr")) > LONG_BYTES);
    assert_contains(get(&server, "/recordings/old.wsr"), " 429");
}

TEST(a_private_game_shows_only_its_name_and_the_way_in)
{
    const char *const settings[] = {"password = Lave1984", "allow = 192.0.2.1", "private = true"};
    const char *const paths[] = {"/api/leaderboard", "/api/results",    "/api/news",
                                 "/api/events",      "/api/recordings", "/recordings/a.wsr"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        const char *file = scratch_write(scratch_folder(), "den.ini",
                                         scratch_text("[server]\nname = Den\n%s\n", settings[i]));
        TestServer server = test_server_start(ARGS("--config", file));
        const cJSON *status = get_json(&server, "/api/status");
        assert_string_equal(json_text(status, "name"), "Den");
        assert_true(json_bool(status, "private"));
        assert_int_equal(cJSON_GetArraySize(status), 5);
        for (int j = 0; j < COUNT_OF(paths); j++)
            assert_contains(get(&server, paths[j]), " 403");
        test_server_stop(&server);
    }
}

TEST(with_pages_off_players_still_join_by_tcp)
{
    TestServer server = test_server_start(ARGS("--set", "web.pages=false"));
    const char *const paths[] = {"/", "/play", "/api/status"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        assert_contains(get(&server, paths[i]), "turned off");
    Identity identity = identity_generate();
    Link *link = test_link_connect(
        &server, (LinkOptions){.identity = &identity, .name = "Ann", .transport = TRANSPORT_TCP});
    assert_int_equal(link_state(link), LINK_JOINED);
    link_close(link);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_client_is_sent_compressed_and_only_once_and_no_path_leaves_its_folder),
        program_test(a_universe_shows_its_pilots_events_and_galaxies),
        program_test(a_result_and_its_ratings_wait_for_the_spectators),
        program_test(only_finished_recordings_are_served_and_within_the_hosts_limit),
        program_test(a_private_game_shows_only_its_name_and_the_way_in),
        program_test(with_pages_off_players_still_join_by_tcp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
