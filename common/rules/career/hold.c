#include "common/rules/career/hold.h"

#include "common/base/util.h"
#include "common/rules/career/equipment.h"
#include "common/rules/career/refit.h"

int hold_capacity(const Commander *commander)
{
    const Hull *hull = hull_spec(commander->hull);
    int bay = commander_has(commander, FITTING_LARGE_BAY) ? hull->large_hold_t : hull->hold_t;
    /* Tonnes of one good are counted in a byte. */
    return min_int(bay + refit_bonus(commander, REFIT_RACKS), UINT8_MAX);
}

int hold_cargo_weight(const Commander *commander)
{
    int weight = commander->trumbles / TRUMBLES_PER_TONNE + commander->work.job.tonnes;
    for (Good good = 0; good_takes_space(good); good++)
        weight += commander->cargo[good];
    return weight;
}

int hold_equipment_weight(const Commander *commander)
{
    int weight = 0;
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        weight += equipment_aboard(commander, item) * equipment_spec(item)->weight_t;
    return weight;
}

int hold_free(const Commander *commander)
{
    int load = hold_cargo_weight(commander) + hold_equipment_weight(commander);
    return max_int(0, hold_capacity(commander) - load);
}

int hold_room_for(const Commander *commander, Good good)
{
    return good_takes_space(good) ? hold_free(commander)
                                  : max_int(0, SAFE_UNITS_MAX - commander->cargo[good]);
}

int hold_contraband(const Commander *commander)
{
    int score = 0;
    for (Good good = 0; good < GOOD_COUNT; good++)
        score += commander->cargo[good] * good_contraband(good);
    return min_int(score, UINT8_MAX); /* clamped, or a big load would overflow to 0 */
}
