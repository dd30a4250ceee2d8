#include "tests/fuzz/seed_traffic.h"

#include <string.h>

#include "common/base/util.h"
#include "proto/transport/out_of_band.h"
#include "tests/support/check.h"

enum { SNAPSHOTS_IN_INPUT = 3, ACT_TICKS = TICKS_PER_SECOND, RICH_CR = 10000000 };

void seed_message(SeedWriter *seeds, int tag, const Message *message)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(message, bytes, sizeof bytes);
    if (size > 0)
        seed_piece(seeds, tag, bytes, size);
}

void seed_discovery_packet(SeedWriter *seeds, int tag, const DiscoveryPacket *packet,
                           size_t mark_bytes)
{
    uint8_t bytes[LINK_MTU_BYTES];
    memset(bytes, OUT_OF_BAND_MARK, mark_bytes);
    size_t size = discovery_packet_encode(packet, bytes + mark_bytes, sizeof bytes - mark_bytes);
    seed_piece(seeds, tag, bytes, mark_bytes + size);
}

void seed_blank_messages(SeedWriter *seeds, int tag, bool requests)
{
    for (int type = 0; type <= UINT8_MAX; type++) {
        Message message = {.type = (MessageType)type};
        if (message_is_request(&message) == requests)
            seed_message(seeds, tag, &message);
        if (seeds->size > 0)
            seed_end(seeds);
    }
}

Settings traffic_settings(ServerMode mode)
{
    Settings settings = sim_settings(mode);
    settings.universe.preset = PRESET_EVENING;
    settings.universe.cash_cr = RICH_CR;
    settings.universe.solo = true;
    settings.rules.novice_points = 0;
    settings.match.protection_seconds = 0;
    settings.match.respawn_seconds = 0;
    settings.match.score_limit = settings.match.team_score_limit = 1;
    settings.watch.universe_delay_seconds = settings.watch.match_delay_seconds = 0;
    return settings;
}

Sim *traffic_game(ServerMode mode)
{
    Settings settings = traffic_settings(mode);
    return sim_create(&settings, 1);
}

/* The latest of each kind of message that they have been sent, and the next few snapshots. */
static void seed_moment(SeedWriter *seeds, SimClient *client)
{
    for (int i = 0; i < client->message_count; i++)
        if (&client->messages[i] == sim_last(client, client->messages[i].type))
            seed_message(seeds, CHANNEL_RELIABLE, &client->messages[i]);
    SimLink link = client->link;
    client->link.round_trip_ms = 1000; /* so that they are still on the wire */
    sim_run(client->sim, SNAPSHOTS_IN_INPUT * TICKS_PER_SNAPSHOT);
    client->link = link;
    for (int i = 0; i < client->down.count; i++) {
        const SimPacket *packet = &client->down.packets[i];
        seed_piece(seeds, (int)packet->channel, packet->bytes, packet->size);
    }
}

void seed_server_traffic(SeedWriter *seeds, void (*after)(SeedWriter *seeds, int number))
{
    const Message acts[][3] = {
        {{MSG_WING_ORDER, .wing_order = {WING_INVITE, "Bo", 0}},
         {MSG_ASK_COMMANDER_LIST, .ask_commander_list = {COMMANDERS_BY_RANK, 0}},
         {MSG_DEAL, .deal = {.units = 1}}},
        {{MSG_WING_ORDER, .wing_order = {WING_ACCEPT, "Al", 0}},
         {MSG_ORDER, .order = {ORDER_LAUNCH, 0}},
         {MSG_READY, .ready = {true}}},
        {{MSG_SAY, .say = {AUDIENCE_EVERYONE, "", "Right on"}},
         {MSG_ORDER, .order = {ORDER_SELF_DESTRUCT, 0}},
         {.type = MSG_ASK_WATCH_LIST}},
    };
    int number = 0;
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        Sim *sim = traffic_game(mode);
        sim_join(sim, "Al", (SimLink){0})->fighting = true;
        sim_watch(sim, "Cy", (SimLink){0});
        sim_join(sim, "Bo", (SimLink){0})->fighting = true;
        for (int act = 0; act < COUNT_OF(acts); act++) {
            for (int i = 0; i < sim->client_count; i++)
                for (int k = 0; k < COUNT_OF(acts[act]); k++)
                    sim_send(sim->clients[i], &acts[act][k]);
            sim_run(sim, ACT_TICKS << 2 * act);
            for (int i = 0; i < 2; i++) {
                seed_moment(seeds, sim->clients[i]);
                if (after)
                    after(seeds, number++);
                seed_end(seeds);
            }
        }
        sim_destroy(sim);
    }
}
