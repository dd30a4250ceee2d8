#include "server/core/input_queue.h"

enum {
    LEAD_TICKS_MAX = 2 * TICKS_PER_SECOND,
    STARVED_TICKS = TICKS_PER_SECOND / 2, /* with no input for this long, all keys are released */
    PENDING_PRESSES_MAX = 16,
};

bool input_queue_add(InputQueue *queue, const InputPacket *packet, Tick now)
{
    Tick through = tick_expand(packet->through, now);
    if (through > now + LEAD_TICKS_MAX)
        return false;
    for (int i = 0; i < packet->change_count; i++) {
        Tick tick = through - packet->changes[i].age;
        if (tick <= queue->through)
            continue;
        if (queue->count == INPUT_QUEUE_SIZE)
            return false;
        int last = (queue->first + queue->count++) % INPUT_QUEUE_SIZE;
        queue->changes[last] = (TimedInput){tick, packet->changes[i].input};
        queue->through = tick;
    }
    if (through > queue->through)
        queue->through = through;
    return true;
}

static void queue_presses(InputQueue *queue, uint16_t pressed)
{
    for (int bit = 0; bit < PRESS_BITS; bit++)
        if ((pressed >> bit & 1) && queue->pending_presses[bit] < PENDING_PRESSES_MAX)
            queue->pending_presses[bit]++;
}

static uint16_t take_presses(InputQueue *queue)
{
    uint16_t pressed = 0;
    for (int bit = 0; bit < PRESS_BITS; bit++) {
        if (queue->pending_presses[bit] > 0) {
            queue->pending_presses[bit]--;
            pressed |= (uint16_t)(1 << bit);
        }
    }
    return pressed;
}

Input input_queue_take(InputQueue *queue, Tick tick)
{
    uint16_t tapped = 0;
    while (queue->count > 0 && queue->changes[queue->first].tick <= tick) {
        queue->held = queue->changes[queue->first].input;
        tapped |= queue->held.held;
        queue_presses(queue, queue->held.pressed);
        /* An empty ring starts again at its front, which is in the cache. */
        queue->first = --queue->count > 0 ? (queue->first + 1) % INPUT_QUEUE_SIZE : 0;
    }

    Input input = queue->held;
    if (tick - queue->through > STARVED_TICKS)
        input = (Input){.view = input.view};
    input.held |= tapped;
    input.pressed = take_presses(queue);
    return input;
}
