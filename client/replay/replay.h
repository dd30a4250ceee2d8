/* A replay stands in for a server and its session. It answers a spectator's requests, fills a Told
 * and yields a Sky, so the cameras cannot tell it from a live game. The times in that Told are the
 * recording's, so that whatever fades or counts down stops with a pause. */
#pragma once

#include "client/app/told.h"
#include "client/replay/blend.h"
#include "client/replay/reader.h"

typedef struct {
    double tick; /* the present; change it with replay_seek */
    double speed;
    bool paused;
    Reader reader;

    /* The rest is its own. */
    Told *told;
    Still *before, *after;
    Tick before_tick, after_tick;
    bool ended;
    MsgWatchPilot wish;
    bool chosen;
    double last_seen_tick;
    Pose last_seen;
    Blend blend;
} Replay;

/* `told` must outlast it. NULL if the file cannot be played. */
Replay *replay_open(const char *path, Told *told, Problem *problem);
void replay_close(Replay *replay);

/* Lets time pass. It pauses at the end. */
void replay_advance(Replay *replay, double elapsed_s);

/* To any tick: it is brought within the recording. */
void replay_seek(Replay *replay, double tick);

void replay_request(Replay *replay, const Message *request);

/* Valid until the next call. NULL where the recording shows nothing. */
const Sky *replay_sky(Replay *replay);

static inline double replay_time_s(const Replay *replay)
{
    return replay->tick / TICKS_PER_SECOND;
}
