/* A replay takes the place of a server and its session. It answers a spectator's requests, fills in
 * the server state and produces a view state, so the cameras treat it as a live game. Times in that
 * server state are the recording's, so fades and countdowns stop during a pause. */
#pragma once

#include "client/replay/interpolation.h"
#include "client/replay/recording_reader.h"
#include "client/state/server_state.h"

typedef struct {
    double tick; /* the present; change it with replay_seek */
    double speed;
    bool paused;
    RecordingReader reader;

    /* The fields below are private. */
    ServerState *server_state;
    RecordingFrame *before, *after;
    Tick before_tick, after_tick;
    bool ended;
    MsgWatchPilot requested;
    bool chosen;
    double last_seen_tick;
    Pose last_seen;
    Interpolator interpolator;
} Replay;

/* The server state must outlive the replay. NULL if the file cannot be played. */
Replay *replay_open(const char *path, ServerState *server_state, Error *error);
void replay_close(Replay *replay);

/* Advances playback. It pauses at the end. */
void replay_advance(Replay *replay, double elapsed_s);

/* `tick` is clamped to the recording. */
void replay_seek(Replay *replay, double tick);

void replay_request(Replay *replay, const Message *request);

/* Valid until the next call. NULL where the recording shows nothing. */
const ViewState *replay_view_state(Replay *replay);

static inline double replay_time_s(const Replay *replay)
{
    return replay->tick / TICKS_PER_SECOND;
}
