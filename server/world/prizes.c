#include "server/world/prizes.h"

#include "common/base/util.h"
#include "common/rules/career/hold.h"
#include "server/world/debris.h"
#include "server/world/spawn.h"
#include "server/world/steering.h"

enum { GATHERING_RANGE = 420, SCATTER = 130, REMINDER_TICKS = 5 * TICKS_PER_SECOND };

void prizes_load(Object *object, Good good, int worth_tenths)
{
    int price = market_price(good, ECONOMY_MAINLY_INDUSTRIAL, 0);
    object->cargo = good;
    object->cargo_units = (uint8_t)max_int(1, (worth_tenths + price / 2) / price);
}

void prizes_drop(Bubble *bubble, Object *from, ObjectType type, int count)
{
    for (int i = 0; i < count; i++) {
        Pose pose = from->mover.pose;
        Vec3 offset = frame_direction_out(&pose, rng_direction(&bubble->rng));
        pose.position = vec_along(pose.position, offset, SCATTER);
        debris_make_room(bubble, NO_PILOT);
        Object *prize = spawn_object(bubble, type, &pose);
        if (!prize)
            break;
        prize->cargo = from->cargo;
        prize->cargo_units = from->cargo_units;
        prize->mover.motion.roll = steering_either_way(&bubble->rng, TURN_FOREVER);
    }
    from->cargo_units = 0;
}

/* Returns the units taken. What there is no room for stays in the prize. */
static int take(Bubble *bubble, const Object *ship, Object *prize)
{
    Commander *commander = &ship->pilot->commander;
    int units = min_int(prize->cargo_units, hold_room_for(commander, prize->cargo));
    commander->cargo[prize->cargo] += (uint8_t)units;
    prize->cargo_units -= (uint8_t)units;
    if (prize->cargo_units == 0)
        bubble_remove(bubble, prize);
    else
        bubble_notify_throttled(bubble, ship, NOTICE_HOLD_FULL);
    return units;
}

void prizes_gather(Bubble *bubble, const Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    int gathered[GOOD_COUNT] = {0};
    FOR_EACH_OBJECT (prize, bubble) {
        if (!object_is_prize(prize) || !object_near(ship, prize, GATHERING_RANGE))
            continue;
        if (commander_has(&ship->pilot->commander, FITTING_SCOOPS)) {
            gathered[prize->cargo] += take(bubble, ship, prize);
        } else if (systems->notice_cooldown_ticks == 0) {
            systems->notice_cooldown_ticks = REMINDER_TICKS;
            bubble_report(bubble, ship, (WorkNews){.kind = WORK_NEWS_NO_SCOOPS});
        }
    }
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (gathered[good] > 0)
            bubble_report(bubble, ship,
                          (WorkNews){WORK_NEWS_GATHERED, (uint8_t)good, gathered[good]});
}
