#include "server/world/identify.h"

#include "server/world/hail.h"
#include "server/world/lasers.h"

void identify_read(Bubble *bubble, const Object *ship, const Object *target)
{
    Pilot *pilot = ship->pilot;
    bool asked = pilot->systems.identifying;
    pilot->systems.identifying = false;
    if (bubble->rules.match || !commander_has(&pilot->commander, FITTING_IFF))
        return;
    ObjectKind kind = object_kind(target->type);
    if (kind == KIND_SHIP || kind == KIND_STATION) {
        IffReading reading = {target->type, hail_registration(bubble, target, pilot)};
        bubble_add_event(bubble, ship, (Event){.kind = EVENT_IDENTIFIED, .reading = reading});
    } else if (asked) {
        bubble_notify(bubble, ship, NOTICE_NO_REGISTRATION);
    }
}

static void start_query(Bubble *bubble, const Object *ship)
{
    Pilot *pilot = ship->pilot;
    if (!commander_has(&pilot->commander, FITTING_IFF)) {
        bubble_notify(bubble, ship, NOTICE_NO_IFF);
    } else if (pilot->commander.missiles > 0) {
        pilot->systems.missile_state = MISSILE_SEEKING;
        pilot->systems.identifying = true;
    } else {
        bubble_notify(bubble, ship, NOTICE_IFF_SEARCHING);
        pilot->systems.identifying = true;
    }
}

void identify_operate(Bubble *bubble, Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    if (ship->mover.input.pressed & PRESS_UNARM_MISSILE)
        systems->identifying = false;
    /* An I.F.F. query also finds ships that a missile would not lock on to, such as a novice's. */
    bool looking = systems->identifying && bubble_search_due(bubble, ship);
    const Object *found = looking ? lasers_nearest(bubble, ship, false) : NULL;
    if (found)
        identify_read(bubble, ship, found);
    if (ship->mover.input.pressed & PRESS_IDENTIFY)
        start_query(bubble, ship);
}
