/* What chat costs a real server, with 300 pilots on loopback who all hear every line. */
#include <uv.h>

#include "client/net/link.h"
#include "common/base/util.h"
#include "proto/messages/message.h"
#include "proto/snapshot/input_packet.h"
#include "proto/snapshot/snapshot.h"
#include "tests/support/json.h"
#include "tests/support/measure.h"
#include "tests/support/program.h"

enum {
    PILOTS = 300,
    BURST_LINES = 5, /* that one pilot may send at once */
    USUAL_LINES = PILOTS * BURST_LINES / GROWTH,
    IDLE_SECONDS = 8,
    LIMIT_SECONDS = 20,
};

static const double LINE_PERIOD_S = 2.05; /* just within a pilot's rate limit */
static const double FRAME_S = (double)TICKS_PER_SNAPSHOT / TICKS_PER_SECOND;

typedef struct {
    TestServer server;
    Link *links[PILOTS];
    long said, heard, refused; /* lines */
} Crowd;

static void acknowledge(Link *link, const LinkPayload *payload)
{
    Snapshot snapshot;
    assert_true(snapshot_decode(&snapshot, payload->bytes, payload->size));
    InputPacket packet = {.ack = snapshot_ack_make(snapshot.tick, UINT32_MAX),
                          .through = snapshot.tick,
                          .who = SLOT_NONE};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    link_send(link, CHANNEL_UNRELIABLE, bytes, input_packet_encode(&packet, bytes, sizeof bytes));
}

static void run_frame(Crowd *crowd)
{
    double began_s = program_clock_seconds();
    for (int i = 0; i < PILOTS; i++) {
        link_update(crowd->links[i], began_s);
        assert_int_not_equal(link_state(crowd->links[i]), LINK_ENDED);
        LinkPayload payload;
        Message message;
        while (link_receive(crowd->links[i], &payload)) {
            if (payload.channel == CHANNEL_UNRELIABLE) {
                acknowledge(crowd->links[i], &payload);
            } else if (message_decode(&message, payload.bytes, payload.size)) {
                crowd->heard += message.type == MSG_CHAT;
                crowd->refused += message.type == MSG_CHAT_REFUSED;
            }
        }
    }
    uv_sleep((unsigned)(1000 * clamp(began_s + FRAME_S - program_clock_seconds(), 0, 1)));
}

static void run_for(Crowd *crowd, double seconds)
{
    for (double end_s = program_clock_seconds() + seconds; program_clock_seconds() < end_s;)
        run_frame(crowd);
}

static void crowd_open(Crowd *crowd, const char *mode_setting)
{
    *crowd = (Crowd){
        .server = test_server_start(ARGS("--set", mode_setting, "--set", "server.max_pilots=300"))};
    for (int i = 0; i < PILOTS; i++) {
        Identity identity = identity_generate();
        LinkOptions options = {.address = crowd->server.address,
                               .identity = &identity,
                               .name = scratch_text("Pilot %d", i)};
        crowd->links[i] = link_open(&options, program_clock_seconds());
    }
    for (int i = 0; i < PILOTS; i++)
        while (link_state(crowd->links[i]) != LINK_JOINED)
            run_frame(crowd);
    run_for(crowd, 2);
}

static void crowd_close(Crowd *crowd)
{
    for (int i = 0; i < PILOTS; i++)
        link_close(crowd->links[i]);
    test_server_stop(&crowd->server);
}

static void say(Crowd *crowd, int lines)
{
    Message message = {MSG_SAY, .say = {.audience = AUDIENCE_EVERYONE,
                                        .text = "Two Kraits on my tail at Lave. Anybody near?"}};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(&message, bytes, sizeof bytes);
    for (int i = 0; i < lines; i++)
        link_send(crowd->links[crowd->said++ % PILOTS], CHANNEL_RELIABLE, bytes, size);
}

static void await_delivery(Crowd *crowd)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (crowd->heard < (crowd->said - crowd->refused) * PILOTS) {
        assert_true(program_clock_seconds() < deadline_s);
        run_frame(crowd);
    }
}

static double server_stat(const Crowd *crowd, const char *name)
{
    Outcome status = test_server_ctl(&crowd->server, ARGS("status", "--json"));
    return json_number(json_parse(status.output), name);
}

typedef struct {
    double cpu_s, wall_s;
} Usage;

static Usage usage_since(const Crowd *crowd, Usage start)
{
    return (Usage){server_stat(crowd, "cpu_seconds_total") - start.cpu_s,
                   program_clock_seconds() - start.wall_s};
}

/* The server's CPU time for these lines, less what it would have used anyway. */
static double burst_cost_ms(Crowd *crowd, int lines, Usage idle)
{
    Usage start = usage_since(crowd, (Usage){0});
    say(crowd, lines);
    await_delivery(crowd);
    run_for(crowd, 0.2);
    Usage used = usage_since(crowd, start);
    return 1000 * (used.cpu_s - used.wall_s * idle.cpu_s / idle.wall_s);
}

/* The pilots are docked, so that little else is mixed in with the cost. */
static void measure_bursts(void)
{
    Crowd crowd;
    crowd_open(&crowd, "server.mode=universe");
    Usage start = usage_since(&crowd, (Usage){0});
    run_for(&crowd, IDLE_SECONDS);
    Usage idle = usage_since(&crowd, start);
    double usual_ms = burst_cost_ms(&crowd, USUAL_LINES, idle);
    run_for(&crowd, LINE_PERIOD_S);
    double large_ms = burst_cost_ms(&crowd, USUAL_LINES * GROWTH, idle);
    assert_int_equal(crowd.refused, 0);
    measure_row(usual_ms, "ms", "", "150 chat lines at once to 300 pilots: CPU");
    measure_row(large_ms / usual_ms, "times", "<= 12", "Ten times as many lines: CPU");
    crowd_close(&crowd);
}

static void measure_at_limit(void)
{
    Crowd crowd;
    crowd_open(&crowd, "server.mode=deathmatch");
    double skipped = server_stat(&crowd, "ticks_skipped_total");
    Usage start = usage_since(&crowd, (Usage){0});
    say(&crowd, PILOTS * BURST_LINES);
    while (program_clock_seconds() < start.wall_s + LIMIT_SECONDS) {
        run_for(&crowd, LINE_PERIOD_S);
        say(&crowd, PILOTS);
    }
    await_delivery(&crowd);
    Usage used = usage_since(&crowd, start);
    const char *what = "300 pilots in flight, all chatting at their limit";
    measure_row(server_stat(&crowd, "ticks_skipped_total") - skipped, "", "<= 0",
                "%s: ticks skipped", what);
    measure_row((double)crowd.refused, "", "", "%s: lines refused, of %ld", what, crowd.said);
    measure_row(100 * used.cpu_s / used.wall_s, "% of a core", "", "%s: CPU", what);
    crowd_close(&crowd);
}

int main(void)
{
    measure_bursts();
    measure_at_limit();
    return programs_end(NULL);
}
