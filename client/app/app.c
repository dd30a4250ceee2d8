#include "client/app/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/devices.h"
#include "client/screens/start/start.h"
#include "common/base/util.h"
#include "common/platform/target.h"

enum { FRAME_CAP_MIN = 15, RECENT_GAMES_MAX = 12 };

static void apply_preferences(App *app)
{
    const Preferences *preferences = &app->profile.preferences;
    preferences_apply_to_keys(preferences, BINDING_SET_MAIN, &app->keys);
    split_apply_preferences(app->router.context.split, preferences);
    app->renderer->style = preferences->style;
    font_choose(app->renderer->font, preferences->style.face);
    audio_set_volumes(app->audio, preferences->volumes);
    window_set_full_screen(&app->window, preferences->full_screen);
}

/* Finishes what profile_commit began. */
static void apply_committed_preferences(App *app)
{
    Profile *profile = &app->profile;
    if (profile->save_notice.text[0])
        toast_show(&app->router.toast, "%s", profile->save_notice.text);
    if (profile->needs_applying)
        apply_preferences(app);
    profile->save_notice.text[0] = '\0';
    profile->needs_applying = false;
}

static ScannerStyle choose_scanner(const App *app)
{
    ScannerStyle chosen = app->profile.preferences.style.scanner;
    bool by_rules = app->connection.server_state.career_state.hard_rules.linear_scanner;
    return chosen == SCANNER_BY_RULES && by_rules ? SCANNER_1984 : chosen;
}

static void run_screens(App *app)
{
    apply_committed_preferences(app);
    app->renderer->style.scanner = choose_scanner(app);
    window_begin_frame(&app->window, app->profile.preferences.lines_max);
    router_run(&app->router, &app->window.canvas, app->renderer, &app->events);
    apply_committed_preferences(app);
    const OpenScreen *top = screens_at(&app->router.screens, 0);
    devices_suit_screen(&app->keys, top->screen->contexts, top->memory.typing,
                        app->connection.view_state);
    if (top->memory.typing)
        window_place_input_method(&app->window, top->memory.focus_box);
}

static bool can_replay(const char *path, Error *error)
{
    RecordingReader reader;
    bool readable = recording_reader_open(&reader, path, error);
    recording_reader_close(&reader);
    return readable;
}

/* The files named on the command line are checked before the window opens, so that a wrong one gets
 * its own message even where there is no display. */
static bool open_resources(App *app, const AppOptions *options, Error *error)
{
    if (options->replay && !can_replay(options->replay, error))
        return false;
    if (options->script && !(app->runner.script = script_open(options->script, error)))
        return false;
    if (!window_open(&app->window, options->width, options->height, options->script, error) ||
        !profile_open(&app->profile, options->profile, error))
        return false;
    app->renderer = renderer_create();
    if (!app->renderer)
        return error_set(error, "cannot load the font: %s", SDL_GetError());
    app->audio = audio_open(app->profile.preferences.volumes);
    return true;
}

/* Somebody who has followed a link has had no other chance to choose a name and controls. */
static bool asks_before_joining(const Profile *profile, const Destination *to)
{
    return IN_BROWSER && !profile->preferences.welcomed && to->address[0] && !to->name[0] &&
           !to->spectate;
}

/* Joins the game on the command line, once any questions have been answered. */
static void join_awaited_game(App *app)
{
    Destination *to = &app->awaited;
    const OpenScreen *above_home = screens_at(&app->router.screens, 1);
    if (!app->router.context.invited || above_home)
        return;
    app->router.context.invited = false;
    memcpy(to->name, app->profile.name, sizeof to->name);
    connection_join(&app->connection, *to);
}

static void greet(App *app, const AppOptions *options)
{
    bool first_run =
        options->first_run || asks_before_joining(&app->profile, &options->destination);
    const char *settings_error = app->profile.settings_error.text;
    if (*settings_error)
        fprintf(stderr, "witchspace: %s\n", settings_error);
    if (first_run || !(options->script || app_options_skip_title(options)))
        router_greet(&app->router, first_run || !app->profile.preferences.welcomed);
    else if (*settings_error)
        toast_show(&app->router.toast, "%s", settings_error);
    else if (IN_BROWSER && !app->profile.preferences.welcomed && options->destination.name[0])
        toast_show(&app->router.toast, "%s", BROWSER_KEY_WARNING);
}

static bool start(App *app, const AppOptions *options, Error *error)
{
    Profile *profile = &app->profile;
    profile->transport = options->transport;
    app->events.pointer = (Point){-1, -1};
    if (IN_BROWSER) /* a page may fill the screen only in answer to a key or a click */
        profile->preferences.full_screen = false;
    keylog_init(&app->keys, profile->preferences.scheme);
    apply_preferences(app);

    app->awaited = options->destination;
    app->router.context.invited = app->awaited.address[0];
    if (app->awaited.name[0])
        memcpy(profile->name, app->awaited.name, sizeof profile->name);
    Error unread;
    if (!mutes_load(&profile->mutes, profile->folder.text, &unread))
        toast_show(&app->router.toast, "Nobody is muted: %s", unread.text);
    greet(app, options);
    join_awaited_game(app);
    if (options->replay && !connection_replay(&app->connection, options->replay, error))
        return false;
    if (options->replay)
        replay_seek(app->connection.replay, (double)options->replay_from_s * TICKS_PER_SECOND);
    if (options->split && !start_split(&app->router.context, options->second_name, error))
        return false;
    run_screens(app); /* so that the first frame's input has a screen to go to */
    return true;
}

App *app_open(const AppOptions *options, Error *error)
{
    App *app = allocate(1, sizeof *app);
    connection_init(&app->connection, &app->profile, &app->keys);
    bool opened = open_resources(app, options, error);
    router_init(&app->router, (ScreenContext){.profile = &app->profile,
                                              .connection = &app->connection,
                                              .keys = &app->keys,
                                              .sticks = &app->sticks,
                                              .audio = app->audio,
                                              .attended = options->script != NULL});
    if (opened && start(app, options, error))
        return app;
    app_close(app);
    return NULL;
}

static void close_split(ScreenContext *context)
{
    split_close(context->split);
    context->split = NULL;
}

static void leave_game(App *app)
{
    router_close_screens(&app->router);
    close_split(&app->router.context);
    connection_leave(&app->connection);
}

void app_close(App *app)
{
    leave_game(app);
    connection_close(&app->connection);
    if (app->audio)
        audio_close(app->audio);
    if (app->renderer)
        renderer_destroy(app->renderer);
    window_close(&app->window);
    script_close(app->runner.script);
    free(app);
}

/* Once somebody else's game has been joined, it goes first among the recent ones. */
static void update_connection(Connection *connection, Profile *profile, double now_s)
{
    bool was_connecting = connection->state == CONNECTION_CONNECTING;
    connection_update(connection, now_s);
    if (!was_connecting || connection->state != CONNECTION_JOINED || connection->destination.ours)
        return;
    const Destination *game = &connection->destination;
    Preferences *preferences = &profile->preferences;
    address_list_promote(preferences->recent, destination_address(game).text, RECENT_GAMES_MAX);
    SDL_snprintf(preferences->to_continue, sizeof preferences->to_continue, "%.*s",
                 (int)strcspn(game->address, "\r\n"), game->address);
    if (strcmp(preferences->recent, profile->stored.recent) != 0 ||
        strcmp(preferences->to_continue, profile->stored.to_continue) != 0)
        profile_commit(profile);
}

static void update_split(ScreenContext *context)
{
    Error error;
    if (!context->split || split_update(context->split, context->now_s, &error))
        return;
    close_split(context);
    if (error.text[0])
        toast_show(context->toast, "%s", error.text);
}

static void update_audio(Audio *audio, Connection *connection, const Split *split)
{
    Radio *radio = &connection->server_state.radio;
    if (radio->beep)
        audio_play(audio, SOUND_RADIO);
    radio->beep = false;
    audio_update(audio, connection->view_state);
    audio_update_second(audio, split ? split->second.view_state : NULL);
}

static void update_game(App *app)
{
    ScreenContext *context = &app->router.context;
    ui_read_clipboard(&app->events, &app->keys);
    join_awaited_game(app);
    update_connection(&app->connection, &app->profile, context->now_s);
    update_split(context);
    update_audio(app->audio, &app->connection, context->split);
}

/* A screen acts on a key while it draws, so what it has drawn may be out of date already. Flight
 * reads its controls before it draws, and needs this only when another screen takes over. */
static void run_screens_until_current(App *app)
{
    const double moment_s = 1e-6; /* screens tell one frame from the next by its time */
    ScreenContext *context = &app->router.context;
    const Screen *top = screens_at(context->screens, 0)->screen;
    bool touched = app->keys.last_pressed != CONTROL_NONE || app->events.clicked;
    run_screens(app);
    if (!touched || (app->connection.view_state && screens_at(context->screens, 0)->screen == top))
        return;
    context->now_s += moment_s;
    devices_poll(context, &app->sticks, &app->window, &app->events, moment_s);
    update_game(app);
    run_screens(app);
}

void app_show_frame(App *app)
{
    update_game(app);
    if (!rest_update(&app->rest, &app->router.context))
        return;
    run_screens_until_current(app);
    window_present(&app->window);
}

/* The client ends only once its local server has saved and stopped. */
static AppStatus step_shutdown(App *app, Error *error)
{
    leave_game(app);
    server_launcher_update(&app->connection.launcher);
    if (!server_launcher_idle(&app->connection.launcher))
        return APP_RUNNING;
    *error = app->failure;
    return error->text[0] ? APP_FAILED : APP_FINISHED;
}

AppStatus app_step(App *app, double now_s, Error *error)
{
    ScreenContext *context = &app->router.context;
    if (context->quitting)
        return step_shutdown(app, error);
    double elapsed_s = now_s - context->now_s;
    context->now_s = now_s;
    devices_poll(context, &app->sticks, &app->window, &app->events, elapsed_s);
    Error failure;
    if (!script_runner_step(&app->runner, context, &app->window, &app->events, &failure)) {
        app->failure = failure;
        context->quitting = true;
        return APP_RUNNING;
    }
    app_show_frame(app);
    return APP_RUNNING;
}

double app_frame_interval_s(const App *app)
{
    int cap = app->profile.preferences.frame_cap;
    return 1.0 / (cap ? max_int(cap, FRAME_CAP_MIN) : window_refresh_hertz(&app->window));
}
