#include "server/world/collisions.h"

#include "common/base/util.h"
#include "server/world/damage.h"
#include "server/world/law.h"
#include "server/world/loot.h"
#include "server/world/traffic.h"

enum {
    PILOT_REACH = 128,
    OBJECT_REACH = 80, /* a sphere as big as the original's box of 64 */
    RAMMER_DAMAGE = 250,
    RAMMED_DAMAGE = 80,
    NO_COLLISION_TICKS = 20 * TICKS_PER_BEAT,
};

static int size_of(const Bubble *bubble, const Object *object)
{
    bool classic = object->pilot && bubble->rules.match && !bubble->rules.own_hulls;
    return (int)object_spec(classic ? TYPE_COBRA_MK3 : object->type)->size;
}

/* Each size class by which the other ship is bigger adds a quarter, and each smaller takes one off.
 */
static void ram(Bubble *bubble, Object *ship, const Object *other)
{
    bool faster = ship->mover.motion.speed > other->mover.motion.speed;
    ship->pilot->systems.no_collision_ticks = NO_COLLISION_TICKS;
    bubble_notify(bubble, ship, NOTICE_COLLISION);
    int quarters = 4 + size_of(bubble, other) - size_of(bubble, ship);
    int damage = (faster ? RAMMER_DAMAGE : RAMMED_DAMAGE) * quarters / 4;
    damage_deal(bubble, ship, blow_from(other, CAUSE_COLLISION, damage));
}

static bool can_collide(const Object *ship, const Object *other)
{
    return ship->pilot->systems.no_collision_ticks == 0 &&
           damage_forbidden(other->pilot, ship) == NOTICE_NONE;
}

static void pilots_meet(Bubble *bubble, Object *a, Object *b)
{
    if (!bubble->rules.match || !can_collide(a, b) || !can_collide(b, a))
        return;
    ram(bubble, a, b);
    ram(bubble, b, a);
}

/* A pilot's canister is harmless wherever pilots may not fight. Otherwise it could be laid as a
 * mine. */
static bool passes_through(const Bubble *bubble, const Object *ship, const Object *object)
{
    if (object->owner != NO_PILOT &&
        (object->reserved_for.serial != 0 || law_truce(bubble, ship) != NOTICE_NONE))
        return true;
    return !can_collide(ship, object) || damage_forbidden(ship->pilot, object) != NOTICE_NONE ||
           traffic_gives_way(bubble, object, ship);
}

/* The object is always destroyed. The damage to the pilot's ship depends on their relative
 * sizes. */
static void pilot_meets_object(Bubble *bubble, Object *ship, Object *object)
{
    if (!object_is_loose(object->type) || object->life != LIFE_ALIVE ||
        !object_near(ship, object, OBJECT_REACH) || loot_scoop(bubble, ship, object) ||
        passes_through(bubble, ship, object))
        return;

    int base = 128 + object->energy / 2;
    int bigger_by = size_of(bubble, object) - size_of(bubble, ship);
    const int by_size[] = {base / 4, base / 2, base, min_int(base + 64, GAUGE_MAX)};
    Blow blow = blow_from(object, CAUSE_COLLISION, by_size[clamp_int(bigger_by, -2, 1) + 2]);
    if (bigger_by >= 2)
        damage_destroy(ship, blow);
    else
        damage_deal(bubble, ship, blow);
    bubble_notify(bubble, ship, NOTICE_COLLISION);
    damage_destroy(object, blow_from(ship, CAUSE_COLLISION, 0));
}

static void meet(Bubble *bubble, Object *a, Object *b)
{
    if (a->pilot && b->pilot)
        pilots_meet(bubble, a, b);
    else if (a->pilot)
        pilot_meets_object(bubble, a, b);
    else if (b->pilot)
        pilot_meets_object(bubble, b, a);
}

void collisions_resolve(Bubble *bubble)
{
    for (int i = 0; i < bubble->sweep_count; i++) {
        Vec3 at = bubble->sweep[i].at;
        for (int j = i + 1; j < bubble->sweep_count && bubble->sweep[j].at.x < at.x + PILOT_REACH;
             j++) {
            if (!vec_within(at, bubble->sweep[j].at, PILOT_REACH))
                continue;
            Object *a = bubble->objects[bubble->sweep[i].slot];
            Object *b = bubble->objects[bubble->sweep[j].slot];
            if (object_present(a) && object_present(b))
                meet(bubble, a, b);
        }
    }
}
