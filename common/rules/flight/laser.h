/* Lasers: their figures, their heat and their sights. Clients predict all three. */
#pragma once

#include "common/rules/flight/frame.h"
#include "common/rules/flight/tick.h"

typedef enum {
    LASER_NONE,
    LASER_PULSE,
    LASER_BEAM,
    LASER_MILITARY,
    LASER_MINING,
    LASER_COUNT,
} LaserKind;

typedef struct {
    const char *name;
    uint8_t power;
    uint8_t beats_between_shots;
} LaserSpec;

const LaserSpec *laser_spec(LaserKind kind);

enum {
    HEAT_STEPS = TICKS_PER_BEAT, /* steps of Gun.heat in one degree of the 0-255 gauge */
    LASER_RANGE = 65536,
};

/* The heat and the wait between shots, which all of a ship's lasers share. */
typedef struct {
    int16_t heat;
    int16_t wait_ticks;
} Gun;

/* Advances a gun by one tick, and says whether it fired. */
bool gun_step(Gun *gun, LaserKind mounted, bool trigger);

/* Fires between two steps, unless it is too hot or not ready. */
bool gun_fire(Gun *gun, LaserKind mounted);

/* Whether a target is in the crosshairs. The test is a cylinder, so it is as wide at any range.
 * `target` is in the view's frame. */
static inline bool laser_in_sights(Vec3 target, double radius)
{
    return target.z >= 0 && target.z < LASER_RANGE &&
           target.x * target.x + target.y * target.y <= radius * radius;
}
