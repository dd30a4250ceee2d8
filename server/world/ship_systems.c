#include "server/world/ship_systems.h"

#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/refit.h"
#include "common/rules/flight/bodies.h"
#include "server/world/damage.h"

enum {
    RECHARGE_PERIOD_BEATS = 8,
    SHIELDS_CHARGE_FROM_ENERGY = 128,
    WARNING_PERIOD_BEATS = 32,
    LOW_ENERGY = 50,
};

/* Returns whether the timer has just run out. */
static bool run_down(int16_t *ticks)
{
    return *ticks > 0 && --*ticks == 0;
}

void ship_systems_run_timers(Bubble *bubble)
{
    for (int slot = 0; slot < bubble->slot_count; slot++) {
        Object *object = bubble->objects[slot];
        bool looks_different = run_down(&object->firing_ticks);
        looks_different |= run_down(&object->struck_ticks);
        run_down(&object->ecm_ticks);
        if (object->pilot) {
            ShipSystems *systems = &object->pilot->systems;
            looks_different |= run_down(&systems->protected_ticks);
            run_down(&systems->no_collision_ticks);
            run_down(&systems->notice_cooldown_ticks);
            run_down(&systems->pilot_hit_ticks);
            systems->hits <<= 1;
            systems->lamps &= (uint8_t) ~(LAMP_ECM | LAMP_INCOMING);
        }
        if (looks_different)
            object->changed = bubble->tick;
    }
}

static void charge_shield(Object *ship, uint8_t *shield)
{
    if (*shield < GAUGE_MAX) {
        (*shield)++;
        ship->energy--;
    }
}

static void recharge(Object *ship)
{
    Pilot *pilot = ship->pilot;
    if (ship->energy >= SHIELDS_CHARGE_FROM_ENERGY) {
        charge_shield(ship, &pilot->systems.fore_shield);
        charge_shield(ship, &pilot->systems.aft_shield);
    }
    int gain =
        hull_spec(pilot->commander.hull)->recharge + commander_energy_unit(&pilot->commander);
    ship->energy = min_int(ship->energy + gain, GAUGE_MAX);
}

/* A capacitor gives whole extra recharges, as often as its percentage adds up to one. */
static int recharges_due(const Bubble *bubble, const Pilot *pilot)
{
    int percent = pilot->systems.pilot_hit_ticks > 0
                      ? 100
                      : 100 + refit_bonus(&pilot->commander, REFIT_CAPACITOR);
    Tick period = bubble->tick / TICKS_PER_BEAT / RECHARGE_PERIOD_BEATS;
    return (int)((period + 1) * percent / 100 - period * percent / 100);
}

static void run_pilot_beat(Bubble *bubble, Object *ship)
{
    if (ship->ecm_ticks > 0 && ship->energy > 1)
        ship->energy--;
    else
        ship->ecm_ticks = 0;
    bool armoured = ship->full_energy > 0; /* a convoy's freighter, which never recovers */
    if (!armoured && tick_on_beat(bubble->tick, RECHARGE_PERIOD_BEATS, 0))
        for (int due = recharges_due(bubble, ship->pilot); due > 0; due--)
            recharge(ship);
    if (ship->energy <= LOW_ENERGY && tick_on_beat(bubble->tick, WARNING_PERIOD_BEATS, 0))
        bubble_notify(bubble, ship, NOTICE_ENERGY_LOW);
}

static void run_body_beat(Bubble *bubble, const Object *body)
{
    FOR_EACH_OBJECT (ship, bubble) {
        if (!ship->pilot)
            continue;
        double distance = vec_distance(object_position(ship), object_position(body));
        if (body->type == TYPE_SUN && body_cabin_temperature(distance) > GAUGE_MAX)
            damage_destroy(ship, blow_from(body, CAUSE_SUN, 0));
        else if (body->type != TYPE_SUN && body_altitude(distance) == 0)
            damage_destroy(ship, blow_from(body, CAUSE_PLANET, 0));
    }
}

void ship_systems_run_upkeep(Bubble *bubble)
{
    if (!tick_starts_beat(bubble->tick))
        return;
    FOR_EACH_OBJECT (object, bubble) {
        if (object->pilot)
            run_pilot_beat(bubble, object);
        else if (object_is_body(object->type))
            run_body_beat(bubble, object);
    }
}

Cockpit ship_systems_cockpit(const Object *ship)
{
    const Commander *commander = &ship->pilot->commander;
    const ShipSystems *systems = &ship->pilot->systems;
    Cockpit cockpit = {
        .gun = systems->gun,
        .fore_shield = systems->fore_shield,
        .aft_shield = systems->aft_shield,
        .energy = (uint8_t)clamp_int(ship->energy, 0, GAUGE_MAX),
        .missiles = commander->missiles,
        .missile_state = systems->missile_state,
        .lock = systems->missile_state == MISSILE_LOCKED ? systems->lock.slot : SLOT_NONE,
        .fuel_tenths = commander->fuel_tenths,
        .tank_tenths = hull_spec(commander->hull)->tank_tenths,
        .lamps = systems->lamps,
        .countdown = systems->countdown,
        .hits = systems->hits,
    };
    memcpy(cockpit.lasers, commander->lasers, sizeof cockpit.lasers);
    if (systems->protected_ticks > 0)
        cockpit.lamps |= LAMP_PROTECTED;
    if (commander_has(commander, FITTING_IFF))
        cockpit.lamps |= LAMP_IFF;
    if (ship->life == LIFE_WRECKED)
        cockpit.lamps = LAMP_WRECKED;
    return cockpit;
}
