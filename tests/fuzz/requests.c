/* Two pilots and a spectator send anything at all to a real game. The first byte picks the mode
 * and the house's settings. Whatever the game sends back must decode, which the simulated clients
 * check. */
#include "common/base/util.h"
#include "server/host/settings.h"
#include "tests/fuzz/traffic.h"
#include "tests/support/career.h"

/* A piece's tag is a step and who takes it. */
typedef enum {
    SEND_REQUEST,
    SEND_REPORT,
    HOLD_KEYS,
    WAIT,
    DOZE,
    LOG_IN_OR_OUT,
    FILL_DISK,
    STEPS
} Step;

enum { CLIENTS = 3, SETTLE_TICKS = 4, WAIT_TICKS_MAX = 15, SECONDS_MAX = 25 };

typedef enum { HOUSE_USUAL, HOUSE_SOLO, HOUSE_TRAINING, HOUSE_STRICT, HOUSES } House;

static Sim *open_game(uint8_t choice)
{
    Settings settings = traffic_settings((ServerMode)(choice % MODE_COUNT));
    House house = (House)(choice / MODE_COUNT % HOUSES);
    settings.universe.solo = house == HOUSE_SOLO;
    settings.universe.training = house == HOUSE_TRAINING;
    settings.match.fill = house == HOUSE_SOLO ? CLIENTS : 0;
    if (house == HOUSE_STRICT) {
        settings.rules = sim_settings(MODE_UNIVERSE).rules;
        settings.match.lobby = true;
        settings.watch.universe_delay_seconds = settings.watch.match_delay_seconds = 1;
    }
    return sim_create(&settings, 1);
}

/* Long enough for a countdown. Snapshots are lost meanwhile: rolling back takes most of the time.
 */
static void doze(Sim *sim, int seconds)
{
    for (int i = 0; i < CLIENTS; i++)
        sim->clients[i]->link.loss_percent = 100;
    sim_run_seconds(sim, fmin(seconds, SECONDS_MAX - sim->now_s));
    for (int i = 0; i < CLIENTS; i++)
        sim->clients[i]->link.loss_percent = 0;
}

static bool take_step(SimClient *client, Step step, Bytes body)
{
    Sim *sim = client->sim;
    unsigned word = body.size < 2 ? 0 : (unsigned)body.bytes[0] << 8 | body.bytes[1];
    switch (step) {
    case SEND_REQUEST:
    case SEND_REPORT:
        return client->player && body.size <= PAYLOAD_BYTES_MAX &&
               game_receive(sim->game, client->player,
                            step == SEND_REQUEST ? CHANNEL_RELIABLE : CHANNEL_UNRELIABLE,
                            body.bytes, body.size);
    case HOLD_KEYS:
        client->hands.held = word % (1 << HELD_BITS);
        client->hands.pressed = (uint16_t)(1 << (word >> HELD_BITS) % PRESS_BITS);
        break;
    case WAIT:
        sim_run(sim, (int)(word % (WAIT_TICKS_MAX + 1)));
        break;
    case DOZE:
        if (body.size == 1) /* which stray bytes seldom are */
            doze(sim, body.bytes[0]);
        break;
    case LOG_IN_OR_OUT:
        if (client->player)
            sim_disconnect(client);
        if (word == 0)
            sim_connect(client);
        break;
    case FILL_DISK:
    case STEPS:
        sim->commander_store.full ^= true;
        break;
    }
    return false;
}

static bool run(UNUSED void *rig, Bytes input)
{
    if (input.size == 0)
        return false;
    Sim *sim = open_game(input.bytes[0]);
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

static void sow_wait(Sower *sower)
{
    sow_piece(sower, WAIT, (uint8_t[]){0, SETTLE_TICKS}, 2);
}

static void sow_doze(Sower *sower, int seconds)
{
    sow_piece(sower, DOZE, &(uint8_t){(uint8_t)seconds}, 1);
    sow_wait(sower);
}

static void sow_everybody(Sower *sower, Message request)
{
    for (int who = 0; who < CLIENTS; who++)
        sow_message(sower, who * STEPS + SEND_REQUEST, &request);
    sow_wait(sower);
}

static void sow_begin(Sower *sower, ServerMode mode, House house)
{
    sow_bytes(sower, &(uint8_t){(uint8_t)(house * MODE_COUNT + mode)}, 1);
    sow_wait(sower);
}

static void sow_launch(Sower *sower)
{
    sow_everybody(sower, (Message){MSG_ORDER, .order = {ORDER_LAUNCH, 0}});
}

static void sow_wing(Sower *sower, House house)
{
    sow_begin(sower, MODE_UNIVERSE, house);
    sow_everybody(sower, (Message){MSG_DEAL, .deal = {.units = 2}});
    sow_everybody(sower, (Message){MSG_WING_ORDER, .wing_order = {WING_INVITE, "Bo", 0}});
    sow_everybody(sower, (Message){MSG_WING_ORDER, .wing_order = {WING_ACCEPT, "Al", 0}});
    sow_launch(sower);
}

static void sow_careers(Sower *sower)
{
    for (DealKind kind = 0; kind < DEAL_KIND_COUNT; kind++) {
        sow_begin(sower, MODE_UNIVERSE, HOUSE_USUAL);
        sow_everybody(sower, (Message){MSG_DEAL, .deal = {kind, 1, 1, 0}});
        sow_end(sower);
    }
    for (OrderKind kind = 0; kind < ORDER_COUNT; kind++) {
        sow_wing(sower, HOUSE_USUAL);
        uint8_t what = kind == ORDER_HYPERSPACE ? SYSTEM_DISO.index : 0;
        sow_everybody(sower, (Message){MSG_ORDER, .order = {kind, what}});
        if (kind == ORDER_HYPERSPACE || kind == ORDER_SELF_DESTRUCT)
            sow_doze(sower, SECONDS_MAX);
        sow_end(sower);
    }
    for (WingVerb verb = 0; verb < WING_VERB_COUNT; verb++) {
        sow_wing(sower, HOUSE_STRICT);
        sow_everybody(sower, (Message){MSG_WING_ORDER, .wing_order = {verb, "Bo", 1}});
        sow_end(sower);
    }
    for (Drill drill = 0; drill < DRILL_COUNT; drill++) {
        sow_begin(sower, MODE_UNIVERSE, HOUSE_TRAINING);
        sow_everybody(sower, (Message){MSG_DRILL, .drill = {1, drill, true}});
        sow_wait(sower);
        sow_end(sower);
    }
}

/* Every kind of request, in the station or the lobby and again in flight. */
static void sow_mode(Sower *sower, ServerMode mode, House house, bool flying)
{
    const Message requests[] = {
        {MSG_SAY, .say = {AUDIENCE_ONE, "Bo", "Right on"}},
        {MSG_SAY, .say = {AUDIENCE_SIDE, "", "Right on"}},
        {MSG_WATCH_PILOT, .watch_pilot = {"Al", "Bo"}},
        {MSG_WATCH, .watch = {1}},
        {MSG_DUEL_STEP, .duel_step = {.step = 1}},
        {MSG_ASK_ROLL, .ask_roll = {ROLL_BY_WEALTH, 0}},
        {MSG_PAUSE, .pause = {true}},
    };
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    sow_begin(sower, mode, house);
    if (flying && mode == MODE_UNIVERSE) {
        sow_launch(sower);
    } else if (flying) {
        sow_everybody(sower, (Message){MSG_READY, .ready = {true}});
        sow_doze(sower, 2);
    }
    InputPacket report = {.through = 20, .change_count = 1, .changes = {{2, {.held = HELD_FIRE}}}};
    sow_piece(sower, SEND_REPORT, bytes, input_packet_encode(&report, bytes, sizeof bytes));
    sow_piece(sower, STEPS + HOLD_KEYS, "\x08\x50", 2);
    for (int i = 0; i < COUNT_OF(requests); i++)
        sow_everybody(sower, requests[i]);
    for (int type = FIRST_REQUEST; type <= UINT8_MAX; type++)
        if (message_encode(&(Message){.type = (MessageType)type}, bytes, sizeof bytes))
            sow_everybody(sower, (Message){.type = (MessageType)type});
    sow_piece(sower, LOG_IN_OR_OUT, "", 0);
    sow_end(sower);
}

static void sow(Sower *sower)
{
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        sow_mode(sower, mode, HOUSE_USUAL, false);
        sow_mode(sower, mode, HOUSE_SOLO, true);
        sow_mode(sower, mode, HOUSE_STRICT, true);
    }
    sow_careers(sower);
}

const FuzzTarget fuzz_requests = {.name = "requests", .sow = sow, .run = run};
