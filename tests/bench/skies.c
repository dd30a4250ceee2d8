/* What a tick of the world costs, in processor time: a galaxy with a pilot in every system, and
 * crowds in one. Each is measured once its sky has filled, and includes publishing the scenes. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/util.h"
#include "server/view/scene.h"
#include "server/world/stages.h"
#include "server/world/star_system.h"
#include "tests/support/career.h"

enum { WARM_UP_TICKS = 90 * TICKS_PER_SECOND, MEASURED_TICKS = 20 * TICKS_PER_SECOND };

typedef struct {
    Bubble *bubble;
    Scene scene;
} System;

typedef struct {
    const char *name;
    int systems, pilots;
    bool brawling; /* all with a military laser firing and a missile seeking */
} Load;

/* They wander, and are mended as fast as they are hurt, so that the load stays the same. */
static void fly(Pilot *pilot, const Load *load, Rng *rng)
{
    Object *ship = pilot_ship(pilot);
    if (!ship || !object_present(ship))
        return;
    ship->energy = pilot->systems.fore_shield = pilot->systems.aft_shield = GAUGE_MAX;
    if (rng_chance(rng, 16)) {
        pilot->input.held = (uint16_t)rng_below(rng, HELD_FIRE);
        pilot->input.held |= load->brawling || rng_chance(rng, 64) ? HELD_FIRE : 0;
    }
    if (load->brawling) {
        pilot->commander.lasers[VIEW_FRONT] = LASER_MILITARY;
        pilot->systems.missile_state = MISSILE_SEEKING;
    }
}

static void populate(System *systems, Pilot *pilots, const Load *load)
{
    for (int i = 0; i < load->systems; i++) {
        SystemId id =
            load->systems > 1 ? (SystemId){(uint8_t)(i / 256), (uint8_t)i} : SYSTEM_RIEDQUAT;
        systems[i].bubble = bubble_create((uint32_t)i, (BubbleRules){.encounters = true}, i, 0);
        star_system_furnish(systems[i].bubble, id);
    }
    for (int i = 0; i < load->pilots; i++) {
        Bubble *bubble = systems[i % load->systems].bubble;
        pilots[i] = (Pilot){.id = (PilotId)i + 1, .commander = career_jameson()};
        pilots[i].commander.system = bubble->place.system.id;
        if (i % 4 == 0)
            star_system_launch(bubble, &pilots[i]);
        else
            star_system_arrive(bubble, &pilots[i], NULL);
    }
}

static void measure(const Load *load)
{
    System *systems = allocate(load->systems, sizeof *systems);
    Pilot *pilots = allocate(load->pilots, sizeof *pilots);
    populate(systems, pilots, load);
    Rng rng = {1};
    double total_ms = 0, worst_ms = 0;
    for (Tick tick = 1; tick <= WARM_UP_TICKS + MEASURED_TICKS; tick++) {
        for (int i = 0; i < load->pilots; i++)
            fly(&pilots[i], load, &rng);
        clock_t start = clock();
        for (int i = 0; i < load->systems; i++) {
            bubble_tick(systems[i].bubble, tick);
            scene_publish(&systems[i].scene, systems[i].bubble, tick);
        }
        double ms = tick > WARM_UP_TICKS ? 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC : 0;
        total_ms += ms;
        worst_ms = fmax(worst_ms, ms);
    }

    int objects = 0;
    for (int i = 0; i < load->systems; i++) {
        FOR_EACH_OBJECT (object, systems[i].bubble)
            objects++;
        scene_free(&systems[i].scene);
        bubble_destroy(systems[i].bubble);
    }
    printf("%-28s %5d objects  %.3f ms a tick  %.3f ms at worst\n", load->name, objects,
           total_ms / MEASURED_TICKS, worst_ms);
    free(systems);
    free(pilots);
}

int main(void)
{
    const Load loads[] = {{"256 systems, a pilot in each", 256, 256, false},
                          {"500 systems, two in each", 500, 1000, false},
                          {"250 pilots in an Anarchy", 1, 250, false},
                          {"1,000 pilots in an Anarchy", 1, 1000, false},
                          {"1,000 pilots, all firing", 1, 1000, true}};
    for (int i = 0; i < COUNT_OF(loads); i++)
        measure(&loads[i]);
    return 0;
}
