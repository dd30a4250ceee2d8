#include "server/world/ship_navigation.h"

#include "common/base/util.h"
#include "common/rules/flight/bodies.h"
#include "server/world/countdown.h"
#include "server/world/docking.h"
#include "server/world/docking_computer.h"
#include "server/world/jump.h"
#include "server/world/loot.h"
#include "server/world/star_system.h"

enum {
    SCOOP_PERIOD_BEATS = 32,
    EDGE_OF_SPACE = 1 << 26, /* half of what a snapshot can express: a day at full speed */
};

static void scoop_fuel(Bubble *bubble, Object *ship)
{
    Commander *commander = &ship->pilot->commander;
    const Object *sun = bubble_find(bubble, bubble->place.sun);
    double distance = vec_distance(object_position(ship), object_position(sun));
    if (!commander_has(commander, FITTING_SCOOPS) ||
        body_cabin_temperature(distance) < CABIN_TEMPERATURE_SCOOPING)
        return;
    int tank = hull_spec(commander->hull)->tank_tenths;
    int gain = (ship->mover.motion.speed / SPEED_STEPS + 4) / 8;
    commander->fuel_tenths = (uint8_t)min_int(commander->fuel_tenths + gain, tank);
    bubble_add_event(bubble, ship, (Event){.kind = EVENT_COMMANDER_CHANGED});
    bubble_notify(bubble, ship,
                  commander->fuel_tenths == tank ? NOTICE_TANK_FULL : NOTICE_SCOOPING);
}

/* Returns whether the pilot has gone. */
static bool launch_pod(Bubble *bubble, Object *ship)
{
    if (!commander_has(&ship->pilot->commander, FITTING_ESCAPE_POD)) {
        bubble_notify(bubble, ship, NOTICE_NO_POD);
        return false;
    }
    if (!bubble_station(bubble)) {
        bubble_notify(bubble, ship, NOTICE_NO_STATION);
        return false;
    }
    loot_leave_hull(bubble, ship);
    bubble_add_event(bubble, ship, (Event){.kind = EVENT_ESCAPED});
    bubble_remove(bubble, ship);
    return true;
}

static void keep_within_reach(const Bubble *bubble, Object *ship)
{
    Vec3 home = bubble->anchor.position, *position = &ship->mover.pose.position;
    if (!vec_within(*position, home, EDGE_OF_SPACE))
        *position = vec_along(home, vec_normalize(vec_sub(*position, home)), EDGE_OF_SPACE);
}

static void light_lamps(const Bubble *bubble, Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    systems->lamps &= (uint8_t) ~(LAMP_SAFE_ZONE | LAMP_AUTOPILOT);
    if (in_safe_zone(bubble, ship))
        systems->lamps |= LAMP_SAFE_ZONE;
    if (systems->navigation.autopilot)
        systems->lamps |= LAMP_AUTOPILOT;
    if (bubble->place.kind == PLACE_WITCHSPACE)
        systems->lamps |= LAMP_WITCHSPACE;
}

static void run_ship(Bubble *bubble, Object *ship)
{
    Pilot *pilot = ship->pilot;
    uint16_t pressed = ship->mover.input.pressed;
    if ((pressed & PRESS_ESCAPE_POD) && launch_pod(bubble, ship))
        return;
    docking_computer_operate(bubble, ship);
    if (pilot->systems.navigation.jump_ticks > 0)
        pilot->systems.navigation.jump_ticks--;
    if (pressed & PRESS_JUMP)
        jump_in_system(pilot);
    keep_within_reach(bubble, ship);
    light_lamps(bubble, ship);

    if (bubble->place.kind == PLACE_SYSTEM) {
        if (tick_on_beat(bubble->tick, SCOOP_PERIOD_BEATS, 0))
            scoop_fuel(bubble, ship);
        docking_run(bubble, ship);
    }
    if (ship->life == LIFE_ALIVE)
        countdown_run(bubble, ship);
}

void ship_navigation_run(Bubble *bubble)
{
    if (bubble->place.kind == PLACE_ARENA)
        return;
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->pilot && ship->life == LIFE_ALIVE)
            run_ship(bubble, ship);
}
