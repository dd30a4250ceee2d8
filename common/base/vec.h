/* Vectors in Elite's left-handed axes: x right, y up, z ahead. A Cobra Mk III is 256 units wide. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec_add(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 v, double factor)
{
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* The point `distance` times `direction` away from `from`. */
static inline Vec3 vec_along(Vec3 from, Vec3 direction, double distance)
{
    return vec_add(from, vec_scale(direction, distance));
}

static inline Vec3 vec_lerp(Vec3 a, Vec3 b, double share_of_b)
{
    return vec_along(a, vec_sub(b, a), share_of_b);
}

static inline double vec_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b)
{
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(Vec3 v)
{
    return sqrt(vec_dot(v, v));
}

static inline double vec_distance(Vec3 a, Vec3 b)
{
    return vec_length(vec_sub(a, b));
}

static inline bool vec_within(Vec3 a, Vec3 b, double distance)
{
    Vec3 gap = vec_sub(a, b);
    return vec_dot(gap, gap) < distance * distance;
}

/* A vector with no length has no direction; it is given "ahead". */
static inline Vec3 vec_normalize(Vec3 v)
{
    double length = vec_length(v);
    return length > 0 ? vec_scale(v, 1 / length) : (Vec3){0, 0, 1};
}

/* A box has axes, so this only makes sense in the frame of the ship that the test concerns. */
static inline bool vec_in_box(Vec3 v, double half_width)
{
    return fabs(v.x) < half_width && fabs(v.y) < half_width && fabs(v.z) < half_width;
}
