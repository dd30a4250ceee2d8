/* An uplink's records, to each end: a relay, and a server that a relay sends players to. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "proto/relay/uplink.h"
#include "proto/transport/stream_record.h"
#include "tests/fuzz/target.h"
#include "tests/support/relay_rig.h"

static const uint8_t PING[] = {RECORD_PING, 0, RECORD_STAMP_BYTES, 1, 2, 3, 4};

/* Each kind of record, between the two that open and close a player. */
static void seed_records(SeedWriter *seeds)
{
    for (RelayRecordKind kind = 0; kind < RELAY_RECORD_KINDS; kind++) {
        const RelayRecordKind kinds[] = {RELAY_OPEN, kind, RELAY_CLOSE};
        for (int i = 0; i < COUNT_OF(kinds); i++) {
            RelayWriter writer = {0};
            relay_writer_add(&writer,
                             &(RelayRecord){.kind = kinds[i],
                                            .data = PING,
                                            .data_size = kinds[i] == RELAY_DATA ? sizeof PING : 0});
            seed_piece(seeds, i, writer.bytes, writer.size);
        }
        seed_end(seeds);
    }
}

/* A piece's tag says who sends it, and then which player and how many seconds pass first. */
enum { ARRIVES, HOST_SENDS, PLAYER_SENDS, STRANGER_SENDS, SENDERS, PLAYERS = 4 };

typedef struct {
    Relay *relay;
    Pipe host, stranger, pipes[PLAYERS];
    RelayGame *game, *unproved;
    RelayPlayer *players[PLAYERS];
} RelayScene;

static void play_piece(RelayScene *scene, Piece piece, double now_s)
{
    int sender = piece.tag % SENDERS, who = piece.tag / SENDERS % PLAYERS;
    Pipe *pipe = &scene->pipes[who];
    RelayPlayer **player = &scene->players[who];
    if (pipe->closed)
        *player = NULL;
    if (sender == ARRIVES && *player) {
        relay_lose_player(*player);
        *player = NULL;
    } else if (sender == ARRIVES) {
        pipe->closed = false;
        *player = relay_add_player(scene->relay, scene->host.closed ? NULL : scene->game,
                                   (Address){0}, VIA_DIRECT, pipe_carrier(pipe));
    } else if (sender == HOST_SENDS && !scene->host.closed) {
        relay_receive_from_host(scene->game, piece.body.bytes, piece.body.size, now_s);
    } else if (sender == PLAYER_SENDS && *player) {
        relay_receive_from_player(*player, piece.body.bytes, piece.body.size, now_s);
    } else if (sender == STRANGER_SENDS && !scene->stranger.closed) {
        relay_receive_from_host(scene->unproved, piece.body.bytes, piece.body.size, now_s);
    }
}

static bool run_relay(UNUSED void *fixture, Bytes input)
{
    const RelayLimits limits = {
        .games = 2, .players = PLAYERS - 1, .kilobytes_per_s = 1, .megabytes_per_day = 1};
    Identity identity = identity_from_seed((uint8_t[SEED_BYTES]){0});
    RelayScene scene = {.relay = relay_create(limits)};
    scene.game = relay_rig_register(scene.relay, &scene.host, &identity, (Address){0});
    scene.unproved = relay_add_host(scene.relay, (Address){0}, pipe_carrier(&scene.stranger), 0);
    double now_s = 0;
    for (Piece piece; piece_next(&input, &piece);) {
        now_s += piece.tag >> 4;
        play_piece(&scene, piece, now_s);
        relay_sweep(scene.relay, now_s);
        relay_flush(scene.relay);
    }
    relay_destroy(scene.relay);
    bool carried = scene.pipes[0].messages.count > 0;
    for (int i = 0; i < PLAYERS; i++) {
        assert_true(scene.pipes[i].closed || !scene.players[i]);
        packet_queue_clear(&scene.pipes[i].messages);
    }
    packet_queue_clear(&scene.host.messages);
    packet_queue_clear(&scene.stranger.messages);
    return carried;
}

const FuzzTarget fuzz_relay = {.name = "relay", .write_seeds = seed_records, .run = run_relay};

static void ignore_verdict(UNUSED void *context, UNUSED RelayVerdict verdict)
{
}

static void ignore_wake(UNUSED void *context)
{
}

static bool admit_relayed(UNUSED void *context, Address from, Via via)
{
    assert_int_equal(via, VIA_RELAY);
    return from.port % 2 == 0;
}

static void count_connection(void *count, UNUSED TransportConnection *connection)
{
    ++*(int *)count;
}

static void echo(UNUSED void *context, TransportConnection *connection, Channel channel,
                 const uint8_t *bytes, size_t size)
{
    transport_send(connection, channel, bytes, size);
}

static void ignore_close(UNUSED void *context, UNUSED TransportConnection *connection,
                         UNUSED Refusal why)
{
}

/* A piece's tag is the seconds that pass first. A bad message drops the link, which comes back. */
static bool run_uplink(UNUSED void *fixture, Bytes input)
{
    Identity identity = identity_from_seed((uint8_t[SEED_BYTES]){0});
    Uplink *uplink = uplink_open(
        &(UplinkOptions){.identity = &identity, .judged = ignore_verdict, .wake = ignore_wake});
    Transport *listener = uplink_listener(uplink);
    int connections = 0;
    listener->handlers = (TransportHandlers){.admit = admit_relayed,
                                             .opened = count_connection,
                                             .connected = count_connection,
                                             .received = echo,
                                             .closed = ignore_close,
                                             .context = &connections};
    Pipe pipe = {0};
    double now_s = 0;
    for (Piece piece; piece_next(&input, &piece);) {
        uplink_connect(uplink, pipe_carrier(&pipe));
        if (!uplink_receive(uplink, piece.body.bytes, piece.body.size))
            uplink_disconnect(uplink);
        transport_poll(listener, now_s += piece.tag);
        transport_flush(listener);
    }
    uplink_disconnect(uplink);
    transport_close(listener);
    packet_queue_clear(&pipe.messages);
    return connections > 0;
}

const FuzzTarget fuzz_uplink = {.name = "uplink", .write_seeds = seed_records, .run = run_uplink};
