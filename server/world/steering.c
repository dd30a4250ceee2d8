#include "server/world/steering.h"

#include <stdlib.h>

#include "common/util.h"

enum { BURST_BEATS = 3, LONG_ROLL_BEATS = 16 };

/* Cosines and sines, in the original's 36ths. */
static const double close_enough = 2.0 / 36, speed_up_within = 22.0 / 36, brake_beyond = 18.0 / 36;

void steering_accelerate(Object *object, int listed)
{
    Motion *motion = &object->mover.motion;
    int greatest = object_spec(object->type)->max_speed * LISTED_SPEED_STEPS;
    motion->speed = (int16_t)clamp_int(motion->speed + listed * LISTED_SPEED_STEPS, 0, greatest);
}

static int16_t burst(double error)
{
    return fabs(error) < close_enough ? 0 : error > 0 ? BURST_BEATS : -BURST_BEATS;
}

void steering_towards(const Bubble *bubble, Object *object, Vec3 direction)
{
    Motion *motion = &object->mover.motion;
    Vec3 aim = frame_direction_in(&object->mover.pose, vec_unit(direction));

    /* Dead astern, no way round is shorter than another: climb. */
    bool astern = aim.z < 0 && fabs(aim.y) < close_enough;
    motion->pitch = burst(astern ? -1 : -aim.y);
    /* Roll whichever of roof and floor is nearer on to the target. */
    if (abs(motion->roll) < LONG_ROLL_BEATS)
        motion->roll = burst(motion->pitch > 0 ? -aim.x : aim.x);

    if (aim.z >= speed_up_within)
        steering_accelerate(object, 3);
    else if (fabs(aim.z) >= brake_beyond)
        steering_accelerate(object, object->type == TYPE_MISSILE ? -2 : -1);
    object->changed = bubble->tick;
}
