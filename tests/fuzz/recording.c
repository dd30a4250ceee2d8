/* An untrusted recording is downloaded, opened, played, searched and drawn. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/render/dashboard.h"
#include "client/render/space.h"
#include "client/replay/download.h"
#include "client/replay/replay.h"
#include "client/screens/hud/view_json.h"
#include "common/base/util.h"
#include "tests/fuzz/seed_traffic.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { LOOKS = 4, CANVAS_SIDE = 96, RECORDED_TICKS = 20 };

typedef struct {
    const char *path;
    Renderer *renderer;
    Canvas canvas;
} Fixture;

static void *open_fixture(void)
{
    Fixture *fixture = allocate(1, sizeof *fixture);
    *fixture = (Fixture){scratch_text("%s/match.wsr", scratch_folder()), renderer_create(),
                         canvas_create(CANVAS_SIDE, CANVAS_SIDE)};
    return fixture;
}

static void close_fixture(void *context)
{
    Fixture *fixture = context;
    canvas_destroy(&fixture->canvas);
    renderer_destroy(fixture->renderer);
    free(fixture);
}

static bool check_view(Fixture *fixture, Replay *replay, bool drawn)
{
    const ViewState *view_state = replay_view_state(replay);
    cJSON *json = cJSON_CreateObject();
    view_state_describe(view_state, json);
    cJSON_AddObjectToObject(json, "commander");
    server_state_describe(replay->server_state, replay_time_s(replay), json);
    cJSON_Delete(json);
    if (view_state && drawn) {
        space_draw(&fixture->canvas, fixture->renderer, view_state,
                   &(SpaceView){.outside = !view_state->aboard, .eye = POSE_ORIGIN});
        dashboard_draw(&fixture->canvas, fixture->renderer, view_state);
        canvas_flush(&fixture->canvas);
    }
    return view_state;
}

static bool run(void *context, Bytes input)
{
    Fixture *fixture = context;
    bytes_to_file(input, fixture->path);
    ServerState *server_state = allocate(1, sizeof *server_state);
    Replay *replay = replay_open(fixture->path, server_state, &(Error){0});
    bool shown = false;
    if (replay) {
        for (int i = 0; i < LOOKS; i++) {
            replay_advance(replay, 0.07);
            shown |= check_view(fixture, replay, i == 1);
            replay_request(replay, &(Message){MSG_WATCH, .watch = {1}});
        }
        replay_seek(replay, INT32_MAX);
        check_view(fixture, replay, false);
        replay_seek(replay, replay->tick / 2);
        check_view(fixture, replay, false);
        replay_close(replay);
    }
    free(server_state);
    return shown;
}

static void begin(UNUSED void *context, UNUSED const char *label,
                  UNUSED char name[RECORDING_NAME_SIZE])
{
}

static void do_nothing(UNUSED void *context)
{
}

static void write_recording(void *seeds, const uint8_t *bytes, size_t size)
{
    seed_bytes(seeds, bytes, size);
}

static void write_seeds(SeedWriter *seeds)
{
    Sim *sim = traffic_game(MODE_DEATHMATCH);
    sim->settings.match.record = true;
    sim->game->services.recording_store = (RecordingStore){
        .begin = begin, .write = write_recording, .end = do_nothing, .context = seeds};
    sim_join(sim, "Al", (SimLink){0})->fighting = true;
    sim_run(sim, RECORDED_TICKS);
    sim_destroy(sim);
    seed_end(seeds);
}

const FuzzTarget fuzz_recording = {"recording", write_seeds, run, open_fixture, close_fixture};

/* The player takes the first recording that a server offers. It may land only in their folder. */
static bool run_fetch(void *parent, Bytes input)
{
    char folder[PATH_SIZE];
    path_join(folder, parent, "recordings", &(Error){0});
    Download fetch = {0};
    bool fetched = false;
    for (Piece piece; piece_next(&input, &piece);) {
        Message message;
        if (!message_decode(&message, piece.body.bytes, piece.body.size))
            continue;
        if (message.type == MSG_RECORDINGS && message.recordings.count > 0)
            download_start(&fetch, folder, &message.recordings.files[0]);
        download_receive(&fetch, &message);
        download_next_request(&fetch, &message);
        if (fetch.state != DOWNLOAD_DONE)
            continue;
        assert_null(strchr(fetch.wanted.name, '/'));
        assert_int_equal(unlink(fetch.path), 0);
        download_cancel(&fetch);
        fetched = true;
    }
    download_cancel(&fetch);
    assert_true(!path_exists(folder) || rmdir(folder) == 0); /* nothing else was written */
    return fetched;
}

static void seed_fetch(SeedWriter *seeds)
{
    const Message talk[] = {
        {MSG_RECORDINGS, .recordings = {.count = 1, .files = {{"abcd.wsr", 4}}}},
        {MSG_RECORDING_PART, .recording_part = {.name = "abcd.wsr", .offset = 0, .size = 2}},
        {MSG_RECORDING_PART, .recording_part = {.name = "abcd.wsr", .offset = 2, .size = 2}}};
    for (int climbing = 0; climbing < 2; climbing++) {
        for (int i = 0; i < COUNT_OF(talk); i++)
            seed_message(seeds, 0, &talk[i]);
        /* The encoder would refuse such a name. */
        for (size_t at = 0; climbing && at + 3 <= seeds->size; at++)
            if (memcmp(seeds->bytes + at, "abc", 3) == 0)
                memcpy(seeds->bytes + at, (char[]){'.', '.', '/'}, 3);
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_fetch = {"fetch", seed_fetch, run_fetch, fuzz_open_folder, free};
