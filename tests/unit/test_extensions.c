/* A client that asks for no extension hears nothing but version 1. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "server/world/damage.h"
#include "tests/support/sim.h"

static void check_mode(ServerMode mode)
{
    Settings settings = sim_settings(mode);
    Sim *sim = sim_create(&settings, 1);
    SimClient *current = sim_join(sim, "Ada", (SimLink){0});
    SimClient *plain = sim_join(sim, "Bob", (SimLink){0});
    sim_disconnect(plain);
    plain->join_request.extensions = 0;
    sim_connect(plain);
    current->fighting = plain->fighting = mode != MODE_UNIVERSE;
    current->trading = plain->trading = mode == MODE_UNIVERSE;
    sim_run_seconds(sim, 120);

    assert_int_equal(current->messages[0].type, MSG_WELCOME);
    assert_int_equal(current->messages[1].type, MSG_EXTENSIONS);
    assert_int_equal(current->messages[1].extensions.granted, EXTENSIONS_ALL);
    assert_int_equal(plain->messages[0].type, MSG_WELCOME);
    for (int i = 0; i < plain->message_count; i++)
        assert_int_equal(message_extension(plain->messages[i].type), 0);
    sim_destroy(sim);
}

TEST(extensions_reach_only_those_who_asked)
{
    check_mode(MODE_DEATHMATCH);
    check_mode(MODE_UNIVERSE);
}

typedef struct {
    int plain_blips, compact_blips, longest_fuse_ticks;
} Heard;

static void note_snapshot(SimClient *client, const SimPacket *packet)
{
    if (packet->channel != CHANNEL_UNRELIABLE)
        return;
    Heard *heard = client->tap_context;
    Snapshot snapshot;
    assert_true(snapshot_decode(&snapshot, packet->bytes, packet->size));
    *(snapshot.compact_blips ? &heard->compact_blips : &heard->plain_blips) += snapshot.blip_count;
    heard->longest_fuse_ticks = max_int(heard->longest_fuse_ticks, snapshot.ship.fuse_ticks);
    for (int i = 0; i < snapshot.record_count; i++)
        heard->longest_fuse_ticks =
            max_int(heard->longest_fuse_ticks, snapshot.records[i].fuse_ticks);
}

TEST(compact_blips_and_long_fuses_reach_only_those_who_asked)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.server.max_pilots = 180;
    Sim *sim = sim_create(&settings, 1);
    sim_join_fighters(sim, settings.server.max_pilots, (SimLink){0});
    for (int i = 0; i < sim->client_count; i++)
        sim->clients[i]->thinner.limit = 4;
    Heard plain = {0}, current = {0};
    sim->clients[0]->player->extensions = EXTENSIONS_ALL & ~EXTENSION_TRACKING;
    sim->clients[0]->tap = sim->clients[1]->tap = note_snapshot;
    sim->clients[0]->tap_context = &plain;
    sim->clients[1]->tap_context = &current;
    sim_run_seconds(sim, 1);
    FOR_EACH_OBJECT (ship, sim->clients[0]->player->pilot->bubble)
        if (ship->pilot)
            damage_destroy(ship, (Blow){.cause = CAUSE_ARENA_EDGE});
    sim_run_seconds(sim, 1);

    assert_true(plain.plain_blips > 0 && plain.compact_blips == 0);
    assert_true(current.plain_blips == 0 && current.compact_blips > 0);
    assert_in_range(plain.longest_fuse_ticks, 1, VERSION_1_FUSE_TICKS_MAX);
    assert_in_range(current.longest_fuse_ticks, PILOT_FUSE_TICKS - TICKS_PER_SNAPSHOT,
                    PILOT_FUSE_TICKS);
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extensions_reach_only_those_who_asked),
        cmocka_unit_test(compact_blips_and_long_fuses_reach_only_those_who_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
