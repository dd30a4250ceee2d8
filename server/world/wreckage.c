#include "server/world/wreckage.h"

#include "server/world/damage.h"
#include "server/world/spawn.h"
#include "server/world/steering.h"

/* The NES game's figures. */
enum {
    SCATTER_MAX = 63,
    SCATTER_MIX = 42,
    NEAREST = 80,
    ROLL_BEATS_MAX = 15,
    PITCH_BEATS_MAX = 7,
    DRIFT_SPEED_MAX = 3,
    FUSE_BEATS_MAX = 30,
};

static Pose draw_pose(Rng *rng)
{
    int across = rng_between(rng, 0, SCATTER_MAX), up = across ^ SCATTER_MIX;
    Vec3 place = {.z = up | NEAREST};
    place.x = steering_either_way(rng, across);
    place.y = steering_either_way(rng, up);
    return pose_facing(place, place, rng_direction(rng));
}

/* Half of the pieces explode early, and the rest last as long as the wreck. */
static void scatter_piece(Bubble *bubble, const Object *ship, Rng *rng)
{
    Pose pose = draw_pose(rng);
    pose = frame_pose_out(&ship->mover.pose, &pose);
    ObjectType type = rng_chance(rng, 128) ? TYPE_CANISTER : TYPE_ALLOY_PLATE;
    Object *piece = spawn_object(bubble, type, &pose);
    if (!piece)
        return;
    steering_accelerate(piece, rng_between(rng, 1, DRIFT_SPEED_MAX));
    piece->mover.motion.roll = (int16_t)rng_between(rng, -ROLL_BEATS_MAX, ROLL_BEATS_MAX);
    piece->mover.motion.pitch = (int16_t)rng_between(rng, -PITCH_BEATS_MAX, PITCH_BEATS_MAX);
    piece->owner = ship->pilot->id; /* so that it earns and drops nothing */
    damage_destroy(piece, (Blow){.cause = CAUSE_COLLISION});
    piece->fuse_ticks =
        (int16_t)(rng_chance(rng, 128) ? rng_between(rng, 1, FUSE_BEATS_MAX) * TICKS_PER_BEAT
                                       : WRECK_TICKS);
}

void wreckage_scatter(Bubble *bubble, const Object *ship)
{
    Rng rng = bubble->rng; /* a copy, since scenery should not change what happens next */
    for (int i = 0; i < WRECKAGE_PIECES; i++)
        scatter_piece(bubble, ship, &rng);
}
