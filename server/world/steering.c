#include "server/world/steering.h"

#include <stdlib.h>

#include "common/base/util.h"

enum { LONG_ROLL_BEATS = 16, BEATS_PER_RADIAN = 16 };

/* Cosines and sines, in the original's 36ths. */
static const double CLOSE_ENOUGH = 2.0 / 36, SPEED_UP_WITHIN = 22.0 / 36, BRAKE_BEYOND = 18.0 / 36;

void steering_accelerate(Object *object, int listed)
{
    Motion *motion = &object->mover.motion;
    int greatest = object_spec(object->type)->max_speed * LISTED_SPEED_STEPS;
    motion->speed = (int16_t)clamp_int(motion->speed + listed * LISTED_SPEED_STEPS, 0, greatest);
}

/* The turn counter that rotates by `angle` radians, limited to `most` beats. `error` gives its
 * direction. */
static int16_t burst(double error, double angle, int most)
{
    if (fabs(error) < CLOSE_ENOUGH)
        return 0;
    int beats = clamp_int((int)lround(angle * BEATS_PER_RADIAN), 1, most);
    return (int16_t)(error > 0 ? beats : -beats);
}

double steering_aim(const Bubble *bubble, Object *object, Vec3 direction, int burst_beats)
{
    Motion *motion = &object->mover.motion;
    Vec3 aim = frame_direction_in(&object->mover.pose, vec_normalize(direction));

    /* With the target dead astern both directions are equal, so always climb. */
    bool astern = aim.z < 0 && fabs(aim.y) < CLOSE_ENOUGH;
    motion->pitch = burst(astern ? -1 : -aim.y, atan2(fabs(aim.y), aim.z), burst_beats);
    /* Roll until the target is straight above or below, whichever is nearer. */
    if (abs(motion->roll) < LONG_ROLL_BEATS)
        motion->roll = burst(motion->pitch > 0 ? -aim.x : aim.x, atan2(fabs(aim.x), fabs(aim.y)),
                             2 * burst_beats);
    object->changed = bubble->tick;
    return aim.z;
}

void steering_towards(const Bubble *bubble, Object *object, Vec3 direction)
{
    double alignment = steering_aim(bubble, object, direction, STEERING_BURST_BEATS);
    if (alignment >= SPEED_UP_WITHIN)
        steering_accelerate(object, 3);
    else if (fabs(alignment) >= BRAKE_BEYOND)
        steering_accelerate(object, object->type == TYPE_MISSILE ? -2 : -1);
}

int16_t steering_either_way(Rng *rng, int beats)
{
    return (int16_t)(rng_chance(rng, 128) ? beats : -beats);
}
