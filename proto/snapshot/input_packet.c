#include "proto/snapshot/input_packet.h"

SnapshotAck snapshot_ack_make(Tick newest, uint32_t arrivals)
{
    const uint32_t interval = (1U << TICKS_PER_SNAPSHOT) - 1;
    unsigned missed = 0;
    for (int n = 0; n < MISSED_BITS; n++)
        missed |= (unsigned)((arrivals >> (1 + n * TICKS_PER_SNAPSHOT) & interval) == 0) << n;
    return (SnapshotAck){(uint16_t)newest, (uint8_t)missed};
}

bool snapshot_ack_confirms(SnapshotAck ack, Tick ticks_before)
{
    Tick n = (ticks_before - 1) / TICKS_PER_SNAPSHOT;
    return ticks_before == 0 || (n < MISSED_BITS && !(ack.missed >> n & 1));
}

static int8_t code_axis(Bits *bits, int8_t axis)
{
    return (int8_t)((int)bits_below(bits, (uint32_t)(axis + AXIS_MAX), 2 * AXIS_MAX + 1) -
                    AXIS_MAX);
}

static void code_change(Bits *bits, InputChange *change)
{
    Input *input = &change->input;
    change->age = (uint8_t)bits_below(bits, change->age, CHANGE_AGE_MAX + 1);
    input->held = (uint16_t)bits_field(bits, input->held, HELD_BITS);
    input->view = bits_below(bits, input->view, VIEW_COUNT);
    if (input->held & HELD_STICK) {
        input->roll_axis = code_axis(bits, input->roll_axis);
        input->pitch_axis = code_axis(bits, input->pitch_axis);
    }
    input->pressed = (uint16_t)bits_rare(bits, input->pressed, PRESS_BITS);
}

static void code_input_packet(Bits *bits, void *fields)
{
    InputPacket *packet = fields;
    packet->number = (uint8_t)bits_field(bits, packet->number, 8);
    SnapshotAck *ack = &packet->ack;
    ack->newest = (uint16_t)bits_field(bits, ack->newest, 16);
    ack->missed = (uint8_t)bits_rare(bits, ack->missed, MISSED_BITS);
    packet->who = code_optional_slot(bits, packet->who, SLOT_BITS);
    packet->change_count = (int)bits_below(bits, packet->change_count, INPUT_CHANGES_MAX + 1);
    for (int i = 0; i < packet->change_count; i++) {
        if (bits_reading(bits))
            packet->changes[i] = (InputChange){0};
        code_change(bits, &packet->changes[i]);
    }
}

size_t input_packet_encode(InputPacket *packet, uint8_t *out, size_t capacity)
{
    return envelope_encode(packet->through, code_input_packet, packet, out, capacity);
}

bool input_packet_decode(InputPacket *packet, const uint8_t *in, size_t size)
{
    packet->number = 0;
    packet->ack = (SnapshotAck){0};
    packet->who = 0;
    packet->change_count = 0;
    return envelope_decode(&packet->through, code_input_packet, packet, in, size);
}
