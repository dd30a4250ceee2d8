/* A hostile server on loopback, against the whole client. The client logs in, is sent anything that
 * decodes, and draws its screens while the player presses keys. It must create no file outside its
 * profile. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/script/state_json.h"
#include "common/base/util.h"
#include "server/net/gateway.h"
#include "tests/fuzz/seed_traffic.h"
#include "tests/support/career.h"
#include "tests/support/check.h"
#include "tests/support/raw_socket.h"
#include "tests/support/scratch.h"
#include "tests/support/test_app.h"

/* Lower tags are channels. Each byte of TAG_KEYS is an action, and a frame follows each. */
enum { TAG_KEYS = CHANNEL_COUNT, TAGS, FRAMES_MAX = 8, JOIN_ROUNDS_MAX = 100000 };

static const double FRAME_S = 0.7; /* long, so that a few frames outlast a tunnel */

typedef struct {
    App *app;
    const char *folder; /* which holds the profile and nothing else */
    KeyLog fresh_keys;
    Identity identity;
    Gateway *gateway;
    Peer *peer;
} Fixture;

static Refusal on_login(void *context, Peer *peer, UNUSED const Login *login)
{
    ((Fixture *)context)->peer = peer;
    return REFUSAL_NONE;
}

static void on_payload(UNUSED void *context, UNUSED Peer *peer, UNUSED Channel channel,
                       UNUSED const uint8_t *bytes, UNUSED size_t size)
{
}

static void on_left(void *context, UNUSED Peer *peer, UNUSED Refusal why)
{
    ((Fixture *)context)->peer = NULL;
}

static void *open_fixture(void)
{
    Fixture *fixture = allocate(1, sizeof *fixture);
    fixture->folder = scratch_folder();
    fixture->identity = identity_generate();
    fixture->app = test_app_open(scratch_text("%s/profile", fixture->folder));
    fixture->fresh_keys = fixture->app->keys;
    return fixture;
}

static void close_fixture(void *context)
{
    Fixture *fixture = context;
    Path profile = fixture->app->profile.folder;
    app_close(fixture->app);
    assert_int_equal(rename(profile.text, scratch_folder()), 0);
    assert_int_equal(rmdir(fixture->folder), 0); /* which fails unless it is empty */
    free(fixture);
}

static void join(Fixture *fixture, bool spectate)
{
    GatewayOptions options = {.identity = &fixture->identity,
                              .slots = 1,
                              .handlers = {on_login, on_payload, on_left, NULL, fixture}};
    fixture->gateway = loopback_gateway_open(&options);
    /* Marked as a local server, so that no key is pinned and no directory is asked. */
    Destination to = {.name = "Al", .spectate = spectate, .ours = true};
    snprintf(to.address, sizeof to.address, "127.0.0.1:%d", gateway_port(fixture->gateway));
    App *app = fixture->app;
    app->router.context.now_s = 0;
    app->keys = fixture->fresh_keys;
    connection_join(&app->connection, to);
    for (int i = 0; i < JOIN_ROUNDS_MAX && app->connection.state == CONNECTION_CONNECTING; i++) {
        connection_update(&app->connection, 0);
        gateway_poll(fixture->gateway, 0);
        gateway_flush(fixture->gateway);
    }
    assert_int_equal(app->connection.state, CONNECTION_JOINED);
}

/* Only while joined: the title's menu would start servers and search the network. */
static void run_frame(Fixture *fixture, Action action)
{
    App *app = fixture->app;
    if (app->connection.state != CONNECTION_JOINED)
        return;
    gateway_poll(fixture->gateway, 0);
    gateway_flush(fixture->gateway);
    keylog_begin_frame(&app->keys, FRAME_S);
    app->router.context.now_s += FRAME_S;
    if (action != ACTION_NONE && action != ACTION_MENU && action != ACTION_SCREENSHOT &&
        action != ACTION_FULL_SCREEN)
        keylog_press(&app->keys, action);
    app_show_frame(app);
    cJSON_Delete(state_describe(&app->router.context, &app->window.canvas));
}

/* Drawing is slow, so it is kept for inputs that a client would not hang up on. */
static bool decodes(Bytes input, bool *spectate)
{
    for (Piece piece; piece_next(&input, &piece);) {
        Bytes body = piece.body;
        Message message;
        if (body.size > PAYLOAD_BYTES_MAX || piece.tag >= TAGS)
            return false;
        if (piece.tag == CHANNEL_UNRELIABLE &&
            !snapshot_decode(&(Snapshot){0}, body.bytes, body.size))
            return false;
        if (piece.tag != CHANNEL_RELIABLE)
            continue;
        if (!message_decode(&message, body.bytes, body.size))
            return false;
        *spectate |= message.type == MSG_WELCOME && message.welcome.spectator;
    }
    return true;
}

static bool run(void *context, Bytes input)
{
    Fixture *fixture = context;
    bool spectate = false;
    if (!decodes(input, &spectate))
        return false;
    join(fixture, spectate);
    int frames = 0;
    for (Piece piece; piece_next(&input, &piece) && fixture->peer;) {
        if (piece.tag != TAG_KEYS)
            gateway_send(fixture->gateway, fixture->peer, piece.tag, piece.body.bytes,
                         piece.body.size);
        for (size_t i = 0; piece.tag == TAG_KEYS && i < piece.body.size; i++)
            if (++frames < FRAMES_MAX)
                run_frame(fixture, (Action)(piece.body.bytes[i] % ACTION_COUNT));
    }
    run_frame(fixture, ACTION_NONE);
    bool welcomed = fixture->app->connection.server_state.welcome.name[0];
    router_close_screens(&fixture->app->router);
    router_greet(&fixture->app->router, false); /* a client always has a screen open */
    connection_leave(&fixture->app->connection);
    gateway_close(fixture->gateway);
    return welcomed;
}

/* The seeds alternate between a pilot's traffic and a spectator's. */
static void seed_keys(SeedWriter *seeds, int number)
{
    enum { WATCHING_KEYS = ACTION_PILOT_LIST + 1 - ACTION_NEXT_PILOT };
    int action = number % 2 ? ACTION_NEXT_PILOT + number / 2 % WATCHING_KEYS
                            : ACTION_LONG_CHART + number / 2;
    const uint8_t keys[] = {ACTION_NONE, (uint8_t)action};
    seed_piece(seeds, TAG_KEYS, keys, sizeof keys);
}

static void seed_welcome(SeedWriter *seeds, ServerMode mode, bool spectator)
{
    const Message talk[] = {
        {MSG_WELCOME,
         .welcome = {.mode = mode, .name = "../%n", .server_name = "..", .spectator = spectator}},
        {.type = MSG_RULES},
        {MSG_COMMANDER, .commander = career_jameson()}};
    for (int i = 0; i < (mode == MODE_UNIVERSE && !spectator ? COUNT_OF(talk) : 1); i++)
        seed_message(seeds, CHANNEL_RELIABLE, &talk[i]);
}

/* Every kind of message, whether or not that mode would send it. */
static void seed_out_of_place(SeedWriter *seeds, ServerMode mode, bool spectator)
{
    seed_welcome(seeds, mode, spectator);
    for (int type = MSG_WELCOME + 1; type < FIRST_REQUEST; type++)
        seed_message(seeds, CHANNEL_RELIABLE, &(Message){.type = (MessageType)type});
    const uint8_t keys[] = {ACTION_NONE, spectator ? ACTION_PILOT_LIST : ACTION_SCOREBOARD};
    seed_piece(seeds, TAG_KEYS, keys, sizeof keys);
    seed_end(seeds);
}

static void write_seeds(SeedWriter *seeds)
{
    seed_server_traffic(seeds, seed_keys);
    for (int i = 0; i < 2 * MODE_COUNT; i++)
        seed_out_of_place(seeds, (ServerMode)(i / 2), i % 2);
    for (Action action = ACTION_BUY; action <= ACTION_RADIO_LOG; action++) {
        seed_welcome(seeds, MODE_UNIVERSE, false);
        const uint8_t keys[] = {ACTION_NONE, (uint8_t)action, ACTION_DOWN, ACTION_ACCEPT};
        seed_piece(seeds, TAG_KEYS, keys, sizeof keys);
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_client = {"client", write_seeds, run, open_fixture, close_fixture};
