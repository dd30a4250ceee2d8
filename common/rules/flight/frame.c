#include "common/rules/flight/frame.h"

Pose frame_pose_in(const Pose *frame, const Pose *pose)
{
    return (Pose){frame_point_in(frame, pose->position), frame_direction_in(frame, pose->side),
                  frame_direction_in(frame, pose->roof), frame_direction_in(frame, pose->nose)};
}

Pose frame_pose_out(const Pose *frame, const Pose *pose)
{
    return (Pose){frame_point_out(frame, pose->position), frame_direction_out(frame, pose->side),
                  frame_direction_out(frame, pose->roof), frame_direction_out(frame, pose->nose)};
}

Pose frame_of_view(View view)
{
    static const Pose windows[VIEW_COUNT] = {
        [VIEW_FRONT] = {.side = {1, 0, 0}, .roof = {0, 1, 0}, .nose = {0, 0, 1}},
        [VIEW_REAR] = {.side = {-1, 0, 0}, .roof = {0, 1, 0}, .nose = {0, 0, -1}},
        [VIEW_LEFT] = {.side = {0, 0, 1}, .roof = {0, 1, 0}, .nose = {-1, 0, 0}},
        [VIEW_RIGHT] = {.side = {0, 0, -1}, .roof = {0, 1, 0}, .nose = {1, 0, 0}},
    };
    return windows[view];
}

Pose frame_window(const Pose *ship, View view)
{
    Pose window = frame_of_view(view);
    return frame_pose_out(ship, &window);
}

Pose pose_facing(Vec3 position, Vec3 nose, Vec3 up)
{
    const double parallel = 1e-6;
    Pose pose = {.position = position, .nose = vec_normalize(nose)};
    Vec3 side = vec_cross(up, pose.nose);
    if (vec_length(side) < parallel)
        side = vec_cross(fabs(pose.nose.x) < 0.5 ? (Vec3){1, 0, 0} : (Vec3){0, 1, 0}, pose.nose);
    pose.side = vec_normalize(side);
    pose.roof = vec_cross(pose.nose, pose.side);
    return pose;
}

/* Rotates two perpendicular axes in their own plane, `from` towards `to`. The C library's sine
 * differs between processors, so this uses the tangent half-angle form instead. The result is
 * always a true rotation, and its angle is within a millionth of a radian for turns up to a quarter
 * of a radian. */
static void rotate_pair(Vec3 *from, Vec3 *to, double angle)
{
    double half = angle / 2;
    double tangent = half * (1 + half * half * (1.0 / 3 + half * half * (2.0 / 15)));
    double scale = 1 / (1 + tangent * tangent);
    double cosine = (1 - tangent * tangent) * scale;
    double sine = 2 * tangent * scale;
    Vec3 turned = vec_along(vec_scale(*from, cosine), *to, sine);
    *to = vec_along(vec_scale(*to, cosine), *from, -sine);
    *from = turned;
}

void pose_turn(Pose *pose, double roll, double pitch)
{
    if (roll != 0)
        rotate_pair(&pose->roof, &pose->side, roll);
    if (pitch != 0)
        rotate_pair(&pose->roof, &pose->nose, pitch);
}

void pose_orthonormalise(Pose *pose)
{
    *pose = pose_facing(pose->position, pose->nose, pose->roof);
}

Pose pose_mix(const Pose *a, const Pose *b, double share_of_b)
{
    return pose_facing(vec_lerp(a->position, b->position, share_of_b),
                       vec_lerp(a->nose, b->nose, share_of_b),
                       vec_lerp(a->roof, b->roof, share_of_b));
}
