#include "tests/support/sim.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/core/login_lookup.h"
#include "server/host/settings.h"
#include "tests/support/check.h"

enum { DATAGRAM_OVERHEAD_BYTES = 58 }; /* IP, UDP, ENet and the seal */

static void put(SimClient *client, SimWire *wire, Channel channel, const uint8_t *bytes,
                size_t size)
{
    Sim *sim = client->sim;
    wire->bytes += size;
    if (channel == CHANNEL_UNRELIABLE && rng_real(&sim->rng, 0, 100) < client->link.loss_percent)
        return;
    wire->packets = array_reserve(wire->packets, wire->count, &wire->capacity, sizeof(SimPacket));
    double delay_ms =
        client->link.round_trip_ms / 2 + client->link.jitter_ms * rng_real(&sim->rng, -1, 1);
    SimPacket *packet = &wire->packets[wire->count++];
    wire->busy_until_s = fmax(wire->busy_until_s, sim->now_s);
    if (wire->bytes_per_s > 0)
        wire->busy_until_s += (double)(size + DATAGRAM_OVERHEAD_BYTES) / wire->bytes_per_s;
    packet->due_s = wire->busy_until_s + delay_ms / 1000;
    packet->channel = channel;
    packet->size = size;
    memcpy(packet->bytes, bytes, size);
}

static bool take(const Sim *sim, SimWire *wire, SimPacket *packet)
{
    if (wire->count == 0 || wire->packets[0].due_s > sim->now_s)
        return false;
    *packet = wire->packets[0];
    memmove(wire->packets, wire->packets + 1, --wire->count * sizeof(SimPacket));
    return true;
}

static void host_send(UNUSED void *context, void *peer, Channel channel, const uint8_t *bytes,
                      size_t size)
{
    SimClient *client = peer;
    put(client, &client->down, channel, bytes, size);
}

static void host_dismiss(UNUSED void *context, void *peer, Refusal why)
{
    SimClient *client = peer;
    client->player = NULL;
    client->refusal = why;
}

static void host_log(void *context, const char *line)
{
    Sim *sim = context;
    snprintf(sim->last_log, sizeof sim->last_log, "%s", line);
}

static int64_t host_calendar_s(void *context)
{
    const Sim *sim = context;
    return sim->slept_s + (int64_t)sim->now_s;
}

static void start_game(Sim *sim, uint64_t seed, Tick first_tick)
{
    GameServices services = {.send = host_send,
                             .dismiss = host_dismiss,
                             .log = host_log,
                             .calendar_s = host_calendar_s,
                             .context = sim,
                             .match_store = sim->match_store,
                             .commander_store = memory_commander_store_open(&sim->commander_store)};
    sim->game = game_create(&sim->settings, services, seed, first_tick);
}

void sim_restart(Sim *sim)
{
    game_destroy(sim->game);
    start_game(sim, rng_next(&sim->rng), 1);
}

Settings sim_settings(ServerMode mode)
{
    Settings settings = settings_default();
    settings.server.mode = mode;
    settings.watch.match_delay_seconds = 0;
    return settings;
}

Sim *sim_create_at(const Settings *settings, uint64_t seed, Tick first_tick)
{
    Sim *sim = allocate(1, sizeof *sim);
    sim->settings = *settings;
    sim->rng = (Rng){seed};
    start_game(sim, seed, first_tick);
    return sim;
}

Sim *sim_create(const Settings *settings, uint64_t seed)
{
    return sim_create_at(settings, seed, 1);
}

void sim_destroy(Sim *sim)
{
    game_destroy(sim->game);
    for (int i = 0; i < sim->client_count; i++) {
        SimClient *client = sim->clients[i];
        timeline_free(&client->timeline);
        free(client->messages);
        free(client->up.packets);
        free(client->down.packets);
        free(client);
    }
    memory_commander_store_free(&sim->commander_store);
    free(sim->clients);
    free(sim);
}

static Input read_hands(void *context)
{
    SimClient *client = context;
    if (client->fighting || client->trading)
        return fighter_read(&client->fighter);
    Input input = client->hands;
    client->hands.pressed = 0;
    return input;
}

static void join(void *context, const LoginLookup *stored)
{
    SimClient *client = context;
    JoinRequest request = client->join_request;
    request.stored = stored;
    client->player = game_join(client->sim->game, &request, &client->refusal);
}

void sim_connect(SimClient *client)
{
    timeline_free(&client->timeline);
    client->timeline = (Timeline){.source = {read_hands, client},
                                  .round_trip_s = client->link.round_trip_ms / 1000};
    client->up.count = client->down.count = 0;
    Sim *sim = client->sim;
    if (login_lookup_is_needed(sim->game))
        login_lookup_start(sim->game, &client->join_request, join, client);
    else
        join(client, NULL);
    memory_commander_store_answer_reads(&sim->commander_store);
}

void sim_disconnect(SimClient *client)
{
    game_leave(client->sim->game, client->player);
    client->player = NULL;
}

static SimClient *add_client(Sim *sim, const char *name, bool spectator, SimLink link)
{
    SimClient *client = allocate(1, sizeof *client);
    client->sim = sim;
    client->link = link;
    client->fighter.rng = (Rng){rng_next(&sim->rng)};
    client->merchant.rng = client->fighter.rng;
    snprintf(client->name, sizeof client->name, "%s", name);
    client->join_request = (JoinRequest){
        .name = client->name, .spectator = spectator, .peer = client, .extensions = EXTENSIONS_ALL};
    crypto_generichash(client->join_request.key.bytes, PUBLIC_KEY_BYTES, (const uint8_t *)name,
                       strlen(name), NULL, 0);

    sim->clients =
        array_grow(sim->clients, sim->client_count, sim->client_count + 1, sizeof(SimClient *));
    sim->clients[sim->client_count++] = client;
    sim_connect(client);
    return client;
}

SimClient *sim_join(Sim *sim, const char *name, SimLink link)
{
    return add_client(sim, name, false, link);
}

SimClient *sim_watch(Sim *sim, const char *name, SimLink link)
{
    return add_client(sim, name, true, link);
}

void sim_join_fighters(Sim *sim, int count, SimLink link)
{
    for (int i = 0; i < count; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Pilot %d", i);
        sim_join(sim, name, link)->fighting = true;
    }
}

SimShots sim_shots(const Sim *sim)
{
    SimShots shots = {0};
    for (int i = 0; i < sim->client_count; i++) {
        shots.in_sights += sim->clients[i]->timeline.shots.in_sights;
        shots.confirmed += sim->clients[i]->timeline.shots.confirmed;
    }
    return shots;
}

static void deliver(SimClient *client, const SimPacket *packet)
{
    if (client->tap)
        client->tap(client, packet);
    if (packet->channel == CHANNEL_UNRELIABLE) {
        Snapshot snapshot;
        assert_true(snapshot_decode(&snapshot, packet->bytes, packet->size));
        snapshot_thin(&client->thinner, &snapshot);
        timeline_receive(&client->timeline, &snapshot, client->sim->now_s);
        return;
    }
    client->messages = array_reserve(client->messages, client->message_count,
                                     &client->message_capacity, sizeof(Message));
    Message *message = &client->messages[client->message_count++];
    assert_true(message_decode(message, packet->bytes, packet->size));
    merchant_receive(&client->merchant, message);
    timeline_take_message(&client->timeline, message);
}

static void run_client_frame(SimClient *client)
{
    Sim *sim = client->sim;
    SimPacket packet;
    while (take(sim, &client->down, &packet))
        deliver(client, &packet);
    if (!client->player)
        return;
    timeline_advance(&client->timeline, sim->now_s);

    InputPacket report;
    if (timeline_input_packet(&client->timeline, &report, sim->now_s)) {
        size_t size = input_packet_encode(&report, packet.bytes, sizeof packet.bytes);
        put(client, &client->up, CHANNEL_UNRELIABLE, packet.bytes, size);
    }
    if (client->fighting && fighter_wants_look(&client->fighter) && sim_view_state(client))
        fighter_look(&client->fighter, sim_view_state(client));
    if (client->trading && fighter_wants_look(&client->fighter) && sim_view_state(client))
        merchant_look(&client->merchant, &client->fighter, sim_view_state(client));
    Message request;
    if (client->trading && merchant_request(&client->merchant, &request))
        sim_send(client, &request);
}

void sim_run(Sim *sim, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        sim->now_s += 1.0 / TICKS_PER_SECOND;
        for (int i = 0; i < sim->client_count; i++) {
            SimClient *client = sim->clients[i];
            SimPacket packet;
            while (client->player && take(sim, &client->up, &packet))
                assert_true(game_receive(sim->game, client->player, packet.channel, packet.bytes,
                                         packet.size));
        }
        game_run(sim->game, 1);
        for (int i = 0; i < sim->client_count; i++)
            run_client_frame(sim->clients[i]);
    }
}

void sim_run_seconds(Sim *sim, double seconds)
{
    sim_run(sim, (int)(seconds * TICKS_PER_SECOND));
}

void sim_send(SimClient *client, const Message *message)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(message, bytes, sizeof bytes);
    assert_true(size > 0);
    put(client, &client->up, CHANNEL_RELIABLE, bytes, size);
}

const Message *sim_last(const SimClient *client, MessageType type)
{
    for (int i = client->message_count - 1; i >= 0; i--)
        if (client->messages[i].type == type)
            return &client->messages[i];
    return NULL;
}

int sim_count(const SimClient *client, MessageType type)
{
    int count = 0;
    for (int i = 0; i < client->message_count; i++)
        count += client->messages[i].type == type;
    return count;
}

bool sim_noticed(const SimClient *client, Notice notice)
{
    for (int i = 0; i < client->message_count; i++)
        if (client->messages[i].type == MSG_NOTICE && client->messages[i].notice.code == notice)
            return true;
    return false;
}

const ViewState *sim_view_state(SimClient *client)
{
    return timeline_view_state(&client->timeline);
}
