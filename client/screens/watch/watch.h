/* The screens for spectating and replays. They read only the connection's view state and server
 * state, and send only through connection_send(), so they work the same for a server and a
 * replay. */
#pragma once

#include "client/screens/core/context.h"
#include "client/state/format.h"

extern const Screen SCREEN_SPECTATING;
extern const Screen SCREEN_REPLAY;
extern const Screen SCREEN_WATCH_LIST;
extern const Screen SCREEN_RECORDINGS;        /* the player's own */
extern const Screen SCREEN_SERVER_RECORDINGS; /* the server's, to download */

/* Runs after every screen. It handles the record key, and reports on recording and downloads. */
void watch_after_screen(ScreenContext *context, Ui *ui);

/* Such as "docked at Lave". */
ShortText watch_activity_text(const WatchablePilot *pilot, ServerMode mode);

/* A replay's timeline and keys, in a row each. */
void replay_controls_run(Ui *ui, Replay *replay, Rect timeline, Rect keys);
