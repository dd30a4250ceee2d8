#include "server/world/stages.h"

#include "server/world/bomb.h"
#include "server/world/collisions.h"
#include "server/world/damage.h"
#include "server/world/docking.h"
#include "server/world/docking_computer.h"
#include "server/world/encounters.h"
#include "server/world/identify.h"
#include "server/world/job_scene.h"
#include "server/world/lasers.h"
#include "server/world/law.h"
#include "server/world/missiles.h"
#include "server/world/participation.h"
#include "server/world/prizes.h"
#include "server/world/ship_navigation.h"
#include "server/world/ship_systems.h"
#include "server/world/sites.h"
#include "server/world/spawn.h"
#include "server/world/sweep.h"
#include "server/world/tactics.h"
#include "server/world/traffic.h"
#include "server/world/trumbles.h"

enum { NORMALISE_PERIOD_BEATS = 16 };

void stage_controls(Bubble *bubble)
{
    FOR_EACH_OBJECT (ship, bubble) {
        if (!ship->pilot || ship->pilot->bot)
            continue;
        Input input = docking_computer_input(bubble, ship);
        if (!input_equal(&ship->mover.input, &input)) {
            ship->changed = bubble->tick;
            if (!ship->pilot->systems.navigation.autopilot)
                participation_note_controls(ship->pilot);
        }
        ship->mover.input = input;
    }
}

static const Object *player_one(const Bubble *bubble)
{
    const Object *first = NULL;
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->pilot && (!first || ship->pilot->arrival < first->pilot->arrival))
            first = ship;
    return first;
}

/* Re-expresses every pose in player 1's new frame, which puts player 1 back at the origin. A change
 * of player 1 needs no extra step. */
static void recentre(Bubble *bubble)
{
    const Object *first = player_one(bubble);
    if (!first)
        return;
    Pose frame = first->mover.pose;
    bubble->anchor = frame_pose_in(&frame, &bubble->anchor);
    for (int slot = 0; slot < bubble->slot_count; slot++) {
        Object *object = bubble->objects[slot];
        if (object->life != LIFE_NONE)
            object->mover.pose =
                object == first ? POSE_ORIGIN : frame_pose_in(&frame, &object->mover.pose);
    }
}

void stage_objects(Bubble *bubble, Tick tick)
{
    bubble->tick = tick;
    if (tick_starts_beat(tick)) {
        tactics_run(bubble);
        missiles_steer(bubble);
    }

    bool normalising = tick_on_beat(tick, NORMALISE_PERIOD_BEATS, 0);
    if (normalising)
        pose_orthonormalise(&bubble->anchor);
    for (int slot = 0; slot < bubble->slot_count; slot++) {
        Object *object = bubble->objects[slot];
        if (object->life == LIFE_NONE)
            continue;
        mover_step(&object->mover, tick);
        if (normalising)
            pose_orthonormalise(&object->mover.pose);
    }
    recentre(bubble);
}

static void survey(Bubble *bubble, Object *ship)
{
    if (ship->pilot->systems.lull_beats > 0)
        ship->pilot->systems.lull_beats--;
    if (bubble->place.kind != PLACE_SYSTEM || !bubble_survey_due(bubble, ship))
        return;
    prizes_gather(bubble, ship);
    job_scene_survey(bubble, ship);
    if (bubble->rules.play.places)
        sites_survey(bubble, ship);
}

/* The slow work that only a universe has: the law, Trumbles, encounters and traffic. */
static void run_universe_beat(Bubble *bubble)
{
    FOR_EACH_OBJECT (ship, bubble) {
        if (!ship->pilot || ship->life != LIFE_ALIVE)
            continue;
        ship->pilot->systems.flown_beats++;
        law_beat(bubble, ship);
        trumbles_beat(bubble, ship);
        participation_beat(bubble, ship);
        survey(bubble, ship);
    }
    docking_set_station_spin(bubble);
    if (bubble->rules.encounters) {
        encounters_run(bubble);
        traffic_run(bubble);
    }
    spawn_remove_expired(bubble);
}

static void operate_devices(Bubble *bubble, Object *ship)
{
    missiles_operate(bubble, ship);
    identify_operate(bubble, ship);
    bomb_operate(bubble, ship);
}

void stage_world(Bubble *bubble)
{
    sweep_sort(bubble);
    ship_systems_run_timers(bubble);
    FOR_EACH_OBJECT (ship, bubble) {
        if (!ship->pilot)
            continue;
        lasers_operate(bubble, ship);
        if (ship->life == LIFE_ALIVE && !ship->pilot->bot)
            operate_devices(bubble, ship);
    }
    missiles_resolve(bubble);
    collisions_resolve(bubble);
    ship_systems_run_upkeep(bubble);
    ship_navigation_run(bubble);
    FOR_EACH_OBJECT (ship, bubble)
        ship->mover.input.pressed = 0;
    if (!bubble->rules.match && tick_starts_beat(bubble->tick))
        run_universe_beat(bubble);
    damage_update_wrecks(bubble);
}

void bubble_tick(Bubble *bubble, Tick tick)
{
    stage_controls(bubble);
    stage_objects(bubble, tick);
    stage_world(bubble);
}
