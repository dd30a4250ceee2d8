/* Two pilots and a spectator send arbitrary requests to a real game. The first byte picks the mode
 * and a variant of the settings. The simulated clients check that everything the game sends back
 * decodes. */
#include "common/base/util.h"
#include "server/host/settings.h"
#include "tests/fuzz/seed_traffic.h"
#include "tests/support/career.h"

/* A piece's tag is a step and who takes it. */
typedef enum {
    SEND_REQUEST,
    SEND_INPUT_PACKET,
    HOLD_KEYS,
    WAIT,
    FAST_FORWARD,
    LOG_IN_OR_OUT,
    FILL_DISK,
    STEPS
} Step;

enum { CLIENTS = 3, SETTLE_TICKS = 4, WAIT_TICKS_MAX = 15, SECONDS_MAX = 25 };

typedef enum { VARIANT_DEFAULT, VARIANT_SOLO, VARIANT_TRAINING, VARIANT_STRICT, VARIANTS } Variant;

static Sim *open_game(uint8_t choice)
{
    Settings settings = traffic_settings((ServerMode)(choice % MODE_COUNT));
    Variant variant = (Variant)(choice / MODE_COUNT % VARIANTS);
    settings.universe.solo = variant == VARIANT_SOLO;
    settings.universe.training = variant == VARIANT_TRAINING;
    settings.match.fill = variant == VARIANT_SOLO ? CLIENTS : 0;
    if (variant == VARIANT_STRICT) {
        settings.rules = sim_settings(MODE_UNIVERSE).rules;
        settings.match.lobby = true;
        settings.watch.universe_delay_seconds = settings.watch.match_delay_seconds = 1;
    }
    return sim_create(&settings, 1);
}

/* Long enough for a countdown. Snapshots are lost meanwhile: rolling back takes most of the time.
 */
static void fast_forward(Sim *sim, int seconds)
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
    case SEND_INPUT_PACKET:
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
    case FAST_FORWARD:
        if (body.size == 1) /* random bytes seldom do */
            fast_forward(sim, body.bytes[0]);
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

static bool run(UNUSED void *fixture, Bytes input)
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

static void seed_wait(SeedWriter *seeds)
{
    seed_piece(seeds, WAIT, (uint8_t[]){0, SETTLE_TICKS}, 2);
}

static void seed_fast_forward(SeedWriter *seeds, int seconds)
{
    seed_piece(seeds, FAST_FORWARD, &(uint8_t){(uint8_t)seconds}, 1);
    seed_wait(seeds);
}

static void seed_everybody(SeedWriter *seeds, Message request)
{
    for (int who = 0; who < CLIENTS; who++)
        seed_message(seeds, who * STEPS + SEND_REQUEST, &request);
    seed_wait(seeds);
}

static void seed_begin(SeedWriter *seeds, ServerMode mode, Variant variant)
{
    seed_bytes(seeds, &(uint8_t){(uint8_t)(variant * MODE_COUNT + mode)}, 1);
    seed_wait(seeds);
}

static void seed_launch(SeedWriter *seeds)
{
    seed_everybody(seeds, (Message){MSG_ORDER, .order = {ORDER_LAUNCH, 0}});
}

static void seed_wing(SeedWriter *seeds, Variant variant)
{
    seed_begin(seeds, MODE_UNIVERSE, variant);
    seed_everybody(seeds, (Message){MSG_DEAL, .deal = {.units = 2}});
    seed_everybody(seeds, (Message){MSG_WING_ORDER, .wing_order = {WING_INVITE, "Bo", 0}});
    seed_everybody(seeds, (Message){MSG_WING_ORDER, .wing_order = {WING_ACCEPT, "Al", 0}});
    seed_launch(seeds);
}

static void seed_careers(SeedWriter *seeds)
{
    for (DealKind kind = 0; kind < DEAL_KIND_COUNT; kind++) {
        seed_begin(seeds, MODE_UNIVERSE, VARIANT_DEFAULT);
        seed_everybody(seeds, (Message){MSG_DEAL, .deal = {kind, 1, 1, 0}});
        seed_end(seeds);
    }
    for (OrderKind kind = 0; kind < ORDER_COUNT; kind++) {
        seed_wing(seeds, VARIANT_DEFAULT);
        uint8_t what = kind == ORDER_HYPERSPACE ? SYSTEM_DISO.index : 0;
        seed_everybody(seeds, (Message){MSG_ORDER, .order = {kind, what}});
        if (kind == ORDER_HYPERSPACE || kind == ORDER_SELF_DESTRUCT)
            seed_fast_forward(seeds, SECONDS_MAX);
        seed_end(seeds);
    }
    for (WingVerb verb = 0; verb < WING_VERB_COUNT; verb++) {
        seed_wing(seeds, VARIANT_STRICT);
        seed_everybody(seeds, (Message){MSG_WING_ORDER, .wing_order = {verb, "Bo", 1}});
        seed_end(seeds);
    }
    for (Drill drill = 0; drill < DRILL_COUNT; drill++) {
        seed_begin(seeds, MODE_UNIVERSE, VARIANT_TRAINING);
        seed_everybody(seeds, (Message){MSG_DRILL, .drill = {1, drill, true}});
        seed_wait(seeds);
        seed_end(seeds);
    }
}

/* Every kind of request, in the station or the lobby and again in flight. */
static void seed_mode(SeedWriter *seeds, ServerMode mode, Variant variant, bool flying)
{
    const Message requests[] = {
        {MSG_SAY, .say = {AUDIENCE_ONE, "Bo", "Right on"}},
        {MSG_SAY, .say = {AUDIENCE_SIDE, "", "Right on"}},
        {MSG_WATCH_PILOT, .watch_pilot = {"Al", "Bo"}},
        {MSG_WATCH, .watch = {1}},
        {MSG_DUEL_STEP, .duel_step = {.step = 1}},
        {MSG_ASK_COMMANDER_LIST, .ask_commander_list = {COMMANDERS_BY_WEALTH, 0}},
        {MSG_PAUSE, .pause = {true}},
    };
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    seed_begin(seeds, mode, variant);
    if (flying && mode == MODE_UNIVERSE) {
        seed_launch(seeds);
    } else if (flying) {
        seed_everybody(seeds, (Message){MSG_READY, .ready = {true}});
        seed_fast_forward(seeds, 2);
    }
    InputPacket report = {.through = 20, .change_count = 1, .changes = {{2, {.held = HELD_FIRE}}}};
    seed_piece(seeds, SEND_INPUT_PACKET, bytes, input_packet_encode(&report, bytes, sizeof bytes));
    seed_piece(seeds, STEPS + HOLD_KEYS, "\x08\x50", 2);
    for (int i = 0; i < COUNT_OF(requests); i++)
        seed_everybody(seeds, requests[i]);
    for (int type = FIRST_REQUEST; type <= UINT8_MAX; type++)
        if (message_encode(&(Message){.type = (MessageType)type}, bytes, sizeof bytes))
            seed_everybody(seeds, (Message){.type = (MessageType)type});
    seed_piece(seeds, LOG_IN_OR_OUT, "", 0);
    seed_end(seeds);
}

static void write_seeds(SeedWriter *seeds)
{
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        seed_mode(seeds, mode, VARIANT_DEFAULT, false);
        seed_mode(seeds, mode, VARIANT_SOLO, true);
        seed_mode(seeds, mode, VARIANT_STRICT, true);
    }
    seed_careers(seeds);
}

const FuzzTarget fuzz_requests = {.name = "requests", .write_seeds = write_seeds, .run = run};
