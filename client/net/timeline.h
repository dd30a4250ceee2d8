/* The part of a session that needs no socket: snapshots go in, and input packets and view
 * states come out. */
#pragma once

#include "client/net/hit_stats.h"
#include "client/net/rollback.h"
#include "client/net/tick_clock.h"
#include "proto/messages/message.h"

/* Asked once for each tick, in order, for the pilot's input on that tick. */
typedef struct {
    Input (*read)(void *context);
    void *context;
} InputSource;

/* Starts as all zeros but for `source`. */
typedef struct {
    InputSource source;
    bool open, ever_opened;
    uint8_t epoch;
    Tick newest; /* the tick of the newest snapshot */
    double newest_s;
    uint32_t arrivals; /* bit n: a snapshot came for the tick n before the newest */
    Tick input_sent;   /* the tick of the last input packet */
    double input_sent_s;

    TickClock clock;
    InputLog log;
    Rollback rollback;
    HitStats shots;
    Sensors sensors;

    double round_trip_s;     /* the caller may set a first guess; acknowledgements refine it */
    double loss;             /* the recent share of snapshots that were lost */
    PredictionErrors misses; /* the largest recent ones */
    uint64_t snapshots, corrections;
} Timeline;

void timeline_free(Timeline *timeline);

void timeline_receive(Timeline *timeline, const Snapshot *snapshot, double now_s);

/* The server has ended this epoch, and there is nothing to see until the next. */
void timeline_close(Timeline *timeline, uint8_t epoch);

/* Takes a reliable message if it belongs to the view, and returns whether it did. */
bool timeline_take_message(Timeline *timeline, const Message *message);

/* Runs the ticks that are due. */
void timeline_advance(Timeline *timeline, double now_s);

/* Fills in an input packet and returns true, if one is due. */
bool timeline_input_packet(Timeline *timeline, InputPacket *packet, double now_s);

/* NULL while there is nothing to see. */
const ViewState *timeline_view_state(Timeline *timeline);
