/* Two pilots and a spectator send anything at all to a real game. The first byte picks the mode.
 * Whatever the game sends back must decode, which the simulated clients check. */
#include "common/util.h"
#include "tests/fuzz/traffic.h"
#include "tests/support/career.h"

/* A piece's tag is a step and who takes it. */
typedef enum { SEND_REQUEST, SEND_REPORT, HOLD_KEYS, WAIT, LOG_IN_OR_OUT, FILL_DISK, STEPS } Step;

enum { CLIENTS = 3, SETTLE_TICKS = 4, TICKS_MAX = 25 * TICKS_PER_SECOND };

static bool take_step(SimClient *client, Step step, Bytes body)
{
    Sim *sim = client->sim;
    unsigned word = body.size < 2 ? 0 : (unsigned)body.bytes[0] << 8 | body.bytes[1];
    switch (step) {
    case SEND_REQUEST:
    case SEND_REPORT:
        return client->guest && body.size <= PAYLOAD_BYTES_MAX &&
               game_receive(sim->game, client->guest,
                            step == SEND_REQUEST ? CHANNEL_RELIABLE : CHANNEL_UNRELIABLE,
                            body.bytes, body.size);
    case HOLD_KEYS:
        client->hands.held = word % (1 << HELD_BITS);
        client->hands.pressed = (uint16_t)(1 << (word >> HELD_BITS) % PRESS_BITS);
        break;
    case WAIT:
        sim_run(sim, min_int((int)word, TICKS_MAX - (int)sim->game->tick));
        break;
    case LOG_IN_OR_OUT:
        if (client->guest)
            sim_disconnect(client);
        if (word == 0)
            sim_connect(client);
        break;
    case FILL_DISK:
    case STEPS:
        sim->archive.full ^= true;
        break;
    }
    return false;
}

static bool run(UNUSED void *rig, Bytes input)
{
    if (input.size == 0)
        return false;
    Sim *sim = traffic_game((ServerMode)(input.bytes[0] % MODE_COUNT));
    sim_join(sim, "Al", (SimLink){0});
    sim_join(sim, "Bo", (SimLink){0});
    sim_watch(sim, "Cy", (SimLink){0});
    bool understood = false;
    input = (Bytes){input.bytes + 1, input.size - 1};
    for (Piece piece; piece_next(&input, &piece);) {
        SimClient *client = sim->clients[piece.tag / STEPS % CLIENTS];
        understood |= take_step(client, (Step)(piece.tag % STEPS), piece.body);
    }
    sim_run(sim, SETTLE_TICKS);
    sim_destroy(sim);
    return understood;
}

static void sow_wait(Sower *sower, int ticks)
{
    sow_piece(sower, WAIT, (uint8_t[]){(uint8_t)(ticks >> 8), (uint8_t)ticks}, 2);
}

static void sow_everybody(Sower *sower, Message request)
{
    for (int who = 0; who < CLIENTS; who++)
        sow_message(sower, who * STEPS + SEND_REQUEST, &request);
    sow_wait(sower, SETTLE_TICKS);
}

static void sow_begin(Sower *sower, ServerMode mode, bool flying)
{
    sow_bytes(sower, &(uint8_t){(uint8_t)mode}, 1);
    sow_wait(sower, SETTLE_TICKS);
    if (flying)
        sow_everybody(sower, mode == MODE_UNIVERSE
                                 ? (Message){MSG_ORDER, .order = {ORDER_LAUNCH, 0}}
                                 : (Message){MSG_READY, .ready = {true}});
}

static void sow_careers(Sower *sower)
{
    for (DealKind kind = 0; kind < DEAL_KIND_COUNT; kind++) {
        sow_begin(sower, MODE_UNIVERSE, false);
        sow_everybody(sower, (Message){MSG_DEAL, .deal = {kind, 1, 1, 0}});
        sow_end(sower);
    }
    for (OrderKind kind = 0; kind < ORDER_COUNT; kind++) {
        sow_begin(sower, MODE_UNIVERSE, false);
        sow_everybody(sower, (Message){MSG_DEAL, .deal = {.units = 2}});
        sow_everybody(sower, (Message){MSG_WING_ORDER, .wing_order = {WING_INVITE, "Bo", 0}});
        sow_everybody(sower, (Message){MSG_WING_ORDER, .wing_order = {WING_ACCEPT, "Al", 0}});
        sow_everybody(sower, (Message){MSG_ORDER, .order = {ORDER_LAUNCH, 0}});
        uint8_t what = kind == ORDER_HYPERSPACE ? SYSTEM_DISO.index : 0;
        sow_everybody(sower, (Message){MSG_ORDER, .order = {kind, what}});
        sow_wait(sower, kind == ORDER_HYPERSPACE ? TICKS_MAX : TICKS_PER_SECOND);
        sow_end(sower);
    }
}

static void sow(Sower *sower)
{
    uint8_t report[PAYLOAD_BYTES_MAX], spare[PAYLOAD_BYTES_MAX];
    size_t size = report_encode(
        &(Report){.through = 20, .change_count = 1, .changes = {{2, {.held = HELD_FIRE}}}}, report,
        sizeof report);
    for (int i = 0; i < 2 * MODE_COUNT; i++) {
        sow_begin(sower, (ServerMode)(i / 2), i % 2);
        sow_piece(sower, SEND_REPORT, report, size);
        sow_piece(sower, STEPS + HOLD_KEYS, "\x08\x50", 2);
        sow_everybody(sower, (Message){MSG_SAY, .say = {AUDIENCE_ONE, "Bo", "Right on"}});
        for (int type = FIRST_REQUEST; type <= UINT8_MAX; type++)
            if (message_encode(&(Message){.type = (MessageType)type}, spare, sizeof spare))
                sow_everybody(sower, (Message){.type = (MessageType)type});
        sow_piece(sower, LOG_IN_OR_OUT, "", 0);
        sow_end(sower);
    }
    sow_careers(sower);
}

const FuzzTarget fuzz_requests = {.name = "requests", .sow = sow, .run = run};
