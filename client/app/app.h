/* The client as its screens see it.
 *
 * Screens form a stack, and only the top one hears the player. The bottom one follows from the
 * state of the connection (screens/flow.c decides); the rest are opened over it. A screen is a
 * constant Screen and a frame function; the stack gives each opening its own zeroed state. */
#pragma once

#include <cJSON.h>

#include "client/audio/audio.h"
#include "client/connection/connection.h"
#include "client/connection/split_screen.h"
#include "client/render/window.h"
#include "client/screens/training/training_state.h"
#include "client/ui/ui.h"

typedef struct App App;

typedef enum {
    BACKGROUND_STARS,        /* it is drawn on the starry backdrop */
    BACKGROUND_SCREEN_BELOW, /* on the screen below it, which goes on running but hears nothing */
    BACKGROUND_NONE,         /* it paints every pixel itself */
} Background;

typedef struct {
    const char *name;  /* as a script's `state` gives it */
    unsigned contexts; /* the situations whose actions it hears: When bits */
    Background background;
    bool hidden_when_covered; /* it is a panel that does not show while another screen is over it */
    size_t state_size;
    void (*frame)(App *app, Ui *ui, void *state);

    /* Optional. */
    void (*open)(App *app, void *state);
    void (*close)(App *app, void *state);
    void (*describe)(const App *app, const void *state, cJSON *json); /* adds to `state` output */
} Screen;

typedef struct {
    const Screen *screen;
    void *state;
    UiState memory;
    bool closed; /* it goes once the frame is over */
} OpenScreen;

enum { LAYERS_MAX = 16 };

struct App {
    Profile profile;
    Window window;
    Renderer *renderer;
    Audio *audio;
    KeyLog keys;
    Joysticks sticks;
    UiEvents events;
    Connection connection;
    Split *split;         /* NULL unless two people share the screen */
    char name[NAME_SIZE]; /* the profile's, unless the command line gave another */

    double now_s;        /* since the program began */
    double last_input_s; /* when the player last worked any control */
    bool attended;       /* a script is at the controls, so the title never counts as idle */
    bool quitting;
    bool showing_net_stats;
    TimedText toast;
    Training training;

    OpenScreen layers[LAYERS_MAX];
    int layer_count;
};

/* Opens a screen on top, and returns its state for the caller to fill in. */
void *app_push(App *app, const Screen *screen);

/* Closes the top screen. Its state lasts until the frame is over. */
void app_pop(App *app);

/* Closes all screens but the bottom `kept`. */
void app_pop_to(App *app, int kept);

/* The open screen `depth` below the top, or NULL. */
OpenScreen *app_layer(App *app, int depth);

/* Frees closed screens. The main loop calls it between frames. */
void app_sweep(App *app);

/* A line that shows for a few seconds over any screen. */
void app_toast(App *app, const char *format, ...) PRINTF_LIKE(2);

/* Takes what was typed as the name to join games under, and saves the preferences. A name from the
 * command line that has been left as it was stays out of them. */
bool app_rename(App *app, const char *typed, Error *error);

/* Puts changed preferences into effect; app_save_preferences also writes them. */
void app_apply_preferences(App *app);
void app_save_preferences(App *app);
