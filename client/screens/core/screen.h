/* What every screen is: a constant Screen, and a function that runs once a frame.
 *
 * Each time a screen is opened it gets `state_size` bytes of zeroed state. Its functions are given
 * that state and the ScreenContext (context.h). They pass on only the parts that a helper needs. */
#pragma once

#include <cJSON.h>

#include "client/ui/ui.h"

typedef struct ScreenContext ScreenContext;

/* What is drawn before the screen itself. */
typedef enum {
    BACKGROUND_STARS,
    BACKGROUND_SCREEN_BELOW, /* that screen keeps running, but gets no input */
    BACKGROUND_NONE,         /* the screen paints every pixel itself */
} Background;

typedef struct {
    const char *name;  /* as a script's `state` gives it */
    unsigned contexts; /* the situations whose actions it responds to: CONTEXT_ bits */
    Background background;
    bool hidden_when_covered; /* it is not drawn while another screen is over it */
    bool outlasts_home;       /* if it is on top, it stays open when the home screen changes */
    bool pauses_solo_game;
    bool is_cockpit;
    size_t state_size;
    void (*frame)(ScreenContext *context, Ui *ui, void *state);

    /* Optional. `describe` adds fields to a script's `state`. */
    void (*open)(ScreenContext *context, void *state);
    void (*close)(ScreenContext *context, void *state);
    void (*describe)(const ScreenContext *context, const void *state, cJSON *json);
} Screen;
