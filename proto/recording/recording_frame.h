/* A frame is one whole moment of a recording: every object, name, dial and explosion, relative to
 * the anchor. It depends on no other frame and on no rule, so playback only blends two frames.
 *
 * A snapshot's field widths follow the size of the game's tables. A frame's are fixed, so that old
 * recordings still read when a table grows. */
#pragma once

#include "common/base/name.h"
#include "common/rules/flight/cockpit.h"
#include "common/rules/flight/object_type.h"
#include "proto/codec/bits.h"

enum {
    TICKS_PER_RECORDING_FRAME = 3,
    RECORDED_BLASTS_MAX = 32,
    RECORDED_BLAST_TICKS = 4 * TICKS_PER_SECOND
};

typedef struct {
    Slot slot;
    ObjectType type;
    uint8_t marks;
    View view;
    Pose pose;
    Motion motion;        /* only the speed, unless it has dials */
    char name[NAME_SIZE]; /* its pilot's, if that is known */

    bool has_dials; /* the fields below are set, so the ship can be watched from inside */
    bool bot;
    uint32_t side; /* 0 for none */
    Handling handling;
    Cockpit cockpit;
} RecordedObject;

typedef struct {
    ObjectType type;
    Pose pose;
    uint8_t age_ticks;
    uint32_t seed;
} RecordedBlast;

/* It is too large for the stack. */
typedef struct {
    int blast_count, object_count;
    RecordedBlast blasts[RECORDED_BLASTS_MAX];
    RecordedObject objects[SLOT_COUNT];
} RecordingFrame;

/* These both write and read. */
void code_recording_frame(Bits *bits, RecordingFrame *frame);
void code_short_text(Bits *bits, char name[NAME_SIZE]);
