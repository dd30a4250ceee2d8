/* The CPU time of a universe with a pilot in each of a galaxy's 256 systems, and of planning a
 * route across a galaxy. Half the pilots wait by a station and half in deep space. None shoots back
 * or dies, so whatever comes for them stays. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/galaxy/route.h"
#include "common/util.h"
#include "tests/support/voyager.h"

enum {
    WARM_UP_TICKS = 180 * TICKS_PER_SECOND,
    MEASURED_TICKS = 20 * TICKS_PER_SECOND,
    TANK_TENTHS = 70,
};

static double cpu_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void populate(Sim *sim)
{
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Pilot %d", i);
        Career *career = voyager_career(sim_join(sim, name, (SimLink){0}));
        Commander *commander = &career->pilot.commander;
        commander->system = (SystemId){0, (uint8_t)i};
        commander->docked = false;
        career->whereabouts.entry = i % 2 ? ENTRY_LAUNCH : ENTRY_ARRIVAL;
    }
}

/* The mode's tick alone: the bubbles, their scenes, events and saving, but no snapshots. */
static double run_tick(Game *game)
{
    for (int i = 0; i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        guest->input.held = HELD_SLOWER;
        guest->pilot->systems.fore_shield = guest->pilot->systems.aft_shield = GAUGE_MAX;
        Object *ship = career_sound_ship(career_of(guest));
        if (ship)
            ship->energy = GAUGE_MAX;
    }
    double start_ms = cpu_ms();
    game->mode->tick(game->state, ++game->tick);
    return cpu_ms() - start_ms;
}

static void measure_ticks(uint64_t seed)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.server.max_pilots = GALAXY_SYSTEMS;
    Sim *sim = sim_create(&settings, seed);
    populate(sim);
    for (int tick = 0; tick < WARM_UP_TICKS; tick++)
        run_tick(sim->game);
    double tick_ms[MEASURED_TICKS], total_ms = 0;
    for (int tick = 0; tick < MEASURED_TICKS; tick++) {
        tick_ms[tick] = run_tick(sim->game);
        total_ms += tick_ms[tick];
    }
    qsort(tick_ms, MEASURED_TICKS, sizeof(double), ascending);

    const Universe *universe = sim->game->state;
    int objects = 0;
    for (int i = 0; i < universe->region_count; i++)
        FOR_EACH_OBJECT (object, universe->regions[i]->bubble)
            objects++;
    printf("systems %d\nobjects %d\ntick_mean_ms %.3f\ntick_p99_ms %.3f\n", universe->region_count,
           objects, total_ms / MEASURED_TICKS, tick_ms[MEASURED_TICKS * 99 / 100]);
    sim_destroy(sim);
}

/* From the westmost system of each galaxy to every other. */
static void measure_routes(void)
{
    double worst_ms = 0;
    int most_jumps = 0;
    for (int number = 0; number < GALAXY_COUNT; number++) {
        Galaxy galaxy;
        galaxy_generate(&galaxy, number);
        int from = galaxy_nearest(&galaxy, (ChartPoint){0, UINT8_MAX / 2});
        for (int to = 0; to < GALAXY_SYSTEMS; to++) {
            Route route;
            double start_ms = cpu_ms();
            route_plan(&route, &galaxy, from, to, TANK_TENTHS);
            worst_ms = fmax(worst_ms, cpu_ms() - start_ms);
            most_jumps = max_int(most_jumps, route.jumps);
        }
    }
    printf("route_most_jumps %d\nroute_worst_ms %.3f\n", most_jumps, worst_ms);
}

int main(int argc, char **argv)
{
    measure_ticks(argc > 1 ? strtoull(argv[1], NULL, 10) : 1);
    measure_routes();
    return 0;
}
