#include "proto/recording/recording_frame.h"

#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "proto/codec/dials_code.h"
#include "proto/codec/pose_code.h"

static ObjectType code_object_type(Bits *bits, ObjectType type)
{
    return bits_within(bits, type, 8, 1, TYPE_COUNT - 1);
}

void code_short_text(Bits *bits, char name[NAME_SIZE])
{
    size_t length = bits_within(bits, (unsigned)strlen(name), 6, 0, NAME_SIZE - 1);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)bits_byte(bits, (uint8_t)name[i]);
    name[length] = '\0';
    bits->failed |= !text_is_plain(name, length);
}

static void code_object(Bits *bits, RecordedObject *object)
{
    if (bits_reading(bits))
        *object = (RecordedObject){0};
    object->slot = (Slot)bits_within(bits, object->slot, 12, 0, SLOT_COUNT - 1);
    object->type = code_object_type(bits, object->type);
    object->marks = bits_byte(bits, object->marks);
    object->view = bits_field(bits, object->view, 2);
    code_anchor(bits, &object->pose);
    code_short_text(bits, object->name);
    object->has_dials = bits_flag(bits, object->has_dials);
    if (!object->has_dials) {
        object->motion.speed = (int16_t)bits_signed(bits, object->motion.speed, MOTION_FIELD_BITS);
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
    blast->age_ticks = bits_byte(bits, blast->age_ticks);
    blast->seed = bits_field(bits, blast->seed, 32);
}

void code_recording_frame(Bits *bits, RecordingFrame *frame)
{
    frame->object_count = (int)bits_within(bits, frame->object_count, 12, 0, SLOT_COUNT);
    for (int i = 0; i < frame->object_count && !bits->failed; i++)
        code_object(bits, &frame->objects[i]);
    frame->blast_count = (int)bits_within(bits, frame->blast_count, 6, 0, RECORDED_BLASTS_MAX);
    for (int i = 0; i < frame->blast_count; i++)
        code_blast(bits, &frame->blasts[i]);
}
