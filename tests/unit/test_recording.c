/* Recordings: written by the simulated game or a client, and played back. */
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/replay/client_recorder.h"
#include "client/replay/download.h"
#include "client/replay/replay.h"
#include "common/base/util.h"
#include "tests/support/recording_checks.h"
#include "tests/support/scratch.h"

#define FIXTURE SOURCE_DIR "/tests/fixtures/duel-1.wsr"
enum { FIXTURE_LENGTH = 285 };

static Replay *play(const char *path, ServerState *told)
{
    Error error;
    Replay *replay = replay_open(path, told, &error);
    if (!replay)
        fail_msg("%s", error.text);
    return replay;
}

static const char *refusal(const char *path)
{
    Error error;
    assert_null(replay_open(path, &(ServerState){0}, &error));
    return scratch_text("%s", error.text);
}

static Sim *fight(SimClient **ada)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.match.protection_seconds = 0;
    Sim *sim = sim_create(&settings, 4);
    *ada = sim_join(sim, "Ada", (SimLink){0});
    (*ada)->fighting = true;
    return sim;
}

static Pose true_pose(const SimClient *client)
{
    const Scene *scene = client->player->viewpoint.scene;
    return frame_pose_in(&scene->anchor,
                         &scene->objects[client->player->viewpoint.ship].mover.pose);
}

static const char *copy_of_fixture(off_t *size)
{
    struct stat status;
    assert_int_equal(stat(FIXTURE, &status), 0);
    *size = status.st_size;
    char *bytes = allocate(*size, 1);
    const char *path = scratch_text("%s/copy.wsr", scratch_folder());
    FILE *from = fopen(FIXTURE, "rb"), *to = fopen(path, "wb");
    assert_int_equal(fread(bytes, *size, 1, from) + fwrite(bytes, *size, 1, to), 2);
    assert_int_equal(fclose(from) + fclose(to), 0);
    free(bytes);
    return path;
}

TEST(a_match_plays_back_as_it_happened_between_frames_too)
{
    enum { LOOKS = 3, LOOK_TICKS = 61 };
    const char *path = scratch_text("%s/match.wsr", scratch_folder());
    FILE *file = fopen(path, "wb");
    SimClient *ada;
    Sim *sim = fight(&ada);
    sim_record_to_file(sim, file);
    sim_run(sim, 1);
    Pose poses[LOOKS];
    for (int i = 0; i < LOOKS; i++) {
        sim_run(sim, LOOK_TICKS);
        poses[i] = true_pose(ada);
    }
    sim_run_seconds(sim, 90);
    int kills = sim_count(ada, MSG_KILL);
    MsgScores scores = sim_last(ada, MSG_SCORES)->scores;
    sim_destroy(sim);
    fclose(file);

    ServerState told = {0};
    Replay *replay = play(path, &told);
    assert_true(kills > 0);
    assert_int_equal(replay->reader.kill_count, kills);
    for (int i = LOOKS - 1; i >= 0; i--) {
        replay_seek(replay, (i + 1) * LOOK_TICKS);
        const ViewState *view_state = replay_view_state(replay);
        assert_string_equal(view_state->name, "Ada");
        assert_vec_near(view_state->viewer.position, poses[i].position, 1);
        assert_vec_near(view_state->viewer.nose, poses[i].nose, 0.01);
    }
    assert_int_equal(told.kill_count, 0);
    replay_seek(replay, (double)replay->reader.kills[0] + 30);
    assert_true(told.kill_count > 0 && replay_view_state(replay)->blast_count > 0);
    replay_seek(replay, INFINITY);
    assert_string_equal(told.scores.rows[0].name, scores.rows[0].name);
    assert_int_equal(told.scores.rows[0].kills, scores.rows[0].kills);
    replay_close(replay);
}

typedef struct {
    int begun, ended;
    size_t bytes, largest;
} Measure;

static void measure_begin(void *context, UNUSED const char *label,
                          UNUSED char name[RECORDING_NAME_SIZE])
{
    ((Measure *)context)->begun++;
    ((Measure *)context)->bytes = 0;
}

static void measure_write(void *context, const uint8_t *bytes, size_t size)
{
    Measure *measure = context;
    if (measure->bytes == 0)
        assert_memory_equal(bytes, RECORDING_MAGIC, RECORDING_MAGIC_BYTES);
    measure->bytes += size;
    if (measure->bytes > measure->largest)
        measure->largest = measure->bytes;
}

static void measure_end(void *context)
{
    ((Measure *)context)->ended++;
}

TEST(a_long_match_goes_on_in_new_files_that_each_keep_to_their_share_of_the_limit)
{
    SimClient *ada;
    Sim *sim = fight(&ada);
    Measure measure = {0};
    sim->settings.match.record = true;
    sim->settings.match.record_limit_mb = 1;
    sim->game->services.recording_store =
        (RecordingStore){measure_begin, measure_write, measure_end, NULL, &measure};
    sim_run_seconds(sim, 150);
    sim_destroy(sim);
    assert_true(measure.begun >= 3);
    assert_int_equal(measure.ended, measure.begun);
    assert_in_range(measure.largest, 200000, (1 << 20) / RECORDINGS_IN_LIMIT);
}

TEST(a_recording_of_version_1_from_the_real_server_still_plays)
{
    ServerState told = {0};
    Replay *replay = play(FIXTURE, &told);
    assert_int_equal(replay->reader.length, FIXTURE_LENGTH);
    assert_int_equal(summarise_recording(FIXTURE, "Ada").hits, 10);
    assert_string_equal(replay_view_state(replay)->name, "Ada");
    replay_request(replay, &(Message){MSG_WATCH_PILOT, .watch_pilot = {"Ben", "Ada"}});
    assert_string_equal(replay_view_state(replay)->name, "Ben");
    assert_int_equal(replay_view_state(replay)->type, TYPE_COBRA_MK3);
    assert_int_equal(told.watch.second.cockpit.lasers[VIEW_FRONT], LASER_BEAM);
    while (!replay->paused) {
        replay_advance(replay, 0.02);
        assert_non_null(replay_view_state(replay));
    }
    assert_string_equal(told.kills[0].kill.victim, "Ben");
    assert_string_equal(told.match.state.verdict.winner, "Ada");
    replay_close(replay);
}

TEST(a_file_cut_off_anywhere_plays_up_to_the_cut)
{
    off_t size;
    const char *path = copy_of_fixture(&size);
    Tick last_length = FIXTURE_LENGTH;
    ServerState told = {0};
    for (off_t cut = size - 1; cut > 0; cut -= cut < 600 ? 1 : 97) {
        assert_int_equal(truncate(path, cut), 0);
        Error error;
        Replay *replay = replay_open(path, &told, &error);
        if (!replay) {
            assert_int_equal(last_length, 0);
            assert_contains(error.text, "cut off before its first scene");
            continue;
        }
        assert_in_range(last_length - replay->reader.length, 0, 2 * TICKS_PER_RECORDING_FRAME);
        last_length = replay->reader.length;
        replay_seek(replay, INFINITY);
        assert_int_equal(replay->before_tick, last_length);
        assert_non_null(replay_view_state(replay));
        replay_close(replay);
    }
}

TEST(damage_costs_at_most_the_rest_of_the_file)
{
    off_t size;
    const char *path = copy_of_fixture(&size);
    ServerState told = {0};
    for (off_t at = size - 1; at > size / 4; at -= 211) {
        FILE *file = fopen(path, "r+b");
        fseeko(file, at, SEEK_SET);
        fputc((int)(at * 37 % 256), file);
        fclose(file);
        Replay *replay = play(path, &told);
        assert_string_equal(replay_view_state(replay)->name, "Ada");
        assert_true(replay->reader.length > FIXTURE_LENGTH / 8);
        for (int i = 0; i < 20; i++) {
            replay_advance(replay, 0.5);
            replay_view_state(replay);
        }
        replay_close(replay);
    }
}

TEST(what_is_not_a_recording_is_refused_with_the_reason)
{
    const char *folder = scratch_folder();
    assert_contains(refusal(scratch_write(folder, "a", "Dear diary")),
                    "not a Witchspace recording");
    assert_contains(refusal(scratch_write(folder, "b", "")), "not a Witchspace recording");
    assert_contains(refusal(scratch_write(folder, "c", RECORDING_MAGIC "\x07")), "version 7");
    assert_contains(refusal(folder), "not a file");
    assert_contains(refusal(scratch_text("%s/missing", folder)), "cannot read");
}

TEST(a_player_records_their_own_view)
{
    const char *profile = scratch_folder();
    SimClient *ada;
    Sim *sim = fight(&ada);
    sim_run_seconds(sim, 1);
    ClientRecorder recorder = {0};
    client_recorder_add_message(&recorder, sim_last(ada, MSG_SCORES));
    assert_true(
        client_recorder_start(&recorder, scratch_text("%s/recordings", profile), &(Error){0}));
    ViewState first = *sim_view_state(ada);
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++, sim_run(sim, 1)) {
        client_recorder_add_view(&recorder, sim_view_state(ada), 1.0 / TICKS_PER_SECOND);
        client_recorder_add_view(&recorder, NULL, 60);
    }
    client_recorder_free(&recorder);
    sim_destroy(sim);

    ServerState told = {0};
    Replay *replay = play(newest_recording(profile), &told);
    assert_near((double)replay->reader.length, 2 * TICKS_PER_SECOND, TICKS_PER_RECORDING_FRAME);
    assert_vec_near(replay_view_state(replay)->viewer.position, first.viewer.position, 1);
    assert_int_equal(replay_view_state(replay)->contact_count, first.contact_count);
    assert_int_equal(told.scores.row_count, 4);
    replay_close(replay);
}

TEST(a_fetch_writes_only_the_file_that_was_asked_for)
{
    const char *const unsafe[] = {"../key.wsr", "/a.wsr", "a/b.wsr", ".wsr", "settings.ini", ""};
    const char *folder = scratch_folder();
    Download *fetch = allocate(1, sizeof *fetch);
    for (int i = 0; i < COUNT_OF(unsafe); i++) {
        Message listing = {MSG_RECORDINGS, .recordings = {1, {{.bytes = 5}}}};
        snprintf(listing.recordings.files[0].name, RECORDING_NAME_SIZE, "%s", unsafe[i]);
        uint8_t bytes[PAYLOAD_BYTES_MAX];
        assert_int_equal(message_encode(&listing, bytes, sizeof bytes), 0);
        download_start(fetch, folder, &listing.recordings.files[0]);
        assert_int_equal(fetch->state, DOWNLOAD_FAILED);
    }
    download_start(fetch, folder, &(RecordingFile){"a.wsr", 5});
    download_receive(fetch,
                     &(Message){MSG_RECORDING_PART, .recording_part = {"b.wsr", 0, 5, "other"}});
    assert_int_equal(fetch->got, 0);
    download_receive(fetch,
                     &(Message){MSG_RECORDING_PART, .recording_part = {"a.wsr", 0, 6, "longer"}});
    assert_int_equal(fetch->state, DOWNLOAD_FAILED);
    assert_int_equal(rmdir(folder), 0);
    free(fetch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_plays_back_as_it_happened_between_frames_too),
        cmocka_unit_test(
            a_long_match_goes_on_in_new_files_that_each_keep_to_their_share_of_the_limit),
        cmocka_unit_test(a_recording_of_version_1_from_the_real_server_still_plays),
        cmocka_unit_test(a_file_cut_off_anywhere_plays_up_to_the_cut),
        cmocka_unit_test(damage_costs_at_most_the_rest_of_the_file),
        cmocka_unit_test(what_is_not_a_recording_is_refused_with_the_reason),
        cmocka_unit_test(a_player_records_their_own_view),
        cmocka_unit_test(a_fetch_writes_only_the_file_that_was_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
