/* What a server or a replay has sent to a spectator. */
#pragma once

#include "proto/messages/message.h"

/* Starts as all zeros. */
typedef struct {
    MsgWatching watching;
    MsgWatchList list;
    bool has_second, has_recordings;
    MsgSecondShip second;
    MsgRecordings recordings;
} WatchState;

void watch_state_apply(WatchState *watch, const Message *message);
