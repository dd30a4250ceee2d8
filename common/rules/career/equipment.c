#include "common/rules/career/equipment.h"

#include <assert.h>

#define WEAPON(id, kind, ...) [EQUIPMENT_##id] = {.laser = (kind), __VA_ARGS__},
#define DEVICE(id, bit, word, ...) \
    [EQUIPMENT_##id] = {.fitting = FITTING_##id, .setting = (word), __VA_ARGS__},
#define REWARD(id, bit, ...) \
    [EQUIPMENT_##id] = {.fitting = FITTING_##id, .reward = true, __VA_ARGS__},

static const EquipmentSpec SPECS[EQUIPMENT_COUNT] = {EQUIPMENT_TABLE(WEAPON, DEVICE, REWARD)};

const EquipmentSpec *equipment_spec(Equipment item)
{
    assert(item < EQUIPMENT_COUNT);
    return &SPECS[item];
}

uint16_t equipment_replaced_by(uint16_t fittings)
{
    uint16_t replaced = 0;
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (fittings & SPECS[item].fitting)
            replaced |= SPECS[item].replaces;
    return replaced;
}

void equipment_fit(Commander *commander, uint16_t fittings)
{
    fittings |= commander->fittings;
    commander->fittings = fittings & (uint16_t)~equipment_replaced_by(fittings);
}

Equipment equipment_for_laser(LaserKind laser)
{
    assert(laser != LASER_NONE && laser < LASER_COUNT);
    Equipment item = 0;
    while (equipment_spec(item)->laser != laser)
        item++;
    return item;
}

int equipment_price(Equipment item, HullId hull)
{
    return 10 * equipment_spec(item)->price_cr[hull_spec(hull)->price_category];
}

int equipment_resale(Equipment item, HullId hull)
{
    return equipment_price(item, hull) / 2;
}

int equipment_aboard(const Commander *commander, Equipment item)
{
    const EquipmentSpec *spec = equipment_spec(item);
    if (item == EQUIPMENT_MISSILE)
        return commander->missiles;
    if (spec->fitting)
        return commander_has(commander, spec->fitting);
    int lasers = 0;
    for (int mount = 0; mount < VIEW_COUNT; mount++)
        lasers += commander->lasers[mount] == spec->laser;
    return lasers;
}

bool equipment_sold_at(Equipment item, const StarSystem *system, const DealRules *rules)
{
    const EquipmentSpec *spec = equipment_spec(item);
    return !spec->reward && system->tech_level >= spec->tech_level &&
           (item != EQUIPMENT_IFF || rules->iff_sold);
}
