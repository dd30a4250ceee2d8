#include "client/net/track.h"

static const double ERROR_KEPT_PER_TICK = 0.6; /* a twentieth is left after 100 ms */
static const double SETTLED_POSITION = 0.01, SETTLED_AXIS = 1e-5;
/* A bigger difference than this means a jump or another ship, so it is not smoothed. */
static const double LEAP_DISTANCE = 2000, LEAP_COSINE = 0.5;

void track_place(Track *track, const Mover *mover)
{
    *track = (Track){.mover = *mover, .shown = mover->pose, .before = mover->pose};
}

double track_correct(Track *track, const Mover *mover)
{
    const Pose *truth = &mover->pose;
    double miss = vec_distance(track->mover.pose.position, truth->position);
    if (miss > LEAP_DISTANCE || vec_dot(track->shown.nose, truth->nose) < LEAP_COSINE ||
        vec_dot(track->shown.roof, truth->roof) < LEAP_COSINE) {
        track_place(track, mover);
        return miss;
    }
    track->mover = *mover;
    track->settling = true;
    track->position_error = vec_sub(track->shown.position, truth->position);
    track->nose_error = vec_sub(track->shown.nose, truth->nose);
    track->roof_error = vec_sub(track->shown.roof, truth->roof);
    return miss;
}

static void fade_error(Track *track)
{
    track->position_error = vec_scale(track->position_error, ERROR_KEPT_PER_TICK);
    track->nose_error = vec_scale(track->nose_error, ERROR_KEPT_PER_TICK);
    track->roof_error = vec_scale(track->roof_error, ERROR_KEPT_PER_TICK);
    const Vec3 none = {0};
    track->settling = !vec_within(track->position_error, none, SETTLED_POSITION) ||
                      !vec_within(track->nose_error, none, SETTLED_AXIS) ||
                      !vec_within(track->roof_error, none, SETTLED_AXIS);
}

void track_step(Track *track, Tick tick)
{
    track->before = track->shown;
    mover_step(&track->mover, tick);
    const Pose *pose = &track->mover.pose;
    if (!track->settling) {
        track->shown = *pose;
        return;
    }
    fade_error(track);
    track->shown =
        pose_facing(vec_add(pose->position, track->position_error),
                    vec_add(pose->nose, track->nose_error), vec_add(pose->roof, track->roof_error));
}

Pose track_between(const Track *track, double share)
{
    return pose_mix(&track->before, &track->shown, share);
}
