#include "client/screens/router.h"

#include <stdio.h>

#include "client/screens/career/career.h"
#include "client/screens/flight/flight.h"
#include "client/screens/hud/badges.h"
#include "client/screens/hud/hud.h"
#include "client/screens/join/join.h"
#include "client/screens/match/match.h"
#include "client/screens/menus/menus.h"
#include "client/screens/social/social.h"
#include "client/screens/start/start.h"
#include "client/screens/watch/watch.h"
#include "common/base/util.h"
#include "common/platform/browser/js.h"
#include "common/platform/clock.h"
#include "common/platform/target.h"

#define SCREENSHOT_FOLDER "screenshots"

void router_init(Router *router, ScreenContext lent)
{
    *router = (Router){.context = lent,
                       .screens = {.context = &router->context,
                                   .title = &SCREEN_TITLE,
                                   .game_menu = &SCREEN_MENU}};
    router->context.screens = &router->screens;
    router->context.toast = &router->toast;
    router->context.training = &router->training;
}

void router_close_screens(Router *router)
{
    screens_pop_to(&router->screens, 0);
    screens_sweep(&router->screens);
}

/* The home screen that a match calls for, or NULL if it has none of its own just now. */
static const Screen *match_home(const Connection *connection, bool split)
{
    const MatchStatus *match = &connection->server_state.match;
    if (connection->state != CONNECTION_JOINED)
        return NULL;
    if (split)
        return &SCREEN_SPLIT;
    /* Somebody who joins the queue is told nothing of the duel until the spectators' delay ends. */
    if (!match->duelling)
        return connection->server_state.watch.watching.delay_s > 0 ? &SCREEN_SPECTATING : NULL;
    if (match->state.phase <= PHASE_LOBBY || !connection->view_state)
        return &SCREEN_DUEL_SETUP;
    return match->state.you_fly ? NULL : &SCREEN_SPECTATING;
}

static const Screen *default_home(const Connection *connection)
{
    if (connection->state == CONNECTION_IDLE)
        return &SCREEN_TITLE;
    if (connection->state == CONNECTION_FAILED)
        return &SCREEN_REFUSAL;
    if (connection->state == CONNECTION_REPLAYING)
        return &SCREEN_REPLAY;
    if (connection->state == CONNECTION_JOINED && connection->server_state.welcome.spectator)
        return &SCREEN_SPECTATING;
    return connection->view_state && !connection->destination.spectate ? &SCREEN_FLIGHT
                                                                       : &SCREEN_CONNECTING;
}

static void choose_home(Router *router)
{
    const Connection *connection = router->context.connection;
    const Screen *home = training_home(connection, &router->training);
    if (!home)
        home = match_home(connection, router->context.split != NULL);
    if (!home)
        home = career_home(connection, router->context.now_s);
    screens_set_home(&router->screens, home ? home : default_home(connection));
}

void router_greet(Router *router, bool first_run)
{
    choose_home(router);
    if (first_run)
        screens_push(&router->screens, &SCREEN_WELCOME);
    if (router->context.profile->settings_error.text[0])
        screens_push(&router->screens, &SCREEN_SETTINGS_ERROR);
}

static void save_screenshot(const Profile *profile, const Canvas *canvas, Toast *toast)
{
    Error error;
    char stem[48];
    snprintf(stem, sizeof stem, SCREENSHOT_FOLDER "/%s",
             time_format_local(unix_time_s(), TIME_COMPACT).text);
    Path folder = profile_path(profile, SCREENSHOT_FOLDER);
    Path path = profile_unused_path(profile, stem, "png");
    if (!folder_create(folder.text, &error))
        toast_show(toast, "%s", error.text);
    else if (!canvas_save_png(canvas, path.text))
        toast_show(toast, "Cannot save the picture: %s", SDL_GetError());
    else if (IN_BROWSER)
        js_file_download(path.text);
    else
        toast_show(toast, "Saved %s", path.text);
}

/* The keys and overlays that do not depend on which screen is on top. */
static void after_top_screen(ScreenContext *context, Ui *ui)
{
    const Connection *connection = context->connection;
    if (ui_pressed(ui, ACTION_MENU)) {
        screens_pop_to(context->screens, 1);
        screens_push(context->screens, &SCREEN_MENU);
    }
    if (connection->state == CONNECTION_JOINED)
        badges_draw(ui, session_stats(connection->session), connection->recorder.file);
    career_after_screen(context, ui);
    start_after_screen(context);
    social_after_screen(context->connection, context->screens, ui);
    watch_after_screen(context, ui);
    if (ui_pressed(ui, ACTION_SCREENSHOT))
        save_screenshot(context->profile, &ui->canvas, context->toast);
    if (ui_pressed(ui, ACTION_FULL_SCREEN)) {
        context->profile->preferences.full_screen ^= true;
        profile_commit(context->profile);
    }
    /* This key is checked last, because the help screen lists the keys that have been checked. */
    if (ui_pressed(ui, ACTION_HELP))
        screens_push(context->screens, &SCREEN_HELP);
    training_after_screen(context);

    hud_banner(ui, INK_INFO, toast_take(context->toast, context->now_s),
               context->toast->message.text);
}

/* `ui` is a copy that this screen has to itself. */
static void run_screen(ScreenContext *context, OpenScreen *open, Ui ui)
{
    int focus = open->memory.focus;
    ui.memory = &open->memory;
    if (open->screen->background == BACKGROUND_STARS)
        space_draw_backdrop(&ui.canvas, ui.renderer, ui_ambient_s(&ui));
    ui_begin(&ui);
    open->screen->frame(context, &ui, open->state);
    if (!ui.inactive)
        after_top_screen(context, &ui);
    ui_end(&ui);
    if (ui.accepted)
        audio_play(context->audio, SOUND_MENU_ACCEPT);
    else if (open->memory.focus != focus)
        audio_play(context->audio, SOUND_MENU_MOVE);
}

void router_run(Router *router, const Canvas *canvas, const Renderer *renderer,
                const UiEvents *events)
{
    ScreenStack *screens = &router->screens;
    training_before_screens(&router->context);
    choose_home(router);
    screens_sweep(screens);
    router->toast.taken = false;
    int top = screens->count - 1, first = top;
    while (first > 0 && screens->open[first].screen->background == BACKGROUND_SCREEN_BELOW)
        first--;
    Ui ui = {.canvas = *canvas,
             .renderer = renderer,
             .keys = router->context.keys,
             .events = *events,
             .time_s = router->context.now_s,
             .rested_s = router->context.rested_s};
    for (int i = first; i <= top; i++) {
        ui.inactive = i != top;
        if (!ui.inactive || !screens->open[i].screen->hidden_when_covered)
            run_screen(&router->context, &screens->open[i], ui);
    }
    if (!screens_home(screens))
        choose_home(router);
}
