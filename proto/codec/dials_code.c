#include "proto/codec/dials_code.h"

static int16_t code_short(Bits *bits, int value)
{
    return (int16_t)bits_signed(bits, value, MOTION_FIELD_BITS);
}

/* A gauge divides by this, so it may not be 0. */
static uint8_t code_scale(Bits *bits, unsigned value)
{
    return (uint8_t)bits_within(bits, value, 8, 1, UINT8_MAX);
}

void code_dials(Bits *bits, Handling *handling, Motion *motion, Cockpit *cockpit)
{
    handling->top_speed = code_scale(bits, handling->top_speed);
    handling->stick_limit = code_scale(bits, handling->stick_limit);
    motion->speed = code_short(bits, motion->speed);
    motion->roll = code_short(bits, motion->roll);
    motion->pitch = code_short(bits, motion->pitch);
    cockpit->gun.heat = code_short(bits, cockpit->gun.heat);
    for (View view = 0; view < VIEW_COUNT; view++)
        cockpit->lasers[view] = bits_within(bits, cockpit->lasers[view], 4, 0, LASER_COUNT - 1);
    cockpit->fore_shield = bits_byte(bits, cockpit->fore_shield);
    cockpit->aft_shield = bits_byte(bits, cockpit->aft_shield);
    cockpit->energy = bits_byte(bits, cockpit->energy);
    cockpit->missiles = (uint8_t)bits_within(bits, cockpit->missiles, 5, 0, MISSILES_MAX);
    cockpit->missile_state = bits_within(bits, cockpit->missile_state, 2, 0, MISSILE_LOCKED);
    cockpit->lock = (Slot)bits_field(bits, cockpit->lock, 12);
    cockpit->fuel_tenths = bits_byte(bits, cockpit->fuel_tenths);
    cockpit->tank_tenths = code_scale(bits, cockpit->tank_tenths);
    cockpit->lamps = (uint8_t)bits_field(bits, cockpit->lamps, 12);
    cockpit->countdown = (uint8_t)bits_field(bits, cockpit->countdown, 5);
    cockpit->hits = bits_field(bits, cockpit->hits, 12);
}
