/* A snapshot's blips, in few bits. Like every call on a bit stream, these both write and read. They
 * are inline so that a snapshot's writer is compiled as one piece. */
#pragma once

#include "proto/codec/pose_code.h"
#include "proto/snapshot/snapshot.h"

enum {
    BLIP_COUNT_BITS = 6,
    COMPACT_BLIPS_FOLLOW = (1 << BLIP_COUNT_BITS) - 1, /* stands in place of a plain count */
    BLIP_MANTISSA_BITS = 5,
    TYPE_BITS = 6,
    LOOKS_BITS = TYPE_BITS + 4,

    PLAIN_SHARE_BITS = 8,
    PLAIN_HEADING_BITS = 4,
    PLAIN_SPEED_BITS = 5,
    PLAIN_SPEED_STEP = 12,

    SLOT_GAP_BITS = 4,

    FINE_SHARE_BITS = 10,
    FINE_HEADING_BITS = 5,
    FINE_SPEED_BITS = 7,
    FINE_SPEED_STEP = 4,

    COARSE_BITS = 6,
    COARSE_STEPS_MAX = (1 << (COARSE_BITS - 1)) - 1,
    COARSE_EXPONENT_BITS = 4,
    COARSE_EXPONENT_MAX = (1 << COARSE_EXPONENT_BITS) - 1,
    COARSE_STEP_MIN = 32, /* units */
};

/* A blip's type and lasting marks as one field. Most of a crowd looks alike, so a blip may reuse
 * the looks of the one before. */
static inline uint32_t looks_of(const BlipRecord *blip)
{
    return (blip->type - 1U) | (blip->marks & LASTING_MARKS) << TYPE_BITS;
}

static inline void read_looks(Bits *bits, BlipRecord *blip, uint32_t looks)
{
    uint32_t type = 1 + looks % (1 << TYPE_BITS);
    bits->failed |= type >= TYPE_COUNT;
    blip->type = bits->failed ? 1 : type;
    blip->marks = (uint8_t)(looks >> TYPE_BITS);
}

/* Unlike fmax, this compiles to one instruction. */
static inline double larger(double a, double b)
{
    return a > b ? a : b;
}

static inline uint32_t speed_steps(int speed, int step, int width)
{
    return (uint32_t)min_int((speed + step / 2) / step, (1 << width) - 1);
}

/* `looks` are those of the blip before, unless this is the `first`. */
static inline void code_plain_blip(Bits *bits, BlipRecord *blip, uint32_t *looks, bool first,
                                   int slot_bits)
{
    bits_spill(bits);
    blip->slot = code_slot(bits, blip->slot, slot_bits);
    if (first || !bits_flag(bits, looks_of(blip) == *looks))
        *looks = bits_field(bits, looks_of(blip), LOOKS_BITS);
    if (bits_reading(bits))
        read_looks(bits, blip, *looks);
    code_position(bits, &blip->position, PLAIN_SHARE_BITS, BLIP_MANTISSA_BITS);
    bits_spill(bits);
    uint32_t steps = speed_steps(blip->speed, PLAIN_SPEED_STEP, PLAIN_SPEED_BITS);
    blip->speed = (int16_t)(bits_rare(bits, steps, PLAIN_SPEED_BITS) * PLAIN_SPEED_STEP);
    if (blip->speed > 0)
        code_direction(bits, &blip->heading, PLAIN_HEADING_BITS);
}

/* A flag, and then the value only if it is not the `usual` one. This writes without a branch, which
 * the processor could not predict here. */
static inline uint32_t code_unless(Bits *bits, uint32_t value, uint32_t usual, int width)
{
    if (bits_reading(bits))
        return bits_flag(bits, false) ? bits_field(bits, 0, width) : usual;
    bool unusual = value != usual;
    bits_field(bits, value << 1 | unusual, 1 + (-unusual & width));
    return value;
}

/* What a compact blip leaves for the next to refer to. Starts as all zeros. */
typedef struct {
    uint32_t slot, looks;
} BlipBefore;

/* Compact blips mostly come in the order of their slots, so the gap from the last is small. */
static inline void code_compact_start(Bits *bits, BlipRecord *blip, BlipBefore *before)
{
    const uint32_t slot_mask = (1 << SLOT_BITS) - 1;
    bits_spill(bits);
    uint32_t gap = (blip->slot - before->slot) & slot_mask;
    uint32_t low = bits_field(bits, gap, SLOT_GAP_BITS);
    uint32_t high = code_unless(bits, gap >> SLOT_GAP_BITS, 0, SLOT_BITS - SLOT_GAP_BITS);
    before->looks = code_unless(bits, looks_of(blip), before->looks, LOOKS_BITS);
    if (bits_reading(bits)) {
        blip->slot = (Slot)((before->slot + (high << SLOT_GAP_BITS | low)) & slot_mask);
        bits->failed |= blip->slot >= SLOT_COUNT;
        read_looks(bits, blip, before->looks);
    }
    before->slot = blip->slot;
}

/* Its position is where it appears in the window, and its depth. */
static inline void code_fine_blip(Bits *bits, BlipRecord *blip)
{
    Vec3 at = blip->position, heading = blip->heading;
    double scale = 1 / larger(at.z, larger(larger(fabs(at.x), fabs(at.y)), 1));
    at.x = code_share(bits, at.x * scale, FINE_SHARE_BITS);
    at.y = code_share(bits, at.y * scale, FINE_SHARE_BITS);
    double depth = code_length(bits, at.z, BLIP_MANTISSA_BITS);
    bits_spill(bits);
    bool firing = bits_flag(bits, blip->marks & MARK_FIRING);
    uint32_t steps = bits_field(bits, speed_steps(blip->speed, FINE_SPEED_STEP, FINE_SPEED_BITS),
                                FINE_SPEED_BITS);
    heading.x = code_share(bits, heading.x, FINE_HEADING_BITS);
    heading.y = code_share(bits, heading.y, FINE_HEADING_BITS);
    heading.z = code_share(bits, heading.z, FINE_HEADING_BITS);
    if (bits_reading(bits)) {
        bits->failed |= vec_dot(heading, heading) == 0;
        blip->position = (Vec3){at.x * depth, at.y * depth, depth};
        blip->heading = vec_normalize(heading);
        blip->marks |= firing ? MARK_FIRING : 0;
        blip->speed = (int16_t)(steps * FINE_SPEED_STEP);
    }
}

/* Its position is three whole numbers of steps, and a step is as long as the largest needs. */
static inline void code_coarse_blip(Bits *bits, BlipRecord *blip)
{
    const double reach_max = (double)COARSE_STEPS_MAX * (COARSE_STEP_MIN << COARSE_EXPONENT_MAX);
    Vec3 *at = &blip->position;
    double size = larger(larger(fabs(at->x), fabs(at->y)), fabs(at->z));
    uint32_t reaches =
        (uint32_t)(size < reach_max ? size : reach_max - 1) / (COARSE_STEPS_MAX * COARSE_STEP_MIN);
    double step = COARSE_STEP_MIN << bits_field(bits, bits_needed(reaches), COARSE_EXPONENT_BITS);
    /* Whatever is too far for the longest step is brought nearer, on the same bearing. */
    double scale = COARSE_STEPS_MAX / larger(size, step * COARSE_STEPS_MAX);
    int x = bits_signed(bits, nearest(at->x * scale), COARSE_BITS);
    int y = bits_signed(bits, nearest(at->y * scale), COARSE_BITS);
    int z = bits_signed(bits, nearest(at->z * scale), COARSE_BITS);
    if (bits_reading(bits))
        *at = (Vec3){x * step, y * step, z * step};
}

/* A reader's arrays hold rubbish, from which nothing may be worked out. */
static inline BlipRecord *blip_to_code(const Bits *bits, Snapshot *snapshot, int index)
{
    if (bits_reading(bits))
        snapshot->blips[index] = (BlipRecord){0};
    return &snapshot->blips[index];
}

static inline void code_compact_blips(Bits *bits, Snapshot *snapshot)
{
    snapshot->blip_view = bits_below(bits, snapshot->blip_view, VIEW_COUNT);
    int count = (int)bits_below(bits, snapshot->blip_count, COMPACT_BLIPS_MAX + 1);
    int fine_count = (int)bits_within(bits, snapshot->fine_blip_count,
                                      bits_needed(COMPACT_BLIPS_MAX), 0, (uint32_t)count);
    snapshot->blip_count = count;
    snapshot->fine_blip_count = fine_count;
    BlipBefore before = {0};
    for (int i = 0; i < count; i++) {
        BlipRecord *blip = blip_to_code(bits, snapshot, i);
        code_compact_start(bits, blip, &before);
        if (i < fine_count)
            code_fine_blip(bits, blip);
        else
            code_coarse_blip(bits, blip);
    }
}

static inline void code_blips(Bits *bits, Snapshot *snapshot, int slot_bits)
{
    uint32_t count =
        bits_rare(bits, snapshot->compact_blips ? COMPACT_BLIPS_FOLLOW : snapshot->blip_count,
                  BLIP_COUNT_BITS);
    snapshot->compact_blips = count == COMPACT_BLIPS_FOLLOW;
    if (snapshot->compact_blips) {
        code_compact_blips(bits, snapshot);
        return;
    }
    bits->failed |= count > PLAIN_BLIPS_MAX;
    snapshot->blip_count = bits->failed ? 0 : (int)count;
    uint32_t looks = 0;
    for (int i = 0; i < snapshot->blip_count; i++)
        code_plain_blip(bits, blip_to_code(bits, snapshot, i), &looks, i == 0, slot_bits);
}
