/* Poses and frames.
 *
 * A pose is a position and three unit vectors, given in some parent frame. Every pose is also a
 * frame of its own, and one transform moves things into it. That transform serves snapshots,
 * sights, docking, tactics, the scanner and the cameras. */
#pragma once

#include "common/base/vec.h"

typedef struct {
    Vec3 position;
    Vec3 side, roof, nose; /* the pose's own x, y and z axes */
} Pose;

#define POSE_ORIGIN ((Pose){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

typedef enum { VIEW_FRONT, VIEW_REAR, VIEW_LEFT, VIEW_RIGHT, VIEW_COUNT } View;

/* From the parent frame into `frame`. */
static inline Vec3 frame_direction_in(const Pose *frame, Vec3 v)
{
    return (Vec3){vec_dot(frame->side, v), vec_dot(frame->roof, v), vec_dot(frame->nose, v)};
}

static inline Vec3 frame_point_in(const Pose *frame, Vec3 point)
{
    return frame_direction_in(frame, vec_sub(point, frame->position));
}

Pose frame_pose_in(const Pose *frame, const Pose *pose);

/* From `frame` out to its parent. */
static inline Vec3 frame_direction_out(const Pose *frame, Vec3 v)
{
    return vec_along(vec_along(vec_scale(frame->side, v.x), frame->roof, v.y), frame->nose, v.z);
}

static inline Vec3 frame_point_out(const Pose *frame, Vec3 point)
{
    return vec_add(frame->position, frame_direction_out(frame, point));
}

Pose frame_pose_out(const Pose *frame, const Pose *pose);

/* The frame of one of a ship's four windows, given in the ship's own frame. */
Pose frame_of_view(View view);

/* The same window, given in the frame that `ship` is in. */
Pose frame_window(const Pose *ship, View view);

/* A pose whose nose points along `nose` and whose roof is as near to `up` as that allows. */
Pose pose_facing(Vec3 position, Vec3 nose, Vec3 up);

/* Rolls (positive is clockwise, right wing down), then pitches (positive dives). In radians,
 * and for small angles only: pose_facing makes large turns. */
void pose_turn(Pose *pose, double roll, double pitch);

/* Makes the axes perpendicular and of unit length again, after rounding errors have built up. */
void pose_orthonormalise(Pose *pose);

/* A pose between two whose axes differ by well under a half turn. */
Pose pose_mix(const Pose *a, const Pose *b, double share_of_b);
