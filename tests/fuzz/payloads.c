/* What a server sends, taken as far as it goes without drawing, which is a hundred times faster. */
#include <stdlib.h>

#include "client/screens/hud/view_json.h"
#include "client/state/server_state.h"
#include "common/base/util.h"
#include "tests/fuzz/seed_traffic.h"
#include "tests/support/check.h"

/* Whatever decodes must encode again, and to the same bytes every time from then on. */
static void check_round_trip(const Message *message)
{
    uint8_t first[PAYLOAD_BYTES_MAX], second[PAYLOAD_BYTES_MAX];
    Message again;
    size_t size = message_encode(message, first, sizeof first);
    assert_true(message_decode(&again, first, size));
    assert_int_equal(message_encode(&again, second, sizeof second), size);
    assert_memory_equal(first, second, size);
}

static bool run_messages(UNUSED void *fixture, Bytes input)
{
    ServerState *server_state = allocate(1, sizeof *server_state);
    int heard = 0;
    Message message;
    for (Piece piece; piece_next(&input, &piece);) {
        if (piece.body.size > PAYLOAD_BYTES_MAX ||
            !message_decode(&message, piece.body.bytes, piece.body.size))
            continue;
        check_round_trip(&message);
        server_state_apply(server_state, &message, ++heard);
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddObjectToObject(json, "commander");
    server_state_describe(server_state, heard, json);
    cJSON_Delete(json);
    server_state_clear(server_state);
    free(server_state);
    return heard > 0;
}

static void seed_messages(SeedWriter *seeds)
{
    seed_blank_messages(seeds, CHANNEL_RELIABLE, false);
    seed_blank_messages(seeds, CHANNEL_RELIABLE, true);
    seed_server_traffic(seeds, NULL);
}

const FuzzTarget fuzz_message = {
    .name = "message", .write_seeds = seed_messages, .run = run_messages};

static Input hold_keys(UNUSED void *context)
{
    return (Input){.held = HELD_FIRE | HELD_CLIMB};
}

static bool is_finite(Pose pose)
{
    return isfinite(vec_length(pose.position) + vec_length(pose.side) + vec_length(pose.roof) +
                    vec_length(pose.nose));
}

static void check_view_state(const ViewState *view_state)
{
    assert_true(is_finite(view_state->viewer));
    for (int i = 0; i < view_state->contact_count; i++)
        assert_true(is_finite(view_state->contacts[i].pose));
    cJSON *json = cJSON_CreateObject();
    view_state_describe(view_state, json);
    cJSON_Delete(json);
}

/* A piece's tag is also the ticks that pass after it. */
static bool run_timeline(UNUSED void *fixture, Bytes input)
{
    Timeline timeline = {.source = {hold_keys, NULL}};
    double now_s = 0;
    for (Piece piece; piece_next(&input, &piece);) {
        Snapshot snapshot;
        Message message;
        if (snapshot_decode(&snapshot, piece.body.bytes, piece.body.size))
            timeline_receive(&timeline, &snapshot, now_s);
        else if (message_decode(&message, piece.body.bytes, piece.body.size) &&
                 message.type == MSG_EPOCH_ENDED)
            timeline_close(&timeline, message.epoch_ended.epoch);
        now_s += (double)piece.tag / TICKS_PER_SECOND;
        timeline_advance(&timeline, now_s);
        InputPacket report;
        uint8_t bytes[PAYLOAD_BYTES_MAX];
        if (timeline_input_packet(&timeline, &report, now_s))
            assert_true(input_packet_encode(&report, bytes, sizeof bytes) > 0);
        const ViewState *view_state = timeline_view_state(&timeline);
        if (view_state)
            check_view_state(view_state);
    }
    timeline_free(&timeline);
    return timeline.snapshots > 0;
}

/* Only a crowd has blips, and one would take too long to play. */
static void seed_blips(SeedWriter *seeds, bool compact)
{
    Snapshot snapshot = {.viewer = {.pose = POSE_ORIGIN, .helm = HELM_UNPILOTED},
                         .named = SLOT_NONE,
                         .blip_count = 2,
                         .compact_blips = compact,
                         .fine_blip_count = compact,
                         .blips = {{7, TYPE_VIPER, MARK_PILOT, 80, {0, 900, 9000}, {1, 0, 0}},
                                   {90, TYPE_MISSILE, 0, 0, {-4000, 0, -300}}}};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    seed_piece(seeds, 1, bytes, snapshot_encode(&snapshot, bytes, sizeof bytes));
    seed_end(seeds);
}

static void seed_timeline(SeedWriter *seeds)
{
    seed_blips(seeds, false);
    seed_blips(seeds, true);
    seed_server_traffic(seeds, NULL);
}

const FuzzTarget fuzz_timeline = {
    .name = "timeline", .write_seeds = seed_timeline, .run = run_timeline};
