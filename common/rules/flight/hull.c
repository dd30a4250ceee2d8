#include "common/rules/flight/hull.h"

#include <assert.h>

#include "common/base/util.h"

/* type, handling, shield, recharge, mounts, missiles, tank, holds, category, stocked, price */
static const Hull HULLS[HULL_COUNT] = {
    [HULL_COBRA_MK3] =
        {TYPE_COBRA_MK3, {42, 111, 27, 7}, 7, 1, 4, 4, 70, 25, 35, 0, 3, false, 100000},
    [HULL_ADDER] = {TYPE_ADDER, {36, 95, 23, 6}, 4, 1, 2, 1, 60, 8, 12, 1, 7, false, 27000},
    [HULL_GECKO] = {TYPE_GECKO, {45, 111, 27, 7}, 5, 1, 4, 2, 70, 9, 11, 1, 6, false, 32500},
    [HULL_MORAY] = {TYPE_MORAY, {38, 111, 27, 7}, 6, 1, 4, 2, 80, 11, 15, 4, 6, false, 36000},
    [HULL_COBRA_MK1] =
        {TYPE_COBRA_MK1, {39, 79, 19, 5}, 5, 1, 4, 3, 60, 14, 20, 1, 5, false, 39500},
    [HULL_FER_DE_LANCE] =
        {TYPE_FER_DE_LANCE, {45, 95, 23, 6}, 8, 2, 4, 3, 85, 9, 11, 2, 2, false, 143500},
    [HULL_PYTHON] = {TYPE_PYTHON, {30, 47, 11, 3}, 11, 1, 4, 4, 80, 106, 125, 3, 1, false, 205000},
    [HULL_BOA] = {TYPE_BOA, {36, 63, 15, 4}, 10, 1, 2, 6, 90, 132, 155, 3, 1, false, 240000},
    [HULL_ANACONDA] =
        {TYPE_ANACONDA, {21, 47, 11, 3}, 13, 1, 4, 16, 100, 215, 253, 3, 0, false, 400000},
    [HULL_ASP] = {TYPE_ASP, {60, 95, 23, 6}, 10, 1, 1, 1, 125, 6, 9, 2, 0, false, 895000},
    [HULL_SIDEWINDER] =
        {TYPE_SIDEWINDER, {56, 117, 28, 7}, 2, 1, 1, 1, 50, 4, 5, 4, 6, true, 20500},
    [HULL_KRAIT] = {TYPE_KRAIT, {45, 95, 23, 6}, 3, 1, 1, 0, 60, 10, 12, 4, 5, true, 30500},
    [HULL_MAMBA] = {TYPE_MAMBA, {48, 113, 27, 7}, 4, 1, 1, 2, 60, 10, 12, 4, 2, true, 37500},
};

const Hull *hull_spec(HullId id)
{
    assert(id < HULL_COUNT);
    return &HULLS[id];
}

int hull_damage_taken(int shield_strength, int damage)
{
    const int shield_and_energy = 510;
    int scaled = (SHIELD_STRENGTH_STANDARD * damage + shield_strength / 2) / shield_strength;
    return min_int(scaled, shield_and_energy);
}
