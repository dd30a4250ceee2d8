#include "client/state/death_scene.h"

#include "common/base/util.h"

/* The NES game's figures, except that the camera starts further back: its pieces, at 80 units,
 * would fill a modern window. */
enum {
    CAMERA_SPEED = 8,
    CAMERA_ROLL_MAX = 7,
    CAMERA_SETBACK = 360,
    SCATTER_MAX = 63,
    SCATTER_MIX = 42,
    NEAREST = 80,
    ROLL_BEATS_MAX = 15,
    PITCH_BEATS_MAX = 7,
    DRIFT_SPEED_MAX = 3,
    FUSE_BEATS_MAX = 30,
    SCENE_TICKS_MAX = 60 * TICKS_PER_SECOND, /* by when nothing can be seen but the dust */
};

static int either_sign(Rng *rng, int size)
{
    return rng_chance(rng, 128) ? size : -size;
}

static WreckagePiece scatter_piece(Rng *rng)
{
    WreckagePiece piece = {.type = rng_chance(rng, 128) ? TYPE_CANISTER : TYPE_ALLOY_PLATE,
                           .mover.helm = HELM_UNPILOTED};
    int across = rng_between(rng, 0, SCATTER_MAX), up = across ^ SCATTER_MIX;
    Vec3 place = {.z = up | NEAREST};
    place.x = either_sign(rng, across);
    place.y = either_sign(rng, up);
    piece.mover.pose = pose_facing(place, place, rng_direction(rng));
    piece.mover.motion.speed = (int16_t)(rng_between(rng, 1, DRIFT_SPEED_MAX) * LISTED_SPEED_STEPS);
    piece.mover.motion.roll = (int16_t)rng_between(rng, -ROLL_BEATS_MAX, ROLL_BEATS_MAX);
    piece.mover.motion.pitch = (int16_t)rng_between(rng, -PITCH_BEATS_MAX, PITCH_BEATS_MAX);
    piece.explodes = rng_chance(rng, 128);
    piece.fuse_tick = (Tick)rng_between(rng, 1, FUSE_BEATS_MAX) * TICKS_PER_BEAT;
    return piece;
}

void death_scene_begin(DeathScene *scene, ObjectType ship, Rng rng)
{
    *scene = (DeathScene){.camera = {.pose = POSE_ORIGIN, .helm = HELM_CLASSIC}};
    Mover *camera = &scene->camera;
    camera->pose.position.z = -CAMERA_SETBACK;
    camera->motion.speed = CAMERA_SPEED * SPEED_STEPS;
    int roll = rng_between(&rng, -CAMERA_ROLL_MAX, CAMERA_ROLL_MAX);
    camera->input = (Input){.held = HELD_STICK | HELD_SLOWER,
                            .roll_axis = (int8_t)(roll * AXIS_MAX / HANDLING_CLASSIC.max_roll)};
    for (int i = 0; i < WRECKAGE_PIECES; i++)
        scene->pieces[i] = scatter_piece(&rng);
    WreckagePiece *wreck = &scene->pieces[WRECKAGE_PIECES];
    *wreck = (WreckagePiece){ship, {.pose = POSE_ORIGIN, .helm = HELM_UNPILOTED}, true, 0};
    wreck->mover.pose.position.z = CAMERA_SETBACK;
}

ViewState death_scene_view(DeathScene *scene, double age_s)
{
    for (; scene->tick < fmin(age_s * TICKS_PER_SECOND, SCENE_TICKS_MAX); scene->tick++) {
        mover_step(&scene->camera, scene->tick);
        for (int i = 0; i < COUNT_OF(scene->pieces); i++)
            mover_step(&scene->pieces[i].mover, scene->tick);
    }
    ViewState view = {.time_s = age_s,
                      .viewer = scene->camera.pose,
                      .contacts = scene->contacts,
                      .blasts = scene->blasts};
    for (int i = 0; i < COUNT_OF(scene->pieces); i++) {
        const WreckagePiece *piece = &scene->pieces[i];
        Pose seen = frame_pose_in(&view.viewer, &piece->mover.pose);
        double burning_s = age_s - (double)piece->fuse_tick / TICKS_PER_SECOND;
        if (!piece->explodes || burning_s < 0)
            scene->contacts[view.contact_count++] =
                (Contact){.slot = (Slot)i, .type = piece->type, .pose = seen, .name = ""};
        else if (burning_s < BLAST_SECONDS)
            scene->blasts[view.blast_count++] = (Blast){piece->type, seen, burning_s, (uint32_t)i};
    }
    return view;
}
