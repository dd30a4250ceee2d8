#include "tests/support/trip.h"

#include "server/host/settings.h"
#include "server/modes/universe/preset.h"

enum { TRIP_TICKS_MAX = 900 * TICKS_PER_SECOND };

BubbleRules trip_rules(Preset preset)
{
    Settings settings = settings_default();
    settings.universe.preset = preset;
    return (BubbleRules){.play = preset_play_rules(&settings),
                         .hard = preset_hard_rules(&settings)};
}

/* Returns whether there were any. */
static bool remove_ships(Bubble *bubble, bool *attacked)
{
    bool met = false;
    FOR_EACH_OBJECT (object, bubble) {
        if (object->pilot || object_kind(object->type) != KIND_SHIP)
            continue;
        met = true;
        *attacked |= object->type >= TYPE_SIDEWINDER && object->type <= TYPE_FER_DE_LANCE;
        bubble_remove(bubble, object);
    }
    return met;
}

static void fly(TestWorld *world, Pilot *pilot, bool to_dock, TripTally *tally)
{
    bool clean = true;
    const ShipSystems *systems = &pilot->systems;
    for (int tick = 0; tick < TRIP_TICKS_MAX; tick++, tally->ticks++) {
        const Object *ship = pilot_ship(pilot);
        if (!ship || (!to_dock && in_safe_zone(world->bubble, ship)))
            break;
        bool lull = systems->quiet_checks > 0, attacked = false;
        int beats = systems->beats_since_encounter_check;
        int jumps = test_world_count_events(world, EVENT_JUMPED);
        test_world_run(world, 1);
        if (to_dock)
            continue;
        bool jumped = test_world_count_events(world, EVENT_JUMPED) > jumps;
        bool rolled = systems->beats_since_encounter_check == 0 && (beats > 0 || jumped);
        clean &= !remove_ships(world->bubble, &attacked);
        tally->rolls += rolled && (jumped || !lull) && !in_safe_zone(world->bubble, ship);
        tally->attacks += attacked;
    }
    tally->clean += clean;
    tally->docked += test_world_count_events(world, EVENT_DOCKED);
}

TripTally trips_fly(TripPlan plan, int count)
{
    TripTally tally = {.trips = count};
    BubbleRules rules = trip_rules(plan.preset);
    rules.encounters = !plan.to_dock;
    for (int trip = 0; trip < count; trip++) {
        TestWorld *world = test_system_create(rules, plan.system);
        world->bubble->rng = (Rng){(uint64_t)plan.system.index << 32 | (uint64_t)trip};
        Pilot *pilot = test_system_add_pilot(world, (Vec3){0});
        bubble_withdraw(pilot);
        pilot->commander.hull = plan.hull;
        pilot->commander.fittings |= FITTING_DOCKING_COMPUTER;
        star_system_arrive(world->bubble, pilot, NULL);
        pilot->input.pressed = PRESS_DOCKING_ON;
        fly(world, pilot, plan.to_dock, &tally);
        test_world_destroy(world);
    }
    return tally;
}

int trip_count_shots(Skill skill, LaserKind laser, int seconds)
{
    TestWorld *world = test_world_create((BubbleRules){.match = true});
    Object *target = pilot_ship(test_world_add_pilot(world, (Vec3){0}, TEST_SYSTEM_AHEAD));
    world->pilots[1] = (Pilot){.bot = true, .skill = skill};
    Pilot *bot = test_world_add_pilot(world, (Vec3){0, 0, 3000}, TEST_SYSTEM_ASTERN);
    bot->commander.lasers[VIEW_FRONT] = laser;
    bot->commander.missiles = 0;
    Object *ship = pilot_ship(bot);
    Pose place = ship->mover.pose;
    int shots = 0;
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        int heat = bot->systems.gun.heat;
        ship->mover.pose = place;
        target->energy = GAUGE_MAX;
        test_world_run(world, 1);
        shots += bot->systems.gun.heat > heat;
    }
    test_world_destroy(world);
    return shots;
}
