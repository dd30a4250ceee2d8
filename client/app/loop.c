#include "client/app/loop.h"

#include <uv.h>

#include "client/render/space.h"
#include "client/screens/router.h"
#include "client/script/runner.h"
#include "common/base/util.h"

enum { WHEEL_ROWS = 3, FRAME_CAP_MIN = 15, RECENT_GAMES_MAX = 12 };

static double clock_s(void)
{
    return (double)uv_hrtime() / 1e9;
}

/* A stick at rest still jitters. */
static bool is_touch(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYHATMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
        return true;
    case SDL_CONTROLLERAXISMOTION:
        return abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2;
    default:
        return false;
    }
}

static void take_event(App *app, const SDL_Event *event)
{
    UiEvents *events = &app->events;
    if (is_touch(event))
        app->last_input_s = app->now_s;
    keylog_event(&app->keys, event);
    split_event(app->split, event);
    if (joysticks_event(&app->sticks, &app->profile.preferences.sticks, &app->keys, event))
        app_save_preferences(app);
    switch (event->type) {
    case SDL_QUIT:
        app->quitting = true;
        break;
    case SDL_TEXTINPUT:
        SDL_strlcat(events->typed, event->text.text, sizeof events->typed);
        break;
    case SDL_MOUSEMOTION:
        events->pointer = window_to_canvas(&app->window, event->motion.x, event->motion.y);
        /* A window that opens under a resting pointer must not have its focus moved. */
        events->moved |= event->motion.xrel || event->motion.yrel;
        break;
    case SDL_MOUSEBUTTONDOWN:
        events->pointer = window_to_canvas(&app->window, event->button.x, event->button.y);
        events->clicked |= event->button.button == SDL_BUTTON_LEFT;
        break;
    case SDL_MOUSEWHEEL:
        events->wheel -= event->wheel.y * WHEEL_ROWS;
        break;
    default:
        break;
    }
}

/* Sets the devices to suit the top screen. */
static void listen_for(App *app, const OpenScreen *top)
{
    keylog_set_contexts(&app->keys, top->screen->contexts);
    app->keys.typing = top->memory.typing;
    const ViewState *view_state = app->connection.view_state;
    bool has_the_helm = view_state && !(view_state->cockpit.lamps & LAMP_AUTOPILOT);
    app->keys.analog_input.speed = has_the_helm ? view_state->motion.speed : 0;
    app->keys.analog_input.top_speed =
        has_the_helm ? view_state->handling.top_speed * SPEED_STEPS : 0;
    if (app->keys.typing != (SDL_IsTextInputActive() == SDL_TRUE))
        (app->keys.typing ? SDL_StartTextInput : SDL_StopTextInput)();
    SDL_bool steering = app->keys.bindings.mouse_flight && (app->keys.contexts & CONTEXT_FLYING);
    if (steering != SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(steering);
}

static void run_screen(App *app, OpenScreen *layer, bool on_top)
{
    Ui ui = {.canvas = app->window.canvas,
             .renderer = app->renderer,
             .keys = &app->keys,
             .events = app->events,
             .memory = &layer->memory,
             .time_s = app->now_s,
             .inactive = !on_top};
    int focus = layer->memory.focus;
    if (layer->screen->background == BACKGROUND_STARS)
        space_draw_backdrop(&ui.canvas, app->renderer, app->now_s);
    ui_begin(&ui);
    layer->screen->frame(app, &ui, layer->state);
    if (on_top)
        flow_after_screen(app, &ui);
    ui_end(&ui);
    if (ui.accepted)
        audio_play(app->audio, SOUND_MENU_ACCEPT);
    else if (layer->memory.focus != focus)
        audio_play(app->audio, SOUND_MENU_MOVE);
}

static void run_screens(App *app)
{
    router_choose_home(app);
    app_sweep(app);
    int top = app->layer_count - 1, first = top;
    while (first > 0 && app->layers[first].screen->background == BACKGROUND_SCREEN_BELOW)
        first--;
    window_begin_frame(&app->window, app->profile.preferences.lines_max);
    for (int i = first; i <= top; i++)
        if (i == top || !app->layers[i].screen->hidden_when_covered)
            run_screen(app, &app->layers[i], i == top);
    if (!app_layer(app, 0))
        router_choose_home(app);
    listen_for(app, app_layer(app, 0));
}

/* Where the display's own pacing works, presenting has already used up the frame's time. */
static void keep_pace(const App *app, double frame_began_s)
{
    int cap = app->profile.preferences.frame_cap;
    int hertz = cap ? max_int(cap, FRAME_CAP_MIN) : window_refresh_hertz(&app->window);
    double spare_s = frame_began_s + 1.0 / hertz - clock_s();
    if (spare_s > 0)
        SDL_Delay((Uint32)(spare_s * 1000));
}

static void sound_connection(App *app)
{
    Radio *radio = &app->connection.server_state.radio;
    if (radio->beep)
        audio_play(app->audio, SOUND_RADIO);
    radio->beep = false;
    audio_update(app->audio, app->connection.view_state);
    audio_update_second(app->audio, app->split ? app->split->second.view_state : NULL);
}

/* Somebody else's game, once it is joined, goes first among the recent ones. */
static void update_connection(App *app)
{
    Connection *connection = &app->connection;
    bool dialling = connection->state == CONNECTION_CONNECTING;
    connection_update(connection, app->now_s);
    if (!dialling || connection->state != CONNECTION_JOINED || connection->local)
        return;
    char *recent = app->profile.preferences.recent;
    address_list_promote(recent, connection->destination.address, RECENT_GAMES_MAX);
    if (SDL_strcmp(recent, app->profile.stored.recent) != 0)
        app_save_preferences(app);
}

static void update_split(App *app)
{
    Error error;
    if (!app->split || split_update(app->split, app->now_s, &error))
        return;
    split_close(app->split);
    app->split = NULL;
    if (error.text[0])
        app_toast(app, "%s", error.text);
}

void loop_show_frame(App *app)
{
    update_connection(app);
    update_split(app);
    sound_connection(app);
    run_screens(app);
    window_present(&app->window);
}

bool loop_run(App *app, Script *script, Error *error)
{
    ScriptRunner runner = {.script = script};
    app->attended = script != NULL;
    double began_s = clock_s();
    run_screens(app);
    while (!app->quitting) {
        double now_s = clock_s() - began_s;
        keylog_begin_frame(&app->keys, now_s - app->now_s);
        split_begin_frame(app->split, now_s - app->now_s);
        app->now_s = now_s;
        app->events = (UiEvents){.pointer = app->events.pointer};
        for (SDL_Event event; SDL_PollEvent(&event);)
            take_event(app, &event);
        ui_read_clipboard(&app->events, &app->keys);
        if (script && !script_runner_step(&runner, app, error))
            return false;
        loop_show_frame(app);
        keep_pace(app, began_s + now_s);
    }
    return true;
}
