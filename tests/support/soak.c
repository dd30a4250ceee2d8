#include "tests/support/soak.h"

#include <malloc.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/rules/galaxy/layout.h"
#include "server/modes/universe/career.h"
#include "tests/support/career_bot.h"
#include "tests/support/sim_social.h"

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void); /* gcc has it, but not its header */
#endif

enum { SECONDS_PER_MINUTE = 60, CHURN_SECONDS = 10, WING_SIZE = 2 };

/* The first of them are the wing. */
static const Living LIVINGS[] = {LIVING_ANY_JOB, LIVING_ANY_JOB, LIVING_HUNTING, LIVING_MINING};

struct Soak {
    Sim *sim;
    int visitor_count; /* the first of the clients, who come and go */
    CareerBot *bots[COUNT_OF(LIVINGS)];
};

static void add_bots(Soak *soak)
{
    for (int i = 0; i < COUNT_OF(LIVINGS); i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Worker %d", i);
        CareerBot *bot = soak->bots[i] = allocate(1, sizeof *bot);
        career_bot_join(bot, soak->sim, name, LIVINGS[i]);
        bot->shops = true;
        bot->wing = i < WING_SIZE ? soak->bots : NULL;
        bot->wing_size = i < WING_SIZE ? WING_SIZE : 0;
    }
    sim_run_seconds(soak->sim, 1);
    sim_recruit(soak->bots[0]->client, soak->bots[1]->client);
}

Soak *soak_create(int merchants, uint64_t seed)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.universe.preset = PRESET_EVENING;
    settings.server.max_pilots = merchants + COUNT_OF(LIVINGS);
    Sim *sim = sim_create_at(&settings, seed, ((Tick)1 << 32) - 30 * (Tick)TICKS_PER_SECOND);
    for (int i = 0; i < merchants; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Pilot %d", i);
        sim_join(sim, name, (SimLink){100, 10, 2})->trading = true;
    }
    sim_watch(sim, "Watcher", (SimLink){0});
    Soak *soak = allocate(1, sizeof *soak);
    *soak = (Soak){.sim = sim, .visitor_count = sim->client_count};
    add_bots(soak);
    return soak;
}

void soak_destroy(Soak *soak)
{
    sim_destroy(soak->sim);
    for (int i = 0; i < COUNT_OF(soak->bots); i++)
        free(soak->bots[i]);
    free(soak);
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

static SimClient *any_visitor(const Soak *soak)
{
    return soak->sim->clients[rng_below(&soak->sim->rng, soak->visitor_count)];
}

/* Whoever left last time comes back, somebody talks, and somebody else goes. */
static void churn(Soak *soak)
{
    for (int i = 0; i < soak->visitor_count; i++) {
        SimClient *client = soak->sim->clients[i];
        client->message_count = 0;
        if (client->player)
            continue;
        client->merchant.has_career = false; /* so that it looks to see where it is */
        sim_connect(client);
    }
    Message letter = {MSG_POST, .post.text = "Same time tomorrow?"};
    snprintf(letter.post.to, sizeof letter.post.to, "%s", any_visitor(soak)->name);
    sim_send(any_visitor(soak), &letter);
    sim_send(any_visitor(soak),
             &(Message){MSG_SAY, .say = {AUDIENCE_EVERYONE, .text = "Right on"}});
    sim_run(soak->sim, 1);
    sim_disconnect(any_visitor(soak));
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

static SoakHeap measure_heap(const Sim *sim)
{
    SoakHeap heap = {.delay_bytes = game_stats(sim->game).delay_buffer_bytes,
                     .store_bytes = (size_t)sqlite3_memory_used()};
    for (int i = 0; i < sim->client_count; i++) {
        const SimClient *client = sim->clients[i];
        heap.clients_bytes += client->message_capacity * sizeof(Message) +
                              (client->up.capacity + client->down.capacity) * sizeof(SimPacket);
    }
    heap.rest_bytes = heap_in_use() - heap.delay_bytes - heap.store_bytes - heap.clients_bytes;
    return heap;
}

SoakStats soak_run(Soak *soak, int minutes)
{
    Sim *sim = soak->sim;
    SoakStats stats = {0};
    const Universe *universe = sim->game->state;
    for (int i = 0; i < minutes * SECONDS_PER_MINUTE / CHURN_SECONDS; i++) {
        churn(soak);
        career_bots_run(sim, soak->bots, COUNT_OF(soak->bots), CHURN_SECONDS);
        for (int k = 0; k < universe->region_count; k++)
            measure_bubble(universe->regions[k]->bubble, &stats);
    }
    for (int i = 0; i < sim->client_count; i++) {
        stats.deals += sim->clients[i]->merchant.deals;
        stats.dockings += sim->clients[i]->merchant.dockings;
    }
    stats.heap = measure_heap(sim);
    return stats;
}
