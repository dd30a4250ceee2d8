#include "proto/pose_code.h"

#include "common/util.h"

enum { EXPONENT_BITS = 5, ANCHOR_WIDTH_BITS = 5, ANCHOR_PART_BITS = 16 };

static const double anchor_steps_per_unit = 8;
static const double quaternion_part_max = 0.7071067811865476;

static int32_t nearest(double value)
{
    return (int32_t)(value + copysign(0.5, value));
}

/* A value from -1 to 1, in steps that include 0 and both ends. A writer is spared the division. */
static inline double code_share(Bits *bits, double share, int width)
{
    double steps = (1 << (width - 1)) - 1;
    int32_t coded = bits_signed(bits, nearest(clamp(share, -1, 1) * steps), width);
    return bits_reading(bits) ? coded / steps : share;
}

/* A length of 1 or more, as 2^exponent x (1 + mantissa / 2^mantissa_bits). */
static double code_length(Bits *bits, double length, int mantissa_bits)
{
    uint32_t one = 1U << mantissa_bits;
    int exponent = bits_needed((uint32_t)clamp(length, 1, 0x1p30) >> 1);
    uint32_t mantissa = (uint32_t)nearest(clamp(length / (1U << exponent) - 1, 0, 1) * one);
    /* Added, so that a mantissa which rounds up to `one` carries into the exponent. */
    uint32_t code = ((uint32_t)exponent << mantissa_bits) + mantissa;
    code = bits_field(bits, code, EXPONENT_BITS + mantissa_bits);
    return (1U << (code >> mantissa_bits)) * (1 + (double)(code & (one - 1)) / one);
}

static int largest_of(const double *values, int count)
{
    int largest = 0;
    double size = fabs(values[0]);
    for (int i = 1; i < count; i++) {
        largest += (fabs(values[i]) > size) * (i - largest);
        size = fabs(values[i]) > size ? fabs(values[i]) : size;
    }
    return largest;
}

void code_position(Bits *bits, Vec3 *position, int share_bits, int mantissa_bits)
{
    double v[3] = {position->x, position->y, position->z};
    uint32_t axis = bits_below(bits, (uint32_t)largest_of(v, 3), 3);
    bool negative = bits_flag(bits, v[axis] < 0);
    double true_length = clamp(fabs(v[axis]), 1, INFINITY);
    double length = code_length(bits, true_length, mantissa_bits);
    /* Chosen by arithmetic, since a branch on the axis could never be predicted. */
    uint32_t first = axis == 0, second = 2 - (axis == 2);
    v[first] = code_share(bits, v[first] / true_length, share_bits) * length;
    v[second] = code_share(bits, v[second] / true_length, share_bits) * length;
    v[axis] = negative ? -length : length;
    *position = (Vec3){v[0], v[1], v[2]};
}

/* The quaternion (x, y, z, w) of a pose's axes, with its largest part positive. */
static int quaternion_of(const Pose *pose, double q[4])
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

static void set_axes(Pose *pose, const double q[4])
{
    double x = q[0], y = q[1], z = q[2], w = q[3];
    double k = 2 / (x * x + y * y + z * z + w * w);
    pose->side = (Vec3){1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)};
    pose->roof = (Vec3){k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)};
    pose->nose = (Vec3){k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)};
}

void code_axes(Bits *bits, Pose *pose, int part_bits)
{
    double q[4] = {0};
    int largest = bits_reading(bits) ? 0 : quaternion_of(pose, q);
    largest = (int)bits_below(bits, (uint32_t)largest, 4);
    double rest = 1;
    for (int part = 0; part < 3; part++) {
        int i = part + (part >= largest);
        q[i] = code_share(bits, q[i] / quaternion_part_max, part_bits) * quaternion_part_max;
        rest -= q[i] * q[i];
    }
    if (bits_reading(bits)) {
        q[largest] = sqrt(clamp(rest, 0, 1));
        set_axes(pose, q);
    }
}

void code_anchor(Bits *bits, Pose *viewer)
{
    double *coordinates[3] = {&viewer->position.x, &viewer->position.y, &viewer->position.z};
    int32_t steps[3];
    int width = 1;
    for (int i = 0; i < 3; i++) {
        double coordinate = clamp(*coordinates[i], -ANCHOR_REACH, ANCHOR_REACH);
        steps[i] = nearest(coordinate * anchor_steps_per_unit);
        width = max_int(width, 1 + bits_needed((uint32_t)(steps[i] < 0 ? ~steps[i] : steps[i])));
    }
    width = 1 + (int)bits_field(bits, (uint32_t)width - 1, ANCHOR_WIDTH_BITS);
    for (int i = 0; i < 3; i++)
        *coordinates[i] = bits_signed(bits, steps[i], width) / anchor_steps_per_unit;
    code_axes(bits, viewer, ANCHOR_PART_BITS);
}
