/* The station, tunnel and pause screens, and the choice of a career's home screen. */
#include "client/screens/career/career.h"

#include <math.h>

#include "client/render/dashboard.h"
#include "client/render/space.h"
#include "client/screens/career/job_hud.h"
#include "client/screens/career/page.h"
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

const Screen *career_home(const Connection *connection, double now_s)
{
    const CareerState *career_state = &connection->server_state.career_state;
    if (!career_state->open || connection->state != CONNECTION_JOINED)
        return NULL;
    if (career_state->loss.unseen)
        return &SCREEN_GAME_OVER;
    if (now_s < career_state->travelled_s + tunnel_s(career_state))
        return &SCREEN_TUNNEL;
    if (career_state->commander.docked)
        return &SCREEN_STATION;
    return connection->view_state ? NULL : &SCREEN_TUNNEL;
}

static bool pausing_screen_is_open(const ScreenStack *screens)
{
    for (int depth = 0; screens_at(screens, depth); depth++)
        if (screens_at(screens, depth)->screen->pauses_solo_game)
            return true;
    return false;
}

static void play_cues(Audio *audio, unsigned cues)
{
    static const struct {
        CareerCue cue;
        Sound sound;
    } SOUNDS[] = {
        {CUE_ENERGY_BOMB, SOUND_ENERGY_BOMB},
        {CUE_REFUSED, SOUND_MENU_REFUSE},
        {CUE_CASH, SOUND_CASH},
        {CUE_SCOOP, SOUND_SCOOP},
        {CUE_MILESTONE, SOUND_RADIO},
        {CUE_LAUNCH, SOUND_LAUNCH},
        {CUE_DOCK, SOUND_DOCK},
        {CUE_HYPERSPACE, SOUND_HYPERSPACE},
    };
    for (int i = 0; i < COUNT_OF(SOUNDS); i++)
        if (cues & SOUNDS[i].cue)
            audio_play(audio, SOUNDS[i].sound);
}

/* Asks the server to pause a solo game for as long as a screen that pauses it is open. */
static void update_pause(Connection *connection, ScreenStack *screens, Ui *ui)
{
    CareerState *career_state = &connection->server_state.career_state;
    if (!career_state->rules.solo)
        return;
    if (!career_state->commander.docked && ui_pressed(ui, ACTION_PAUSE))
        screens_push(screens, &SCREEN_PAUSE);
    bool wanted = !career_state->commander.docked && pausing_screen_is_open(screens);
    if (wanted != career_state->pause_requested)
        connection_send(connection, &(Message){.type = MSG_PAUSE, .pause = {wanted}});
    career_state->pause_requested = wanted;
}

void career_after_screen(ScreenContext *context, Ui *ui)
{
    CareerState *career_state = career_of(context);
    if (!career_state->open)
        return;
    play_cues(context->audio, career_state->cues);
    career_state->cues = 0;
    job_hud_steer(context->connection, ui);
    update_pause(context->connection, context->screens, ui);

    const Screen *home = screens_home(context->screens);
    if (home && home->is_cockpit) {
        page_handle_keys(context->connection, context->screens, ui);
        if (ui_pressed(ui, ACTION_HYPERSPACE))
            cockpit_toggle_countdown(context->connection, context->screens, ORDER_HYPERSPACE);
        if (ui_pressed(ui, ACTION_GALACTIC_JUMP))
            cockpit_toggle_countdown(context->connection, context->screens, ORDER_GALACTIC_JUMP);
        if (ui_pressed(ui, ACTION_SELF_DESTRUCT))
            cockpit_toggle_countdown(context->connection, context->screens, ORDER_SELF_DESTRUCT);
    } else if (home == &SCREEN_STATION) {
        page_handle_keys(context->connection, context->screens, ui);
        if (career_state->briefing != BRIEFING_NONE && !ui->memory->typing &&
            !screens_contain(context->screens, &SCREEN_BRIEFING))
            screens_push(context->screens, &SCREEN_BRIEFING);
    }
}

static void open_station(ScreenContext *context, UNUSED void *state)
{
    context->keys->view = VIEW_FRONT;
    screens_push(context->screens, &PAGE_STATUS);
}

/* The station is only a backdrop: some page is always open over it. */
static void station_frame(ScreenContext *context, Ui *ui, void *state)
{
    if (!ui->inactive)
        open_station(context, state);
}

const Screen SCREEN_STATION = {
    .name = "station", .contexts = CONTEXT_DOCKED, .frame = station_frame, .open = open_station};

/* The animation repeats if the first view of the destination is late. */
static void tunnel_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const CareerState *career_state = career_of(context);
    const ViewState *view_state = context->connection->view_state;
    bool jumping = career_state->travel == TRAVEL_HYPERSPACE ||
                   career_state->travel == TRAVEL_MISJUMP ||
                   career_state->travel == TRAVEL_GALACTIC;
    double progress = fmod((context->now_s - career_state->travelled_s) /
                               fmax(tunnel_s(career_state), LAUNCH_TUNNEL_S),
                           1);
    space_prepare(ui->renderer, career_state->commander.system);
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

static void pause_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    if (ui_alert(ui, "Paused", "The galaxy will wait.") || ui_pressed(ui, ACTION_PAUSE))
        screens_pop(context->screens);
}

const Screen SCREEN_PAUSE = {.name = "pause",
                             .contexts = CONTEXT_MENU | CONTEXT_BROWSING,
                             .background = BACKGROUND_SCREEN_BELOW,
                             .pauses_solo_game = true,
                             .frame = pause_frame};
