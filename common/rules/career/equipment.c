#include "common/rules/career/equipment.h"

#include <assert.h>

enum { TRADE_IN_PERCENT = 60 };

/* name, purpose, tech level, weight, fitting, laser, price in each category of hull */
/* clang-format off */
static const EquipmentSpec SPECS[EQUIPMENT_COUNT] = {
    [EQUIPMENT_MISSILE] = {"Missile", "Follows its target until one of them is gone.",
        1, 0, 0, LASER_NONE, {25, 25, 25, 25, 25}},
    [EQUIPMENT_LARGE_BAY] = {"Large Cargo Bay", "More room for cargo and equipment.",
        1, 0, FITTING_LARGE_BAY, LASER_NONE, {600, 500, 2000, 6000, 400}},
    [EQUIPMENT_ECM] = {"E.C.M. System", "Destroys every missile in scanner range, yours too.",
        2, 1, FITTING_ECM, LASER_NONE, {600, 400, 500, 800, 300}},
    [EQUIPMENT_PULSE_LASER] = {"Pulse Laser", "Three shots a second. Better than harsh words.",
        3, 1, 0, LASER_PULSE, {400, 400, 400, 400, 400}},
    [EQUIPMENT_BEAM_LASER] = {"Beam Laser", "Fires without a pause, until it overheats.",
        4, 1, 0, LASER_BEAM, {1000, 1000, 1000, 1000, 1000}},
    [EQUIPMENT_SCOOPS] = {"Fuel Scoops", "Skim a sun for fuel, or pick up loose cargo.",
        5, 1, FITTING_SCOOPS, LASER_NONE, {525, 375, 700, 650, 450}},
    [EQUIPMENT_ESCAPE_POD] = {"Escape Pod", "Saves you and clears your name, but not the cargo. One use.",
        6, 1, FITTING_ESCAPE_POD, LASER_NONE, {300, 200, 600, 450, 250}},
    [EQUIPMENT_ENERGY_BOMB] = {"Energy Bomb", "Wrecks most ships in scanner range, but spares pilots. One use.",
        7, 1, FITTING_ENERGY_BOMB, LASER_NONE, {900, 900, 900, 900, 900}},
    [EQUIPMENT_IFF] = {"I.F.F. Unit", "Reads a target's registration and marks hostiles on the scanner.",
        7, 1, FITTING_IFF, LASER_NONE, {2500, 1250, 2500, 1875, 938}},
    [EQUIPMENT_EXTRA_ENERGY] = {"Extra Energy Unit", "Recharges the energy banks faster.",
        8, 1, FITTING_EXTRA_ENERGY, LASER_NONE, {1500, 900, 2500, 1900, 700}},
    [EQUIPMENT_DOCKING_COMPUTER] = {"Docking Computer", "Flies you into the slot, with music.",
        9, 1, FITTING_DOCKING_COMPUTER, LASER_NONE, {1500, 800, 1000, 2000, 700}},
    [EQUIPMENT_GALACTIC_DRIVE] = {"Galactic Hyperdrive", "Takes you to the next galaxy. One use.",
        10, 1, FITTING_GALACTIC_DRIVE, LASER_NONE, {5000, 3000, 4000, 6000, 3000}},
    [EQUIPMENT_MILITARY_LASER] = {"Military Laser", "A beam that hits half as hard again.",
        10, 1, 0, LASER_MILITARY, {6000, 6000, 6000, 6000, 6000}},
    [EQUIPMENT_MINING_LASER] = {"Mining Laser", "Slow and heavy. Breaks asteroids into splinters to scoop.",
        10, 1, 0, LASER_MINING, {800, 800, 800, 800, 800}},
    [EQUIPMENT_NAVAL_ENERGY] = {"Naval Energy Unit", "Recharges faster than anything that money can buy.",
        UINT8_MAX, 1, FITTING_NAVAL_ENERGY, LASER_NONE, {0}},
};
/* clang-format on */

const EquipmentSpec *equipment_spec(Equipment item)
{
    assert(item < EQUIPMENT_COUNT);
    return &SPECS[item];
}

Equipment equipment_for_laser(LaserKind laser)
{
    static const Equipment items[LASER_COUNT] = {
        [LASER_PULSE] = EQUIPMENT_PULSE_LASER,
        [LASER_BEAM] = EQUIPMENT_BEAM_LASER,
        [LASER_MILITARY] = EQUIPMENT_MILITARY_LASER,
        [LASER_MINING] = EQUIPMENT_MINING_LASER,
    };
    assert(laser != LASER_NONE && laser < LASER_COUNT);
    return items[laser];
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
    return system->tech_level >= equipment_spec(item)->tech_level &&
           (item != EQUIPMENT_IFF || rules->iff_sold);
}

HullRatings shipyard_ratings(HullId hull)
{
    const double cobra_speed_lm = 0.35;
    const int stick_centre = 128; /* the original compares the raw bytes */
    const Hull *spec = hull_spec(hull), *cobra = hull_spec(HULL_COBRA_MK3);
    /* Rounded here, because printf would round the Gecko's 0.375 by its binary error. */
    double speed_lm =
        round(100 * cobra_speed_lm * spec->handling.top_speed / cobra->handling.top_speed);
    return (HullRatings){
        .speed_lm = speed_lm / 100,
        .agility_percent = 100.0 * (stick_centre + spec->handling.stick_limit) /
                           (stick_centre + cobra->handling.stick_limit),
        .shield_percent = 100.0 * spec->shield_strength / cobra->shield_strength,
    };
}

const char *shipyard_hull_name(HullId hull)
{
    return object_spec(hull_spec(hull)->type)->name;
}

int64_t shipyard_price(HullId hull, const DealRules *rules)
{
    return (int64_t)hull_spec(hull)->price_cr * 10 * rules->hull_price_percent / 100;
}

int64_t shipyard_trade_in(const Commander *commander, const DealRules *rules)
{
    int64_t price = shipyard_price(commander->hull, rules);
    int64_t issued_price = shipyard_price(HULL_ADDER, rules);
    if (commander->hull_issued && price > issued_price)
        price = issued_price;
    return price * TRADE_IN_PERCENT / 100;
}

bool shipyard_sells(HullId hull, const StarSystem *system)
{
    const Hull *spec = hull_spec(hull);
    return system->economy <= spec->max_economy &&
           (!spec->anarchy_only || system->government == GOVERNMENT_ANARCHY);
}

int shipyard_stock(const StarSystem *system, HullId hulls[HULL_COUNT])
{
    int count = 0;
    for (HullId hull = 0; hull < HULL_COUNT; hull++) {
        if (!shipyard_sells(hull, system))
            continue;
        int at = count++;
        for (; at > 0 && hull_spec(hulls[at - 1])->price_cr > hull_spec(hull)->price_cr; at--)
            hulls[at] = hulls[at - 1];
        hulls[at] = hull;
    }
    return count;
}
