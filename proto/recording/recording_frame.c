#include "proto/recording/recording_frame.h"

#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "proto/codec/pose_code.h"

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

static void code_object(Bits *bits, RecordedObject *object)
{
    if (bits_reading(bits))
        *object = (RecordedObject){0};
    object->slot = (Slot)code_within(bits, object->slot, 12, 0, SLOT_COUNT - 1);
    object->type = code_object_type(bits, object->type);
    object->marks = code_byte(bits, object->marks);
    object->view = bits_field(bits, object->view, 2);
    code_anchor(bits, &object->pose);
    code_short_text(bits, object->name);
    object->has_dials = bits_flag(bits, object->has_dials);
    if (!object->has_dials) {
        object->motion.speed = code_short(bits, object->motion.speed);
        return;
    }
    bits->failed |= object_is_body(object->type);
    object->bot = bits_flag(bits, object->bot);
    object->side = bits_rare(bits, object->side, 32);
    code_dials(bits, &object->handling, &object->motion, &object->cockpit);
}

static void code_blast(Bits *bits, RecordedBlast *blast)
{
    blast->type = code_object_type(bits, blast->type);
    bits->failed |= object_is_body(blast->type);
    code_anchor(bits, &blast->pose);
    blast->age_ticks = code_byte(bits, blast->age_ticks);
    blast->seed = bits_field(bits, blast->seed, 32);
}

void code_recording_frame(Bits *bits, RecordingFrame *frame)
{
    frame->object_count = (int)code_within(bits, frame->object_count, 12, 0, SLOT_COUNT);
    for (int i = 0; i < frame->object_count && !bits->failed; i++)
        code_object(bits, &frame->objects[i]);
    frame->blast_count = (int)code_within(bits, frame->blast_count, 6, 0, RECORDED_BLASTS_MAX);
    for (int i = 0; i < frame->blast_count; i++)
        code_blast(bits, &frame->blasts[i]);
}
