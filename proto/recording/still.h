/* A still is one whole moment of a recording: every object, name, dial and explosion, in the
 * anchor's frame. It depends on no other still and on no rule, so playing is only blending two.
 *
 * Its fields have fixed widths, where a snapshot's follow the size of the game's tables: a table
 * can then grow and old recordings still read. */
#pragma once

#include "common/cockpit.h"
#include "common/name.h"
#include "common/object_type.h"
#include "proto/bits.h"

enum { TICKS_PER_STILL = 3, STILL_BLASTS_MAX = 32, STILL_BLAST_TICKS = 4 * TICKS_PER_SECOND };

typedef struct {
    Slot slot;
    ObjectType type;
    uint8_t marks;
    View view;
    Pose pose;
    Motion motion;        /* only the speed, unless it has dials */
    char name[NAME_SIZE]; /* its pilot's, if that is known */

    bool has_dials; /* the rest is known, and so the ship can be watched from inside */
    bool robot;
    uint32_t side; /* 0 for none */
    Handling handling;
    Cockpit cockpit;
} StillObject;

typedef struct {
    ObjectType type;
    Pose pose;
    uint8_t age_ticks;
    uint32_t seed;
} StillBlast;

/* Large: allocate it. */
typedef struct {
    int blast_count, object_count;
    StillBlast blasts[STILL_BLASTS_MAX];
    StillObject objects[SLOT_COUNT];
} Still;

/* These both write and read. */
void code_still(Bits *bits, Still *still);
void code_dials(Bits *bits, Handling *handling, Motion *motion, Cockpit *cockpit);
void code_short_text(Bits *bits, char name[NAME_SIZE]);
