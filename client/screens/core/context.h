/* What a screen can reach. The window, the renderer and the input events are not here: they come
 * in the Ui that a frame function is also given. */
#pragma once

#include "client/audio/audio.h"
#include "client/connection/connection.h"
#include "client/connection/split_screen.h"
#include "client/screens/core/stack.h"
#include "client/screens/core/toast.h"

typedef struct Training Training; /* defined in training/training.h */

struct ScreenContext {
    /* Owned by the application. */
    Profile *profile;
    Connection *connection;
    KeyLog *keys;
    const Joysticks *sticks;
    Audio *audio;

    /* Owned by the router. */
    ScreenStack *screens;
    Toast *toast;
    Training *training;

    Split *split; /* NULL unless two people share the screen; the application closes it */

    double now_s;        /* since the program began */
    double last_input_s; /* when the player last worked any control */
    double rested_s;     /* for how long, in all, the decoration has stood still */
    bool attended;       /* a script is at the controls, so no screen counts as idle */
    bool invited;        /* a game will be joined as soon as the welcome closes */
    bool showing_net_stats;
    bool quitting; /* set it to end the program */
};
