#include "proto/recording/still.h"

#include <string.h>

#include "common/util.h"
#include "proto/pose_code.h"
#include "proto/text.h"

static uint8_t code_byte(Bits *bits, unsigned value)
{
    return (uint8_t)bits_field(bits, value, 8);
}

static int16_t code_short(Bits *bits, int value)
{
    return (int16_t)bits_signed(bits, value, 12);
}

static unsigned code_within(Bits *bits, unsigned value, int width, unsigned low, unsigned high)
{
    value = bits_field(bits, value, width);
    bits->failed |= value < low || value > high;
    return bits->failed ? low : value;
}

/* For what a gauge divides by. */
static uint8_t code_scale(Bits *bits, unsigned value)
{
    return (uint8_t)code_within(bits, value, 8, 1, UINT8_MAX);
}

static ObjectType code_object_type(Bits *bits, ObjectType type)
{
    return code_within(bits, type, 8, 1, TYPE_COUNT - 1);
}

void code_short_text(Bits *bits, char name[NAME_SIZE])
{
    size_t length = code_within(bits, (unsigned)strlen(name), 6, 0, NAME_SIZE - 1);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)code_byte(bits, (uint8_t)name[i]);
    name[length] = '\0';
    bits->failed |= !text_is_plain(name, length);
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
        cockpit->lasers[view] = code_within(bits, cockpit->lasers[view], 4, 0, LASER_COUNT - 1);
    cockpit->fore_shield = code_byte(bits, cockpit->fore_shield);
    cockpit->aft_shield = code_byte(bits, cockpit->aft_shield);
    cockpit->energy = code_byte(bits, cockpit->energy);
    cockpit->missiles = (uint8_t)code_within(bits, cockpit->missiles, 5, 0, MISSILES_MAX);
    cockpit->missile_state = code_within(bits, cockpit->missile_state, 2, 0, MISSILE_LOCKED);
    cockpit->lock = (Slot)bits_field(bits, cockpit->lock, 12);
    cockpit->fuel_tenths = code_byte(bits, cockpit->fuel_tenths);
    cockpit->tank_tenths = code_scale(bits, cockpit->tank_tenths);
    cockpit->lamps = (uint8_t)bits_field(bits, cockpit->lamps, 12);
    cockpit->countdown = (uint8_t)bits_field(bits, cockpit->countdown, 5);
    cockpit->hits = bits_field(bits, cockpit->hits, 12);
}

static void code_figure(Bits *bits, Figure *figure)
{
    if (bits_reading(bits))
        *figure = (Figure){0};
    figure->slot = (Slot)code_within(bits, figure->slot, 12, 0, SLOT_COUNT - 1);
    figure->type = code_object_type(bits, figure->type);
    figure->marks = code_byte(bits, figure->marks);
    figure->view = bits_field(bits, figure->view, 2);
    code_anchor(bits, &figure->pose);
    code_short_text(bits, figure->name);
    figure->has_dials = bits_flag(bits, figure->has_dials);
    if (!figure->has_dials) {
        figure->motion.speed = code_short(bits, figure->motion.speed);
        return;
    }
    bits->failed |= object_is_body(figure->type);
    figure->robot = bits_flag(bits, figure->robot);
    figure->side = bits_flag(bits, figure->side != 0) ? bits_field(bits, figure->side, 32) : 0;
    code_dials(bits, &figure->handling, &figure->motion, &figure->cockpit);
}

static void code_blast(Bits *bits, StillBlast *blast)
{
    blast->type = code_object_type(bits, blast->type);
    bits->failed |= object_is_body(blast->type);
    code_anchor(bits, &blast->pose);
    blast->age_ticks = code_byte(bits, blast->age_ticks);
    blast->seed = bits_field(bits, blast->seed, 32);
}

void code_still(Bits *bits, Still *still)
{
    still->figure_count = (int)code_within(bits, still->figure_count, 12, 0, SLOT_COUNT);
    for (int i = 0; i < still->figure_count && !bits->failed; i++)
        code_figure(bits, &still->figures[i]);
    still->blast_count = (int)code_within(bits, still->blast_count, 6, 0, STILL_BLASTS_MAX);
    for (int i = 0; i < still->blast_count; i++)
        code_blast(bits, &still->blasts[i]);
}
