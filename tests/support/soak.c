#include "tests/support/soak.h"

#include <malloc.h>
#include <stdio.h>

#include "common/rules/galaxy/layout.h"
#include "server/modes/universe/career.h"

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void); /* gcc has it, but not its header */
#endif

enum { SECONDS_PER_MINUTE = 60, CHURN_SECONDS = 10 };

Sim *soak_create(int pilots, uint64_t seed)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.universe.preset = PRESET_EVENING;
    settings.server.max_pilots = pilots;
    Sim *sim = sim_create_at(&settings, seed, ((Tick)1 << 32) - 30 * (Tick)TICKS_PER_SECOND);
    for (int i = 0; i < pilots; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Pilot %d", i);
        sim_join(sim, name, (SimLink){100, 10, 2})->trading = true;
    }
    sim_watch(sim, "Watcher", (SimLink){0});
    return sim;
}

static double skew_of(const Pose *pose)
{
    return fabs(vec_length(pose->nose) - 1) + fabs(vec_length(pose->roof) - 1) +
           fabs(vec_length(pose->side) - 1) + fabs(vec_dot(pose->nose, pose->roof)) +
           fabs(vec_dot(pose->nose, pose->side)) + fabs(vec_dot(pose->roof, pose->side));
}

static void measure_bubble(Bubble *bubble, SoakStats *stats)
{
    FOR_EACH_OBJECT (object, bubble)
        stats->worst_skew = fmax(stats->worst_skew, skew_of(&object->mover.pose));
    if (bubble->place.kind != PLACE_SYSTEM)
        return;
    Pose planet = bubble_to_anchor(bubble, &bubble_find(bubble, bubble->place.planet)->mover.pose);
    Vec3 proper = system_layout(&bubble->place.system).planet;
    stats->worst_drift = fmax(stats->worst_drift, vec_distance(planet.position, proper));
}

/* Whoever left last time comes back, and somebody else goes. */
static void churn(Sim *sim)
{
    for (int i = 0; i < sim->client_count; i++) {
        SimClient *client = sim->clients[i];
        client->message_count = 0;
        if (client->player)
            continue;
        client->merchant.has_career = false; /* so that it looks to see where it is */
        sim_connect(client);
    }
    sim_run(sim, 1);
    sim_disconnect(sim->clients[rng_below(&sim->rng, sim->client_count)]);
}

static size_t heap_in_use(void)
{
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

SoakStats soak_run(Sim *sim, int minutes)
{
    SoakStats stats = {0};
    const Universe *universe = sim->game->state;
    for (int i = 0; i < minutes * SECONDS_PER_MINUTE / CHURN_SECONDS; i++) {
        churn(sim);
        sim_run(sim, CHURN_SECONDS * TICKS_PER_SECOND - 1);
        for (int k = 0; k < universe->region_count; k++)
            measure_bubble(universe->regions[k]->bubble, &stats);
    }
    for (int i = 0; i < sim->client_count; i++) {
        stats.deals += sim->clients[i]->merchant.deals;
        stats.dockings += sim->clients[i]->merchant.dockings;
    }
    stats.heap_bytes = heap_in_use() - game_stats(sim->game).delay_buffer_bytes;
    return stats;
}
