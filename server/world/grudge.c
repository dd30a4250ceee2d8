#include "server/world/grudge.h"

#include <string.h>

#include "common/base/util.h"

/* The index of the grudge against that ship, or the last index if there is none. */
static int place_of(const Object *ship, const Object *against)
{
    int place = 0;
    while (place < GRUDGES_MAX - 1 && !ref_equal(ship->brain.grudges[place].ship, against->self))
        place++;
    return place;
}

bool grudge_held(const Object *ship, const Object *against)
{
    return ref_equal(ship->brain.grudges[place_of(ship, against)].ship, against->self);
}

void grudge_take(Object *ship, const Object *against)
{
    Grudge *grudges = ship->brain.grudges;
    int place = place_of(ship, against);
    Grudge grudge = {against->self, grudge_held(ship, against) && grudges[place].fired};
    memmove(&grudges[1], &grudges[0], place * sizeof *grudges);
    grudges[0] = grudge;
}

void grudge_declare(Object *ship, const Object *against)
{
    grudge_take(ship, against);
    ship->brain.grudges[0].fired = true;
}

void grudge_declare_on_wing(const Bubble *bubble, Object *ship, const Object *against)
{
    const Object *members[2 * GRUDGES_MAX] = {against};
    int count = 1;
    FOR_EACH_OBJECT (other, bubble)
        if (count < COUNT_OF(members) && other != against && other->pilot &&
            pilots_allied(other->pilot, against->pilot) &&
            object_near(other, against, SCANNER_RANGE))
            members[count++] = other;
    for (int i = 0; i < count; i++)
        grudge_declare(ship, members[(ship->self.serial + i) % count]);
}

void grudge_inherit(Object *ship, const Object *parent)
{
    for (int i = 0; i < GRUDGES_MAX; i++)
        ship->brain.grudges[i] = (Grudge){.ship = parent->brain.grudges[i].ship};
}

void grudge_drop_all(Object *ship)
{
    memset(ship->brain.grudges, 0, sizeof ship->brain.grudges);
    ship->brain.roles &= (uint8_t)~ROLE_HOSTILE;
    ship->target = (ObjectRef){0};
}
