/* Watching, live or recorded. The cameras read only the connection's sky and what it has been told,
 * and ask only through connection_send, so they serve a server and a replay alike. */
#pragma once

#include "client/screens/core/context.h"
#include "client/state/format.h"

extern const Screen SCREEN_SPECTATING;
extern const Screen SCREEN_REPLAY;
extern const Screen SCREEN_WATCH_LIST;
extern const Screen SCREEN_RECORDINGS;        /* the player's own */
extern const Screen SCREEN_SERVER_RECORDINGS; /* the server's, to fetch */

/* On every screen: the key that records the player's view, and news of that and of fetching. */
void watch_after_screen(ScreenContext *context, Ui *ui);

/* Such as "docked at Lave". */
ShortText watch_activity_text(const Watchable *pilot, ServerMode mode);

/* A replay's timeline and keys, in a row each. */
void replay_controls_run(Ui *ui, Replay *replay, Rect timeline, Rect keys);
