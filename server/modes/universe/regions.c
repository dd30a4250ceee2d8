#include "server/modes/universe/regions.h"

#include <stdlib.h>

#include "common/base/prefetch.h"
#include "common/base/util.h"
#include "server/modes/universe/preset.h"
#include "server/world/stages.h"
#include "server/world/star_system.h"

enum { PROTECTION_TICKS = 10 * TICKS_PER_SECOND };

static BubbleRules bubble_rules(const Universe *universe)
{
    const HouseRules *house = &universe->rules.house;
    return (BubbleRules){.protection_ticks = PROTECTION_TICKS,
                         .encounters = house->encounters,
                         .busy_stations = universe->game->settings->universe.busy_stations,
                         .wreckage = true,
                         .pvp = house->pvp,
                         .novice_points = house->novice_points,
                         .play = preset_play_rules(universe->game->settings),
                         .hard = universe->hard_rules,
                         .hunters_always_hostile = !house->neutral_hunters,
                         .missiles_kill_outright = !house->missiles_wound,
                         .fixed_spawn_spots = !house->scattered_spawns};
}

static Region *open_region(Universe *universe, SystemId system, bool witchspace)
{
    universe->regions = array_reserve(universe->regions, universe->region_count,
                                      &universe->region_capacity, sizeof(Region *));
    Game *game = universe->game;
    Region *region = allocate(1, sizeof *region);
    region->system = system;
    region->witchspace = witchspace;
    region->bubble = bubble_create(game_new_id(game), bubble_rules(universe), rng_next(&game->rng),
                                   game->tick - 1);
    if (witchspace)
        star_system_make_witchspace(region->bubble, system);
    else
        star_system_populate(region->bubble, system);
    region->bubble->registrations = registration_sequence_start(
        &region->bubble->place.system, universe_market(universe, system).byte);
    universe->regions[universe->region_count++] = region;
    return region;
}

static Region *region_at(Universe *universe, SystemId system, bool witchspace)
{
    for (int i = 0; i < universe->region_count; i++) {
        Region *region = universe->regions[i];
        if (system_id_equal(region->system, system) && region->witchspace == witchspace)
            return region;
    }
    return open_region(universe, system, witchspace);
}

void regions_enter(Career *career)
{
    const Commander *commander = &career->pilot.commander;
    career->region = region_at(career->universe, commander->system, commander->in_witchspace);
    career->region->pilot_count++;
}

void regions_leave(Career *career)
{
    bubble_withdraw(&career->pilot);
    if (career->region)
        career->region->pilot_count--;
    career->region = NULL;
}

/* Hundreds of regions do not fit in the CPU's cache. Each step fetches what the next will read. */
static void prefetch_ahead(const Universe *universe, int running)
{
    Region *const *regions = universe->regions + running;
    int left = universe->region_count - running;
    if (left > 3)
        prefetch(regions[3], sizeof(Region));
    if (left > 2)
        prefetch(regions[2]->bubble, sizeof(Bubble));
    if (left > 1)
        bubble_prefetch(regions[1]->bubble);
    scene_prefetch(&regions[0]->scene);
}

void regions_run(Universe *universe, Tick tick)
{
    BubbleRules rules = bubble_rules(universe);
    for (int i = 0; i < universe->region_count; i++) {
        Region *region = universe->regions[i];
        prefetch_ahead(universe, i);
        rules.piracy = region->site.piracy;
        region->bubble->rules = rules;
        if (!universe->paused)
            bubble_tick(region->bubble, tick);
        scene_publish(&region->scene, region->bubble, tick);
    }
}

void regions_free_empty(Universe *universe)
{
    int kept = 0;
    for (int i = 0; i < universe->region_count; i++) {
        Region *region = universe->regions[i];
        if (region->pilot_count > 0) {
            universe->regions[kept++] = region;
            continue;
        }
        bubble_destroy(region->bubble);
        scene_free(&region->scene);
        free(region->site.strikes);
        free(region);
    }
    universe->region_count = kept;
}
