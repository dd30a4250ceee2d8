/* Snapshots and input packets share this form: the msgpack array [tick, bit fields]. */
#pragma once

#include "common/rules/flight/cockpit.h"
#include "proto/codec/bits.h"

/* Describes the bit fields, in both directions. */
typedef void (*CodeFields)(Bits *bits, void *fields);

/* Returns the size, or 0 if it does not fit. */
size_t envelope_encode(uint16_t tick, CodeFields code, void *fields, uint8_t *out, size_t capacity);
bool envelope_decode(uint16_t *tick, CodeFields code, void *fields, const uint8_t *in, size_t size);

/* The tick nearest to `nearby` that has these low bits. */
static inline Tick tick_expand(uint16_t low_bits, Tick nearby)
{
    return nearby + (int16_t)(uint16_t)(low_bits - (uint16_t)nearby);
}

static inline Slot code_slot(Bits *bits, Slot slot, int slot_bits)
{
    slot = (Slot)bits_field(bits, slot, slot_bits);
    bits->failed |= slot >= SLOT_COUNT;
    return slot;
}

/* SLOT_NONE takes one bit. */
static inline Slot code_optional_slot(Bits *bits, Slot slot, int slot_bits)
{
    return bits_flag(bits, slot != SLOT_NONE) ? code_slot(bits, slot, slot_bits) : SLOT_NONE;
}
