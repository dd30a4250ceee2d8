/* A real directory relays a crowd's traffic, over a real WebSocket for each pilot. The pilots and
 * their host are stand-ins that send a real game's snapshots and twice its inputs, because a
 * thousand real ones and their server would need both cores. Each round waits until all of it has
 * arrived. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/process.h"
#include "proto/http/http_client.h"
#include "proto/link/invitation.h"
#include "proto/relay/relay_record.h"
#include "tests/support/measure.h"
#include "tests/support/program.h"

enum {
    PILOTS = 1000,
    SECONDS = 4,
    SNAPSHOTS_PER_S = 30,
    INPUTS_PER_SNAPSHOT = 2,
    SNAPSHOT_BYTES = 600,
    INPUT_BYTES = 50,
};

typedef struct {
    uv_loop_t loop;
    HttpClient *http;
    Identity identity;
    RelayWriter uplink;
    WebSocket *sockets[PILOTS];
    uint32_t numbers[PILOTS];
    int verdicts, opened, inputs, snapshots;
} Crowd;

static void host_receives(void *context, const uint8_t *bytes, size_t size)
{
    Crowd *crowd = context;
    for (RelayRecord record; relay_record_read(&record, &bytes, &size);) {
        if (record.kind == RELAY_CHALLENGE) {
            record = relay_registration(&crowd->identity, (RelayName){0}, 0, record.nonce, 0);
            relay_writer_add(&crowd->uplink, &record);
            relay_writer_flush(&crowd->uplink);
        }
        if (record.kind == RELAY_OPEN)
            crowd->numbers[crowd->opened++] = record.player;
        crowd->verdicts += record.kind == RELAY_VERDICT;
        crowd->inputs += record.kind == RELAY_DATA;
        assert_int_not_equal(record.kind, RELAY_CLOSE);
    }
}

static void pilot_receives(void *context, UNUSED const uint8_t *bytes, size_t size)
{
    assert_int_equal(size, SNAPSHOT_BYTES);
    ((Crowd *)context)->snapshots++;
}

static void await_count(Crowd *crowd, const int *count, int wanted)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (*count < wanted) {
        assert_true(uv_run(&crowd->loop, UV_RUN_ONCE));
        assert_true(program_clock_seconds() < deadline_s);
    }
}

static void connect_crowd(Crowd *crowd, ServerAddress relay)
{
    crowd->uplink.carrier = websocket_carrier(
        http_client_websocket(crowd->http, &(WebTarget){.server = relay, .path = RELAY_UPLINK_PATH},
                              (WebSocketHandlers){.received = host_receives, .context = crowd}));
    await_count(crowd, &crowd->verdicts, 1);
    Invitation invitation = {.has_key = true, .key = crowd->identity.public_key};
    char path[RELAY_PATH_SIZE];
    WebTarget target = {.server = relay, .path = invitation_relay_path(&invitation, path)};
    for (int i = 0; i < PILOTS; i++) {
        crowd->sockets[i] = http_client_websocket(
            crowd->http, &target,
            (WebSocketHandlers){.received = pilot_receives, .context = crowd});
        if (i % 50 == 49)
            await_count(crowd, &crowd->opened, i + 1);
    }
}

static void play_round(Crowd *crowd)
{
    static const uint8_t ZEROS[SNAPSHOT_BYTES];
    for (int turn = 0; turn < INPUTS_PER_SNAPSHOT; turn++) {
        crowd->inputs = 0;
        for (int i = 0; i < PILOTS; i++)
            websocket_send(crowd->sockets[i], ZEROS, INPUT_BYTES);
        await_count(crowd, &crowd->inputs, PILOTS);
    }
    crowd->snapshots = 0;
    for (int i = 0; i < PILOTS; i++)
        relay_writer_add(&crowd->uplink, &(RelayRecord){.kind = RELAY_DATA,
                                                        .player = crowd->numbers[i],
                                                        .data = ZEROS,
                                                        .data_size = SNAPSHOT_BYTES});
    relay_writer_flush(&crowd->uplink);
    await_count(crowd, &crowd->snapshots, PILOTS);
}

static double cpu_s(const Program *program)
{
    const char *path = scratch_text("/proc/%d/schedstat", program_pid(program));
    return strtod(program_run("cat", ARGS(path)).output, NULL) / 1e9;
}

int main(void)
{
    process_allow_many_files();
    Program *directory = program_start("witchspace-directory",
                                       ARGS("--bind", "127.0.0.1", "--port", "0", "--relay",
                                            "--relay-players", "1000", "--relay-rate", "1000000"));
    ServerAddress relay;
    assert_true(server_address_parse(&relay, strrchr(program_await(directory, "listening"), ' ')));
    Crowd *crowd = allocate(1, sizeof *crowd);
    uv_loop_init(&crowd->loop);
    crowd->http = http_client_open(&crowd->loop);
    crowd->identity = identity_generate();
    connect_crowd(crowd, relay);
    double before_s = cpu_s(directory);
    for (int round = 0; round < SECONDS * SNAPSHOTS_PER_S; round++)
        play_round(crowd);
    measure_row(100 * (cpu_s(directory) - before_s) / SECONDS, "% of a core", "<= 100",
                "Relaying %d pilots", PILOTS);
    http_client_close(crowd->http);
    uv_loop_close(&crowd->loop);
    free(crowd);
    return programs_end(NULL);
}
