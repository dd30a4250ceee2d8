/* A ship's dials as bit fields, for recordings and for a spectator's split view. The widths are
 * fixed, so that old recordings still read when the game's tables grow. */
#pragma once

#include "common/rules/flight/cockpit.h"
#include "proto/codec/bits.h"

enum { MOTION_FIELD_BITS = 12 };

/* Like every call on a bit stream, it both writes and reads. */
void code_dials(Bits *bits, Handling *handling, Motion *motion, Cockpit *cockpit);
