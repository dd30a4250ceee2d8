/* A whole game and its clients in one process, on simulated time and simulated links. Everything
 * that passes between them is encoded and decoded as on the wire; only ENet and the seal are left
 * out. A minute of play takes a few milliseconds and comes out the same every time. */
#pragma once

#include "client/net/timeline.h"
#include "proto/codec/limits.h"
#include "server/core/mode.h"
#include "server/modes/modes.h"
#include "tests/load/merchant.h"
#include "tests/load/snapshot_thinner.h"
#include "tests/support/memory_commander_store.h"

typedef struct Sim Sim;

/* All zeros is a perfect link. Reliable payloads are delayed, and never lost. */
typedef struct {
    double round_trip_ms, jitter_ms, loss_percent;
} SimLink;

typedef struct {
    double due_s;
    Channel channel;
    size_t size;
    uint8_t bytes[PAYLOAD_BYTES_MAX];
} SimPacket;

/* Packets on their way, in the order that they were sent. */
typedef struct {
    SimPacket *packets;
    int count, capacity;
    uint64_t bytes;                   /* ever sent */
    double bytes_per_s, busy_until_s; /* with a limit other than 0, packets queue for the wire */
} SimWire;

typedef struct SimClient {
    Sim *sim;
    Player *player;  /* NULL when not connected */
    Refusal refusal; /* why not */
    JoinRequest join_request;
    char name[NAME_SIZE];
    SimLink link;

    Input hands;   /* read every tick; presses are then cleared */
    bool fighting; /* `fighter` flies instead */
    Fighter fighter;
    bool trading; /* `merchant` lives the career instead */
    Merchant merchant;

    Timeline timeline;
    SnapshotThinner thinner; /* set its limit to make a client in a crowd cheap */
    Message *messages;       /* all that it has been sent */
    int message_count, message_capacity;
    /* Optional: sees every payload as it arrives. */
    void (*tap)(struct SimClient *client, const SimPacket *packet);
    void *tap_context;
    SimWire up, down;
} SimClient;

struct Sim {
    Settings settings;
    Game *game;
    Rng rng;
    double now_s;
    int64_t slept_s; /* calendar time that passed without ticks */
    MemoryCommanderStore commander_store;
    MatchStore match_store; /* for the next sim_restart */
    char last_log[LINE_SIZE];
    SimClient **clients;
    int client_count;
};

/* The default settings in the given mode, except that a match is watched live. */
Settings sim_settings(ServerMode mode);

Sim *sim_create(const Settings *settings, uint64_t seed);
Sim *sim_create_at(const Settings *settings, uint64_t seed, Tick first_tick);
void sim_destroy(Sim *sim);

/* Stops the game in good order and starts another on the same store. Nobody is logged in. */
void sim_restart(Sim *sim);

/* Each name has a key of its own, so the same name is the same player. */
SimClient *sim_join(Sim *sim, const char *name, SimLink link);
SimClient *sim_watch(Sim *sim, const char *name, SimLink link);

/* So many numbered pilots, each flown by its `fighter`. */
void sim_join_fighters(Sim *sim, int count, SimLink link);

typedef struct {
    uint64_t in_sights, confirmed;
} SimShots;

/* Of all the clients together. */
SimShots sim_shots(const Sim *sim);

/* Logs in with the client's `join_request`, as a fresh client process would. */
void sim_connect(SimClient *client);
void sim_disconnect(SimClient *client);

void sim_run(Sim *sim, int ticks);
void sim_run_seconds(Sim *sim, double seconds);

void sim_send(SimClient *client, const Message *message);

/* The latest message of that type, or NULL. */
const Message *sim_last(const SimClient *client, MessageType type);
int sim_count(const SimClient *client, MessageType type);
bool sim_noticed(const SimClient *client, Notice notice);

const ViewState *sim_view_state(SimClient *client);
