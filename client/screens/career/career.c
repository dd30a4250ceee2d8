/* The station, tunnels and the pause, and what decides between them. */
#include "client/screens/career/career.h"

#include <math.h>

#include "client/render/dashboard.h"
#include "client/render/space.h"
#include "client/screens/career/page.h"
#include "client/screens/screens.h"
#include "client/ui/dialog.h"

/* How long the last journey's tunnel lasts; 0 if it has none. */
static double tunnel_s(const CareerState *career_state)
{
    static const double SECONDS[TRAVEL_COUNT] = {[TRAVEL_LAUNCHED] = LAUNCH_TUNNEL_S,
                                                 [TRAVEL_DOCKED] = LAUNCH_TUNNEL_S,
                                                 [TRAVEL_ESCAPED] = LAUNCH_TUNNEL_S,
                                                 [TRAVEL_HYPERSPACE] = 1.4,
                                                 [TRAVEL_MISJUMP] = 1.4,
                                                 [TRAVEL_GALACTIC] = 2};
    return career_state->travelled ? SECONDS[career_state->travel] : 0;
}

const Screen *career_home(const App *app)
{
    const Connection *connection = &app->connection;
    const CareerState *career_state = &connection->server_state.career_state;
    if (!career_state->open || connection->state != CONNECTION_JOINED)
        return NULL;
    if (career_state->loss.unseen)
        return &SCREEN_GAME_OVER;
    if (app->now_s < career_state->travelled_s + tunnel_s(career_state))
        return &SCREEN_TUNNEL;
    if (career_state->commander.docked)
        return &SCREEN_STATION;
    return connection->view_state ? NULL : &SCREEN_TUNNEL;
}

static bool is_open(App *app, const Screen *screen)
{
    for (int depth = 0; app_layer(app, depth); depth++)
        if (app_layer(app, depth)->screen == screen)
            return true;
    return false;
}

/* A solo game stands still for as long as the pause or the menu is up. */
static void keep_pause(App *app, Ui *ui)
{
    CareerState *career_state = career_state_of(app);
    if (!career_state->rules.solo)
        return;
    if (!career_state->commander.docked && ui_pressed(ui, ACTION_PAUSE))
        app_push(app, &SCREEN_PAUSE);
    bool wanted =
        !career_state->commander.docked &&
        (is_open(app, &SCREEN_PAUSE) || is_open(app, &SCREEN_MENU) || is_open(app, &SCREEN_HELP));
    if (wanted != career_state->pause_asked)
        connection_send(&app->connection, &(Message){.type = MSG_PAUSE, .pause = {wanted}});
    career_state->pause_asked = wanted;
}

void career_after_screen(App *app, Ui *ui)
{
    CareerState *career_state = career_state_of(app);
    if (!career_state->open)
        return;
    for (Sound sound = 0; sound < SOUND_COUNT; sound++)
        if (career_state->sounds >> sound & 1)
            audio_play(app->audio, sound);
    career_state->sounds = 0;
    keep_pause(app, ui);

    if (is_open(app, &SCREEN_FLIGHT)) {
        page_listen(app, ui);
        if (ui_pressed(ui, ACTION_HYPERSPACE))
            cockpit_count_down(app, ORDER_HYPERSPACE);
        if (ui_pressed(ui, ACTION_GALACTIC_JUMP))
            cockpit_count_down(app, ORDER_GALACTIC_JUMP);
        if (ui_pressed(ui, ACTION_SELF_DESTRUCT))
            cockpit_count_down(app, ORDER_SELF_DESTRUCT);
    } else if (is_open(app, &SCREEN_STATION)) {
        page_listen(app, ui);
        if (career_state->briefing != BRIEFING_NONE && !is_open(app, &SCREEN_BRIEFING))
            app_push(app, &SCREEN_BRIEFING);
    }
}

static void open_station(App *app, UNUSED void *state)
{
    app->keys.view = VIEW_FRONT;
    app_push(app, &PAGE_STATUS);
}

/* The station is only a backdrop: some page is always open over it. */
static void station_frame(App *app, Ui *ui, void *state)
{
    if (!ui->inactive)
        open_station(app, state);
}

const Screen SCREEN_STATION = {
    .name = "station", .contexts = CONTEXT_DOCKED, .frame = station_frame, .open = open_station};

/* It goes on turning if the new sky is late. */
static void tunnel_frame(App *app, Ui *ui, UNUSED void *state)
{
    const CareerState *career_state = career_state_of(app);
    const ViewState *view_state = app->connection.view_state;
    bool jumping = career_state->travel == TRAVEL_HYPERSPACE ||
                   career_state->travel == TRAVEL_MISJUMP ||
                   career_state->travel == TRAVEL_GALACTIC;
    double progress = fmod((app->now_s - career_state->travelled_s) /
                               fmax(tunnel_s(career_state), LAUNCH_TUNNEL_S),
                           1);
    canvas_clear(&ui->canvas);
    if (!career_state->commander.docked) {
        int panel = dashboard_height(ui->canvas.width, ui->canvas.height);
        ui->area.height -= panel;
        Canvas dashboard =
            canvas_part(&ui->canvas, (Rect){0, ui->area.height, ui->area.width, panel});
        if (view_state)
            dashboard_draw(&dashboard, ui->renderer, view_state);
    }
    Canvas window = canvas_part(&ui->canvas, ui->area);
    space_draw_tunnel(&window, ui->renderer, jumping ? TUNNEL_HYPERSPACE : TUNNEL_LAUNCH, progress);
}

const Screen SCREEN_TUNNEL = {.name = "tunnel",
                              .contexts = CONTEXT_FLYING,
                              .background = BACKGROUND_NONE,
                              .frame = tunnel_frame};

static void pause_frame(App *app, Ui *ui, UNUSED void *state)
{
    if (ui_alert(ui, "Paused", "The galaxy will wait.") || ui_pressed(ui, ACTION_PAUSE))
        app_pop(app);
}

const Screen SCREEN_PAUSE = {.name = "pause",
                             .contexts = CONTEXT_MENU | CONTEXT_BROWSING,
                             .background = BACKGROUND_SCREEN_BELOW,
                             .frame = pause_frame};
