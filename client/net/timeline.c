#include "client/net/timeline.h"

/* Only a tick's low bits are sent. Counting from here keeps the client's own ticks positive. */
static const Tick FIRST_TICK = (Tick)1 << 32;

enum { ARRIVAL_BITS = 32 };

static const double CORRECTION_THRESHOLD = 1; /* units; less than this is a snapshot's rounding */
static const double MISS_KEPT_PER_SNAPSHOT = 0.95;
static const double LOSS_MEMORY_SNAPSHOTS = 150, LOSSY_SHARE = 0.005;
static const double ROUND_TRIP_MEMORY_PACKETS = 15;
static const double INPUT_PERIOD_S_MAX = 0.1; /* for a spectator, whose packets only acknowledge */

void timeline_free(Timeline *timeline)
{
    rollback_free(&timeline->rollback);
}

void timeline_close(Timeline *timeline, uint8_t epoch)
{
    /* The message may arrive after snapshots of the next epoch. It is then out of date. */
    unsigned epochs_since = (unsigned)(timeline->epoch - epoch) % EPOCH_COUNT;
    if (timeline->open && epochs_since > 0 && epochs_since < EPOCH_COUNT / 2)
        return;
    timeline->open = false;
    timeline->ever_opened = true;
    timeline->epoch = epoch;
}

static void run_through(Timeline *timeline, Tick last)
{
    while (timeline->rollback.tick < last) {
        Input input = {0};
        if (timeline->clock.leading)
            input = timeline->source.read(timeline->source.context);
        input_log_add(&timeline->log, input);
        if (rollback_step(&timeline->rollback, &input) &&
            rollback_has_ship_in_sights(&timeline->rollback))
            hit_stats_note_aimed(&timeline->shots, timeline->rollback.tick);
    }
}

static void restart_time(Timeline *timeline, Tick tick, bool leading, double now_s)
{
    tick_clock_start(&timeline->clock, tick, now_s, leading, timeline->round_trip_s);
    input_log_restart(&timeline->log, tick);
    hit_stats_restart(&timeline->shots, tick);
    timeline->rollback.tick = timeline->input_sent = tick;
}

static void note_loss(Timeline *timeline, Tick tick)
{
    for (Tick due = timeline->newest + TICKS_PER_SNAPSHOT; due <= tick; due += TICKS_PER_SNAPSHOT)
        timeline->loss +=
            ((due + TICKS_PER_SNAPSHOT <= tick) - timeline->loss) / LOSS_MEMORY_SNAPSHOTS;
}

static void note_acknowledgement(Timeline *timeline, const Snapshot *snapshot, Tick tick,
                                 double now_s)
{
    const SentInputPacket *sent =
        snapshot->waited < INPUT_PACKET_WAIT_MAX
            ? input_log_acknowledge(&timeline->log, snapshot->input_packet)
            : NULL;
    if (sent) {
        double round_trip_s = now_s - sent->sent_s - (double)snapshot->waited / TICKS_PER_SECOND;
        timeline->round_trip_s +=
            (fmax(round_trip_s, 0) - timeline->round_trip_s) / ROUND_TRIP_MEMORY_PACKETS;
    }
    if (!timeline->clock.leading)
        tick_clock_sample(&timeline->clock, tick, now_s);
    else if (sent)
        tick_clock_sample(&timeline->clock, tick - snapshot->waited, sent->sent_s);
}

static void note_misses(Timeline *timeline, PredictionErrors misses)
{
    timeline->corrections += misses.own > CORRECTION_THRESHOLD;
    timeline->misses.own = fmax(misses.own, timeline->misses.own * MISS_KEPT_PER_SNAPSHOT);
    timeline->misses.others = fmax(misses.others, timeline->misses.others * MISS_KEPT_PER_SNAPSHOT);
}

void timeline_receive(Timeline *timeline, const Snapshot *snapshot, double now_s)
{
    bool new_epoch = !timeline->ever_opened || snapshot->epoch != timeline->epoch;
    if (!timeline->open && !new_epoch)
        return; /* it arrived after the message that ended its epoch */

    Tick tick = tick_expand(snapshot->tick, timeline->open ? timeline->newest : FIRST_TICK);
    bool leading = snapshot->seat >= SEAT_PASSENGER;
    /* Time restarts if it has gone back, as when a spectator's delay begins, or after a silence
     * too long to replay. */
    if (!timeline->open || leading != timeline->clock.leading || tick < timeline->newest ||
        tick - timeline->newest >= INPUT_LOG_TICKS - AHEAD_TICKS_MAX)
        restart_time(timeline, tick, leading, now_s);
    else
        note_loss(timeline, tick);
    run_through(timeline, tick);
    if (new_epoch)
        rollback_restart(&timeline->rollback, timeline->rollback.tick);

    timeline->open = timeline->ever_opened = true;
    timeline->epoch = snapshot->epoch;
    uint64_t gap = (uint64_t)(tick - timeline->newest);
    timeline->arrivals = 1 | (gap < ARRIVAL_BITS ? timeline->arrivals << gap : 0);
    timeline->newest = tick;
    timeline->newest_s = now_s;
    timeline->snapshots++;
    note_acknowledgement(timeline, snapshot, tick, now_s);
    note_misses(timeline, rollback_apply(&timeline->rollback, snapshot, tick, &timeline->log));
    hit_stats_note_scored(&timeline->shots, tick, snapshot->ship.cockpit.hits);
}

bool timeline_take_message(Timeline *timeline, const Message *message)
{
    if (message->type == MSG_EPOCH_ENDED) {
        timeline_close(timeline, message->epoch_ended.epoch);
        timeline->sensors = (Sensors){0};
    } else if (message->type == MSG_SENSORS) {
        timeline->sensors = message->sensors;
    } else {
        return false;
    }
    return true;
}

void timeline_advance(Timeline *timeline, double now_s)
{
    if (!timeline->open)
        return;
    tick_clock_advance(&timeline->clock, now_s, timeline->newest, timeline->loss > LOSSY_SHARE);
    run_through(timeline, (Tick)ceil(timeline->clock.present));
}

bool timeline_input_packet(Timeline *timeline, InputPacket *packet, double now_s)
{
    Tick tick = timeline->rollback.tick;
    bool inputs_due = timeline->clock.leading &&
                      tick / TICKS_PER_SNAPSHOT > timeline->input_sent / TICKS_PER_SNAPSHOT;
    if (!timeline->open || (!inputs_due && now_s - timeline->input_sent_s < INPUT_PERIOD_S_MAX))
        return false;
    timeline->input_sent = tick;
    timeline->input_sent_s = now_s;
    input_log_fill_packet(&timeline->log, packet, now_s);
    packet->ack = snapshot_ack_make(timeline->newest, timeline->arrivals);
    packet->who = rollback_next_name_request(&timeline->rollback);
    return true;
}

const ViewState *timeline_view_state(Timeline *timeline)
{
    if (!timeline->open)
        return NULL;
    double short_of_tick = (double)timeline->rollback.tick - timeline->clock.present;
    ViewState *view_state = rollback_view_state(&timeline->rollback, fmax(1 - short_of_tick, 0));
    view_state->sensors = timeline->sensors;
    return view_state;
}
