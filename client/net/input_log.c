#include "client/net/input_log.h"

void input_log_restart(InputLog *log, Tick tick)
{
    *log = (InputLog){
        .first = tick + 1, .newest = tick, .acknowledged = tick, .next_number = log->next_number};
}

void input_log_add(InputLog *log, Input input)
{
    log->inputs[(uint64_t)++log->newest % INPUT_LOG_TICKS] = input;
    /* After seconds of silence the oldest inputs are stale anyway. */
    if (log->newest - log->acknowledged >= INPUT_LOG_TICKS) {
        log->acknowledged++;
        log->first = log->acknowledged + 1;
    }
}

const Input *input_log_at(const InputLog *log, Tick tick)
{
    return &log->inputs[(uint64_t)tick % INPUT_LOG_TICKS];
}

static bool is_change(const InputLog *log, Tick tick)
{
    Input unchanged = *input_log_at(log, tick - 1);
    unchanged.pressed = 0;
    return tick == log->first || !input_equal(input_log_at(log, tick), &unchanged);
}

void input_log_fill_packet(InputLog *log, InputPacket *packet, double now_s)
{
    /* If there are more changes than fit, the packet stops short and the rest follow later. */
    Tick ticks[INPUT_CHANGES_MAX];
    Tick through = log->acknowledged;
    int count = 0;
    while (through < log->newest && count < INPUT_CHANGES_MAX)
        if (is_change(log, ++through))
            ticks[count++] = through;

    for (int i = 0; i < count; i++)
        packet->changes[i] =
            (InputChange){(uint8_t)(through - ticks[i]), *input_log_at(log, ticks[i])};
    packet->change_count = count;
    packet->through = (uint16_t)through;
    packet->number = log->next_number++;
    log->sent[packet->number] = (SentInputPacket){true, through, now_s};
}

const SentInputPacket *input_log_acknowledge(InputLog *log, uint8_t number)
{
    SentInputPacket *sent = &log->sent[number];
    if (!sent->awaited)
        return NULL;
    sent->awaited = false;
    if (sent->through > log->acknowledged)
        log->acknowledged = sent->through;
    return sent;
}
