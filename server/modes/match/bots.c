#include "server/modes/match/bots.h"

#include <stdio.h>

#include "common/base/util.h"
#include "server/world/steering.h"
#include "server/world/tactics.h"

enum {
    ORDERS_PERIOD_BEATS = 4 * TACTICS_TURN_BEATS,
    STATION_BERTH = 1100,
    SUN_BERTH = 28000,
    PATROL_RANGE = 3000,
};

void bots_enlist(RosterEntry *entry, int number, Skill skill)
{
    static const char *const CALL_SIGNS[] = {
        "Magpie", "Tinker", "Vesper", "Brisket", "Juno",   "Hazard", "Pepper", "Moth",
        "Gambit", "Sable",  "Dynamo", "Quince",  "Rascal", "Nimbus", "Fathom", "Wren"};
    const char *call_sign = CALL_SIGNS[number % COUNT_OF(CALL_SIGNS)];
    int generation = number / COUNT_OF(CALL_SIGNS);
    if (generation == 0)
        snprintf(entry->pilot.commander.name, NAME_SIZE, "%s [AI]", call_sign);
    else
        snprintf(entry->pilot.commander.name, NAME_SIZE, "%s %d [AI]", call_sign, generation + 1);
    entry->pilot.bot = true;
    entry->pilot.skill = skill;
}

static void keep_clear(const Bubble *arena, Object *ship, const Object *of, double berth)
{
    if (!of || !object_near(ship, of, berth))
        return;
    Vec3 away = vec_sub(object_position(ship), object_position(of));
    if (vec_dot(ship->mover.pose.nose, away) < 0)
        steering_towards(arena, ship, away);
}

static void direct(Match *match, const RosterEntry *bot, Object *ship)
{
    const Bubble *arena = match->arena;
    const Object *station = bubble_find(arena, match->scenery.station);
    if (match->phase == PHASE_PLAY && match->rules->choose_target &&
        tick_on_beat(arena->tick, ORDERS_PERIOD_BEATS, ship->self.slot)) {
        const Object *target = match->rules->choose_target(match, bot, ship);
        ship->target = target ? target->self : (ObjectRef){0};
    }
    if (station && !bubble_find(arena, ship->target) && !object_near(ship, station, PATROL_RANGE))
        steering_towards(arena, ship, vec_sub(object_position(station), object_position(ship)));
    keep_clear(arena, ship, station, STATION_BERTH);
    keep_clear(arena, ship, bubble_find(arena, match->scenery.sun), SUN_BERTH);
}

void bots_direct(Match *match)
{
    if (!tick_starts_beat(match->arena->tick))
        return;
    for (int i = 0; i < match->roster.count; i++) {
        const RosterEntry *entry = match->roster.entries[i];
        Object *ship = entry->pilot.bot ? roster_entry_ship(entry) : NULL;
        if (ship && ship->brain.on &&
            tick_on_beat(match->arena->tick, TACTICS_TURN_BEATS, ship->self.slot))
            direct(match, entry, ship);
    }
}
