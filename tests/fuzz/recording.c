/* A recording from a stranger is fetched, opened, played, sought through and drawn. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/render/dashboard.h"
#include "client/render/space.h"
#include "client/replay/fetch.h"
#include "client/replay/replay.h"
#include "client/script/state_json.h"
#include "common/base/util.h"
#include "tests/fuzz/traffic.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { LOOKS = 4, CANVAS_SIDE = 96, RECORDED_TICKS = 20 };

typedef struct {
    const char *path;
    Renderer *renderer;
    Canvas canvas;
} Rig;

static void *open_rig(void)
{
    Rig *rig = allocate(1, sizeof *rig);
    *rig = (Rig){scratch_text("%s/match.wsr", scratch_folder()), renderer_create(),
                 canvas_create(CANVAS_SIDE, CANVAS_SIDE)};
    return rig;
}

static void close_rig(void *context)
{
    Rig *rig = context;
    canvas_destroy(&rig->canvas);
    renderer_destroy(rig->renderer);
    free(rig);
}

static bool look(Rig *rig, Replay *replay, bool drawn)
{
    const ViewState *view_state = replay_view_state(replay);
    cJSON *json = cJSON_CreateObject();
    view_state_describe(view_state, json);
    cJSON_AddObjectToObject(json, "commander");
    server_state_describe(replay->server_state, replay_time_s(replay), json);
    cJSON_Delete(json);
    if (view_state && drawn) {
        space_draw(&rig->canvas, rig->renderer, view_state,
                   &(SpaceView){.outside = !view_state->aboard, .eye = POSE_ORIGIN});
        dashboard_draw(&rig->canvas, rig->renderer, view_state);
    }
    return view_state;
}

static bool run(void *context, Bytes input)
{
    Rig *rig = context;
    bytes_to_file(input, rig->path);
    ServerState *server_state = allocate(1, sizeof *server_state);
    Replay *replay = replay_open(rig->path, server_state, &(Error){0});
    bool shown = false;
    if (replay) {
        for (int i = 0; i < LOOKS; i++) {
            replay_advance(replay, 0.07);
            shown |= look(rig, replay, i == 1);
            replay_request(replay, &(Message){MSG_WATCH, .watch = {1}});
        }
        replay_seek(replay, INT32_MAX);
        look(rig, replay, false);
        replay_seek(replay, replay->tick / 2);
        look(rig, replay, false);
        replay_close(replay);
    }
    free(server_state);
    return shown;
}

static void do_nothing(UNUSED void *context)
{
}

static void write_recording(void *sower, const uint8_t *bytes, size_t size)
{
    sow_bytes(sower, bytes, size);
}

static void sow(Sower *sower)
{
    Sim *sim = traffic_game(MODE_DEATHMATCH);
    sim->settings.match.record = true;
    sim->game->services.recording_store = (RecordingStore){
        .begin = do_nothing, .write = write_recording, .end = do_nothing, .context = sower};
    sim_join(sim, "Al", (SimLink){0})->fighting = true;
    sim_run(sim, RECORDED_TICKS);
    sim_destroy(sim);
    sow_end(sower);
}

const FuzzTarget fuzz_recording = {"recording", sow, run, open_rig, close_rig};

/* The player takes the first recording that a server offers. It may land only in their folder. */
static bool run_fetch(void *parent, Bytes input)
{
    char folder[PATH_SIZE];
    path_join(folder, parent, "recordings", &(Error){0});
    Fetch fetch = {0};
    bool fetched = false;
    for (Piece piece; piece_next(&input, &piece);) {
        Message message;
        if (!message_decode(&message, piece.body.bytes, piece.body.size))
            continue;
        if (message.type == MSG_RECORDINGS && message.recordings.count > 0)
            fetch_start(&fetch, folder, &message.recordings.files[0]);
        fetch_hear(&fetch, &message);
        fetch_next_request(&fetch, &message);
        if (fetch.state != FETCH_DONE)
            continue;
        assert_null(strchr(fetch.wanted.name, '/'));
        assert_int_equal(unlink(fetch.path), 0);
        fetch_cancel(&fetch);
        fetched = true;
    }
    fetch_cancel(&fetch);
    assert_true(!path_exists(folder) || rmdir(folder) == 0); /* nothing else was written */
    return fetched;
}

static void sow_fetch(Sower *sower)
{
    const Message talk[] = {
        {MSG_RECORDINGS, .recordings = {.count = 1, .files = {{"abcd.wsr", 4}}}},
        {MSG_RECORDING_PART, .recording_part = {.name = "abcd.wsr", .offset = 0, .size = 2}},
        {MSG_RECORDING_PART, .recording_part = {.name = "abcd.wsr", .offset = 2, .size = 2}}};
    for (int climbing = 0; climbing < 2; climbing++) {
        for (int i = 0; i < COUNT_OF(talk); i++)
            sow_message(sower, 0, &talk[i]);
        /* The encoder would refuse such a name. */
        for (size_t at = 0; climbing && at + 3 <= sower->size; at++)
            if (memcmp(sower->bytes + at, "abc", 3) == 0)
                memcpy(sower->bytes + at, (char[]){'.', '.', '/'}, 3);
        sow_end(sower);
    }
}

const FuzzTarget fuzz_fetch = {"fetch", sow_fetch, run_fetch, fuzz_open_folder, free};
