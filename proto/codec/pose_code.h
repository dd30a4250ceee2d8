/* Poses in few bits. Like every call on a bit stream, these both write and read. They are inline so
 * that a snapshot's writer is compiled as one piece. */
#pragma once

#include <float.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/flight/frame.h"
#include "proto/codec/bits.h"

enum { ANCHOR_REACH = 1 << 27 }; /* no viewer may be further from the anchor on any axis */
enum { EXPONENT_BITS = 5, ANCHOR_WIDTH_BITS = 5, ANCHOR_PART_BITS = 16 };

static const double ANCHOR_STEPS_PER_UNIT = 8;
static const double QUATERNION_PART_MAX = 0.7071067811865476;

static inline int32_t nearest(double value)
{
    return (int32_t)lrint(value);
}

/* A value from -1 to 1, give or take a rounding error. The steps include 0 and both ends. */
static inline double code_share(Bits *bits, double share, int width)
{
    double steps = (1 << (width - 1)) - 1;
    if (bits_reading(bits))
        return bits_signed(bits, 0, width) / steps;
    bits_signed(bits, nearest(share * steps), width);
    return share;
}

/* A length of 1 or more, as 2^exponent x (1 + mantissa / 2^mantissa_bits). These are the top bits
 * of a float without its bias, so rounding carries from the mantissa into the exponent. */
static inline double code_length(Bits *bits, double length, int mantissa_bits)
{
    const uint32_t bits_of_one = (uint32_t)(FLT_MAX_EXP - 1) << (FLT_MANT_DIG - 1);
    int dropped = FLT_MANT_DIG - 1 - mantissa_bits;
    float value = (float)clamp(length, 1, 0x1p30);
    uint32_t code;
    memcpy(&code, &value, sizeof code);
    code = (code - bits_of_one + (1U << (dropped - 1))) >> dropped;
    code = bits_of_one + (bits_field(bits, code, EXPONENT_BITS + mantissa_bits) << dropped);
    memcpy(&value, &code, sizeof value);
    return value;
}

/* The index of the value with the largest magnitude. It avoids branches, which the processor
 * could not predict here. */
static inline int largest_of(const double *values, int count)
{
    int largest = 0;
    double size = fabs(values[0]);
    for (int i = 1; i < count; i++) {
        largest += (fabs(values[i]) > size) * (i - largest);
        size = fabs(values[i]) > size ? fabs(values[i]) : size;
    }
    return largest;
}

/* A bearing, as the point where it leaves a cube of half-width 1: which face, and where on it. A
 * reader gets that point, and a writer gets back the largest coordinate's size. */
static inline double code_bearing(Bits *bits, Vec3 *vector, int share_bits)
{
    double v[3] = {vector->x, vector->y, vector->z};
    uint32_t axis = bits_below(bits, (uint32_t)largest_of(v, 3), 3);
    bool negative = bits_flag(bits, v[axis] < 0);
    double size = fabs(v[axis]), scale = 1 / (size + DBL_MIN);
    uint32_t first = axis == 0, second = 2 - (axis == 2);
    double across = code_share(bits, v[first] * scale, share_bits);
    double along = code_share(bits, v[second] * scale, share_bits);
    if (bits_reading(bits)) {
        v[axis] = negative ? -1 : 1;
        v[first] = across;
        v[second] = along;
        *vector = (Vec3){v[0], v[1], v[2]};
    }
    return size;
}

/* A position in the viewer's frame. It is sent as the largest coordinate, in a small float, and
 * the other two as fractions of that. The error in pixels is then the same at any range. */
static inline void code_position(Bits *bits, Vec3 *position, int share_bits, int mantissa_bits)
{
    double size = code_length(bits, code_bearing(bits, position, share_bits), mantissa_bits);
    if (bits_reading(bits))
        *position = vec_scale(*position, size);
}

/* A unit vector, coded like a position without its length. */
static inline void code_direction(Bits *bits, Vec3 *direction, int share_bits)
{
    code_bearing(bits, direction, share_bits);
    if (bits_reading(bits))
        *direction = vec_normalize(*direction);
}

/* The quaternion (x, y, z, w) of a pose's axes, with its largest part positive. */
static inline int quaternion_of(const Pose *pose, double q[4])
{
    Vec3 s = pose->side, r = pose->roof, n = pose->nose;
    /* Row i is 4 q[i] times the quaternion. */
    const double products[4][4] = {
        {1 + s.x - r.y - n.z, s.y + r.x, n.x + s.z, r.z - n.y},
        {s.y + r.x, 1 - s.x + r.y - n.z, r.z + n.y, n.x - s.z},
        {n.x + s.z, r.z + n.y, 1 - s.x - r.y + n.z, s.y - r.x},
        {r.z - n.y, n.x - s.z, s.y - r.x, 1 + s.x + r.y + n.z},
    };
    const double squares[4] = {products[0][0], products[1][1], products[2][2], products[3][3]};
    int largest = largest_of(squares, 4);
    double scale = 0.5 / sqrt(squares[largest]);
    for (int i = 0; i < 4; i++)
        q[i] = products[largest][i] * scale;
    return largest;
}

static inline void set_axes(Pose *pose, const double q[4])
{
    double x = q[0], y = q[1], z = q[2], w = q[3];
    double k = 2 / (x * x + y * y + z * z + w * w);
    pose->side = (Vec3){1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)};
    pose->roof = (Vec3){k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)};
    pose->nose = (Vec3){k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)};
}

/* A pose's axes, as the three smallest parts of a quaternion. */
static inline void code_axes(Bits *bits, Pose *pose, int part_bits)
{
    double q[4] = {0};
    int largest = bits_reading(bits) ? 0 : quaternion_of(pose, q);
    largest = (int)bits_below(bits, (uint32_t)largest, 4);
    double rest = 1;
    for (int part = 0; part < 3; part++) {
        int i = part + (part >= largest);
        double share = clamp(q[i] * (1 / QUATERNION_PART_MAX), -1, 1);
        q[i] = code_share(bits, share, part_bits) * QUATERNION_PART_MAX;
        rest -= q[i] * q[i];
    }
    if (bits_reading(bits)) {
        q[largest] = sqrt(clamp(rest, 0, 1));
        set_axes(pose, q);
    }
}

/* The viewer's pose in the anchor's frame. If its inverse were sent, the rounding of the axes
 * would be multiplied by the distance to the anchor. */
static inline void code_anchor(Bits *bits, Pose *viewer)
{
    double *coordinates[3] = {&viewer->position.x, &viewer->position.y, &viewer->position.z};
    int32_t steps[3];
    int width = 1;
    for (int i = 0; i < 3; i++) {
        double coordinate = clamp(*coordinates[i], -ANCHOR_REACH, ANCHOR_REACH);
        steps[i] = nearest(coordinate * ANCHOR_STEPS_PER_UNIT);
        width = max_int(width, 1 + bits_needed((uint32_t)(steps[i] < 0 ? ~steps[i] : steps[i])));
    }
    width = 1 + (int)bits_field(bits, (uint32_t)width - 1, ANCHOR_WIDTH_BITS);
    for (int i = 0; i < 3; i++)
        *coordinates[i] = bits_signed(bits, steps[i], width) / ANCHOR_STEPS_PER_UNIT;
    code_axes(bits, viewer, ANCHOR_PART_BITS);
}
