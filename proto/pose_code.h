/* Poses in few bits. Like every call on a bit stream, these both write and read. */
#pragma once

#include "common/frame.h"
#include "proto/bits.h"

enum { ANCHOR_REACH = 1 << 27 }; /* no viewer may be further from the anchor on any axis */

/* A position in the viewer's frame. The error in its bearing, and so in pixels, is the same at
 * any range: it is the largest coordinate as a small float, and the other two as shares of it. */
void code_position(Bits *bits, Vec3 *position, int share_bits, int mantissa_bits);

/* A pose's axes, as the three smallest parts of a quaternion. */
void code_axes(Bits *bits, Pose *pose, int part_bits);

/* The anchor in the viewer's frame, given and returned as its inverse: the viewer in the anchor's
 * frame. That way round, a rounded bearing is not multiplied by the distance to the anchor. */
void code_anchor(Bits *bits, Pose *viewer);
