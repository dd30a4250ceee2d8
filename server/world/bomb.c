#include "server/world/bomb.h"

#include "server/world/damage.h"
#include "server/world/law.h"

static bool survives(const Object *object)
{
    return object->pilot || object->marker != MARKER_NONE ||
           object_spec(object->type)->armour != ARMOUR_NONE ||
           (!object_is_loose(object->type) && object->type != TYPE_MISSILE);
}

void bomb_operate(Bubble *bubble, const Object *ship)
{
    Pilot *pilot = ship->pilot;
    if (!(ship->mover.input.pressed & PRESS_ENERGY_BOMB))
        return;
    if (!commander_unfit(&pilot->commander, FITTING_ENERGY_BOMB)) {
        bubble_notify(bubble, ship, NOTICE_NO_BOMB);
        return;
    }
    pilot->systems.protected_ticks = 0;
    FOR_EACH_OBJECT (other, bubble) {
        if (!object_near(ship, other, SCANNER_RANGE))
            continue;
        bubble_notify(bubble, other, NOTICE_ENERGY_BOMB);
        if (!survives(other)) {
            law_witness_attack(bubble, ship, other, 0);
            damage_destroy(other, blow_from(ship, CAUSE_ENERGY_BOMB, 0));
        }
    }
}
