/* Recordings made by the real server, and played and fetched by the real client. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "common/platform/recording_files.h"
#include "tests/support/recording_checks.h"
#include "tests/support/scripted.h"

static void await_size(const char *path, off_t bytes)
{
    double deadline = program_clock_seconds() + TIMEOUT_SECONDS;
    for (struct stat status; stat(path, &status) != 0 || status.st_size < bytes; uv_sleep(POLL_MS))
        assert_true(program_clock_seconds() < deadline);
}

TEST(a_recording_left_by_a_killed_server_plays_seeks_and_can_be_fetched)
{
    TestServer server = test_server_start(ARGS(RECORDED_MATCH));
    Scripted ada = scripted_start(ARGS(server.address, "--name", "Ada"));
    program_await(server.program, "recording to");
    const char *path = newest_recording(server.data);
    scripted_until(&ada, "screen", "flight");
    scripted_step(&ada, "press F9");
    await_size(path, 50000);
    program_signal(server.program, SIGKILL);
    program_wait(server.program);
    scripted_quit(&ada);
    assert_true(summarise_recording(newest_recording(ada.profile), "").frames > 0);

    Scripted player = scripted_start(ARGS("--replay", path));
    scripted_until(&player, "watching", "Ada");
    scripted_step(&player, "press End");
    const cJSON *seen = scripted_until(&player, "replay.paused", "true");
    int length = (int)json_number(seen, "replay.length");
    assert_true(length > TICKS_PER_SECOND);
    scripted_step(&player, "press Z");
    scripted_until(&player, "replay.tick", scratch_text("%d", length - 1));
    scripted_step(&player, "press Home");
    scripted_until(&player, "replay.tick", "0");
    scripted_step(&player, "click 0.5 0.88");
    assert_in_range(json_number(scripted_state(&player), "replay.tick"), length / 3,
                    2 * length / 3);
    const char *const cameras[] = {"chase", "free", "split", "overview", "director", "cockpit"};
    for (size_t i = 0; i < sizeof cameras / sizeof *cameras; i++) {
        scripted_step(&player, "press V");
        assert_true(json_count(scripted_until(&player, "camera", cameras[i]), "contacts") >= 15);
    }
    scripted_quit(&player);

    server = test_server_start_in(server.data, ARGS(RECORDED_MATCH));
    Scripted fan = scripted_start(ARGS(server.address, "--spectate"));
    scripted_until(&fan, "match.phase", "play");
    scripted_step(&fan, "press Escape");
    scripted_choose(&fan, "Fetch a recording");
    scripted_until(&fan, "recordings", "1"); /* the match in progress is not offered */
    scripted_step(&fan, "press Return");
    const char *fetched = scratch_text("%s/recordings/%s", fan.profile, strrchr(path, '/') + 1);
    await_size(fetched, 1);
    assert_int_equal(program_run("cmp", ARGS(path, fetched)).status, 0);
    scripted_step(&fan, "press Escape");
    scripted_until(&fan, "screen", "spectating");
    scripted_step(&fan, "press Escape");
    scripted_choose(&fan, "Leave this game");
    scripted_until(&fan, "screen", "title");
    scripted_choose(&fan, "Recordings");
    scripted_until(&fan, "screen", "recordings");
    scripted_step(&fan, "press Return");
    scripted_until(&fan, "replay.length", scratch_text("%d", length));
    scripted_quit(&fan);
    test_server_stop(&server);
}

TEST(the_oldest_recordings_make_room_and_other_files_are_left_alone)
{
    const char *data = scratch_folder(), *folder = scratch_text("%s/recordings", data);
    assert_true(folder_create(folder, &(Error){0}));
    const char *notes = scratch_write(folder, "notes.txt", "keep");
    const char *older = scratch_write(folder, "older.wsr", "");
    assert_int_equal(truncate(older, 500000), 0);
    uv_sleep(20); /* file times are coarse */
    const char *newer = scratch_write(folder, "newer.wsr", "");
    assert_int_equal(truncate(newer, 500000), 0);

    TestServer server =
        test_server_start_in(data, ARGS(RECORDED_MATCH, "--set", "match.record_limit_mb=1"));
    Scripted ada = scripted_start(ARGS(server.address));
    program_await(server.program, "recording to");
    assert_true(!path_exists(older) && path_exists(newer) && path_exists(notes));
    scripted_quit(&ada);
    test_server_stop(&server);
}

TEST(a_file_that_is_no_recording_gets_a_message_and_status_1)
{
    Outcome outcome =
        program_run("witchspace", ARGS("--replay", scratch_write(scratch_folder(), "x", "hello")));
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.errors, "is not a Witchspace recording");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_recording_left_by_a_killed_server_plays_seeks_and_can_be_fetched),
        program_test(the_oldest_recordings_make_room_and_other_files_are_left_alone),
        program_test(a_file_that_is_no_recording_gets_a_message_and_status_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
