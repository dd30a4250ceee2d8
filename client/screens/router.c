#include "client/screens/router.h"

#include <time.h>

#include "client/screens/career/career.h"
#include "client/screens/hud/badges.h"
#include "client/screens/hud/hud.h"
#include "client/screens/match/match.h"
#include "client/screens/screens.h"
#include "client/screens/social/social.h"
#include "client/screens/start/start.h"
#include "client/screens/training/training.h"
#include "common/base/util.h"

#define SCREENSHOT_FOLDER "screenshots"

static const double TOAST_S = 4;

static const Screen *home_screen(const Connection *connection)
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

void router_choose_home(App *app)
{
    const Screen *home = training_home(app);
    if (!home)
        home = match_home(app);
    if (!home)
        home = career_home(app);
    if (!home)
        home = home_screen(&app->connection);
    const Screen *bottom = NULL;
    for (int depth = 0; app_layer(app, depth); depth++)
        bottom = app_layer(app, depth)->screen;
    if (bottom == home)
        return;
    app_pop_to(app, 0);
    app_push(app, home);
}

static void save_screenshot(App *app)
{
    Error error;
    char stem[48];
    time_t now = time(NULL);
    strftime(stem, sizeof stem, SCREENSHOT_FOLDER "/%Y%m%d-%H%M%S", localtime(&now));
    Path folder = profile_path(&app->profile, SCREENSHOT_FOLDER);
    Path path = profile_unused_path(&app->profile, stem, "png");
    if (!folder_create(folder.text, &error))
        app_toast(app, "%s", error.text);
    else if (!canvas_save_png(&app->window.canvas, path.text))
        app_toast(app, "Cannot save the picture: %s", SDL_GetError());
    else
        app_toast(app, "Saved %s", path.text);
}

static void draw_badges(const App *app, Ui *ui)
{
    if (app->connection.state == CONNECTION_JOINED)
        badges_draw(ui, session_stats(app->connection.session), app->connection.recorder.file);
}

void flow_after_screen(App *app, Ui *ui)
{
    if (ui_pressed(ui, ACTION_MENU)) {
        app_pop_to(app, 1);
        app_push(app, &SCREEN_MENU);
    }
    draw_badges(app, ui);
    career_after_screen(app, ui);
    start_after_screen(app);
    social_after_screen(app, ui);
    watch_after_screen(app, ui);
    if (ui_pressed(ui, ACTION_SCREENSHOT))
        save_screenshot(app);
    if (ui_pressed(ui, ACTION_FULL_SCREEN)) {
        app->profile.preferences.full_screen ^= true;
        app_save_preferences(app);
    }
    if (ui_pressed(ui, ACTION_HELP)) /* last, as it lists what has been listened for */
        app_push(app, &SCREEN_HELP);
    training_after_screen(app);

    hud_banner(app, ui, INK_INFO, timed_text_opacity(&app->toast, app->now_s, TOAST_S),
               app->toast.text);
}
