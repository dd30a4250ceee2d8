/* What the page's JavaScript calls in the client. common/platform/browser/js.h is the other
 * direction. */
#pragma once

#include "client/app/app.h"
#include "common/platform/browser/js.h"

/* The page's one client. NULL before main() has opened it, and after it has ended. */
App *browser_app(void);

/* main.c */

/* Called before main(), which reports any failure. */
EXPORTED void browser_make_key(const char *profile_folder);
EXPORTED bool browser_has_started(void);

/* False while the player's cap on the frame rate says to skip a frame. */
EXPORTED bool browser_frame_is_due(void);

/* Returns false once the client has ended. */
EXPORTED bool browser_frame(void);

/* Answers through js_script_take_state(). */
EXPORTED void browser_describe(void);

/* events.c. Each does nothing unless there is a client. */

/* `name` is SDL's name for the key's position. */
EXPORTED void browser_key(const char *name, bool down);
EXPORTED void browser_text(const char *text);
EXPORTED void browser_composing(const char *text);

/* `across` and `down` run from 0 to 1, and the movement is in pixels. */
EXPORTED void browser_pointer(double across, double down, int moved_x, int moved_y);
EXPORTED void browser_button(int button, bool down);
EXPORTED void browser_wheel(int notches_up);
EXPORTED void browser_focus_lost(void);
EXPORTED void browser_full_screen_changed(bool on);
EXPORTED void browser_toast(const char *text);
EXPORTED void browser_replay(const char *path);
