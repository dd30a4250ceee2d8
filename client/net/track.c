#include "client/net/track.h"

static const double error_kept_per_tick = 0.6; /* a twentieth is left after 100 ms */
static const double settled_position = 0.01, settled_axis = 1e-5;
/* Further off than this it is no error but a jump, or another ship. */
static const double leap_distance = 2000, leap_cosine = 0.5;

void track_place(Track *track, const Mover *mover)
{
    *track = (Track){.mover = *mover, .shown = mover->pose, .before = mover->pose};
}

double track_correct(Track *track, const Mover *mover)
{
    const Pose *truth = &mover->pose;
    double miss = vec_distance(track->mover.pose.position, truth->position);
    if (miss > leap_distance || vec_dot(track->shown.nose, truth->nose) < leap_cosine ||
        vec_dot(track->shown.roof, truth->roof) < leap_cosine) {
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
    track->position_error = vec_scale(track->position_error, error_kept_per_tick);
    track->nose_error = vec_scale(track->nose_error, error_kept_per_tick);
    track->roof_error = vec_scale(track->roof_error, error_kept_per_tick);
    const Vec3 none = {0};
    track->settling = !vec_within(track->position_error, none, settled_position) ||
                      !vec_within(track->nose_error, none, settled_axis) ||
                      !vec_within(track->roof_error, none, settled_axis);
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
