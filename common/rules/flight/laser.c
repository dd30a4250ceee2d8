#include "common/rules/flight/laser.h"

#include <assert.h>

enum { SHOT_HEAT = 8 * HEAT_STEPS, OVERHEATED = 242 * HEAT_STEPS };

const LaserSpec *laser_spec(LaserKind kind)
{
    static const LaserSpec specs[LASER_COUNT] = {
        [LASER_NONE] = {"None", 0, 0},       [LASER_PULSE] = {"Pulse", 15, 5},
        [LASER_BEAM] = {"Beam", 15, 1},      [LASER_MILITARY] = {"Military", 23, 1},
        [LASER_MINING] = {"Mining", 50, 25},
    };
    assert(kind < LASER_COUNT);
    return &specs[kind];
}

bool gun_step(Gun *gun, LaserKind mounted, bool trigger)
{
    if (gun->heat > 0)
        gun->heat--;
    if (gun->wait_ticks > 0)
        gun->wait_ticks--;
    return trigger && gun_fire(gun, mounted);
}

bool gun_fire(Gun *gun, LaserKind mounted)
{
    if (mounted == LASER_NONE || gun->wait_ticks > 0 || gun->heat >= OVERHEATED)
        return false;
    gun->heat += SHOT_HEAT;
    gun->wait_ticks = (int16_t)(laser_spec(mounted)->beats_between_shots * TICKS_PER_BEAT);
    return true;
}
