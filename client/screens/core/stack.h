/* The stack of open screens. Only the top one gets input.
 *
 * The bottom one is the home screen, which the router picks to suit the state of the game. The
 * others are opened over it by the player. */
#pragma once

#include "client/screens/core/screen.h"

enum { OPEN_SCREENS_MAX = 16 };

typedef struct {
    const Screen *screen;
    void *state;
    UiState memory;
    bool closed; /* screens_sweep will free it */
} OpenScreen;

typedef struct {
    ScreenContext *context; /* passed to each screen's `open` and `close` */

    /* Any screen can lead to these two, and they lead to all the others. The router sets them, so
     * that no folder has to include the one that defines them. */
    const Screen *title, *game_menu;

    OpenScreen open[OPEN_SCREENS_MAX]; /* bottom first */
    int count;
} ScreenStack;

/* Opens a screen on top, and returns its state for the caller to fill in. */
void *screens_push(ScreenStack *screens, const Screen *screen);

/* Closes the top screen. Its state stays valid until screens_sweep. */
void screens_pop(ScreenStack *screens);

/* Closes the top screen, and opens another in its place. */
void screens_replace(ScreenStack *screens, const Screen *screen);

/* Closes all screens but the bottom `kept`. */
void screens_pop_to(ScreenStack *screens, int kept);

/* Unless `home` is the bottom screen already, closes every screen and opens it. A top screen that
 * `outlasts_home` is kept, over the new ones. */
void screens_set_home(ScreenStack *screens, const Screen *home);

/* Frees the closed screens. Call it only while no screen is running. */
void screens_sweep(ScreenStack *screens);

/* The screen that is `depth` below the top, or NULL. */
const OpenScreen *screens_at(const ScreenStack *screens, int depth);

/* The toolkit's memory for the top screen, such as which widget has the focus. */
UiState *screens_top_memory(ScreenStack *screens);

/* The bottom screen, or NULL if none is open. */
const Screen *screens_home(const ScreenStack *screens);

bool screens_contain(const ScreenStack *screens, const Screen *screen);
