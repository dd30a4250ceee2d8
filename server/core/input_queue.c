#include "server/core/input_queue.h"

enum {
    LEAD_TICKS_MAX = 2 * TICKS_PER_SECOND,
    STARVED_TICKS = TICKS_PER_SECOND / 2, /* after this the hands come off the controls */
    PRESSES_OWED_MAX = 16,
};

bool input_queue_add(InputQueue *queue, const InputPacket *report, Tick now)
{
    Tick through = tick_expand(report->through, now);
    if (through > now + LEAD_TICKS_MAX)
        return false;
    for (int i = 0; i < report->change_count; i++) {
        Tick tick = through - report->changes[i].age;
        if (tick <= queue->through)
            continue;
        if (queue->count == INPUT_QUEUE_SIZE)
            return false;
        int last = (queue->first + queue->count++) % INPUT_QUEUE_SIZE;
        queue->changes[last] = (TimedInput){tick, report->changes[i].input};
        queue->through = tick;
    }
    if (through > queue->through)
        queue->through = through;
    return true;
}

static void owe_presses(InputQueue *queue, uint16_t pressed)
{
    for (int bit = 0; bit < PRESS_BITS; bit++)
        if ((pressed >> bit & 1) && queue->presses_owed[bit] < PRESSES_OWED_MAX)
            queue->presses_owed[bit]++;
}

static uint16_t pay_presses(InputQueue *queue)
{
    uint16_t pressed = 0;
    for (int bit = 0; bit < PRESS_BITS; bit++) {
        if (queue->presses_owed[bit] > 0) {
            queue->presses_owed[bit]--;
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
        owe_presses(queue, queue->held.pressed);
        queue->first = (queue->first + 1) % INPUT_QUEUE_SIZE;
        queue->count--;
    }

    Input input = queue->held;
    if (tick - queue->through > STARVED_TICKS)
        input = (Input){.view = input.view};
    input.held |= tapped;
    input.pressed = pay_presses(queue);
    return input;
}
