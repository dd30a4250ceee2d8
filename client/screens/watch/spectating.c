/* The spectator's screen, and the replay's, which is the same with a timeline under it. */
#include <stdio.h>
#include <string.h>

#include "client/render/dashboard.h"
#include "client/screens/flight/flight.h"
#include "client/screens/hud/hud.h"
#include "client/screens/match/match.h"
#include "client/screens/watch/director.h"
#include "client/screens/watch/overview.h"
#include "client/screens/watch/watch.h"
#include "client/state/format.h"
#include "common/base/util.h"

/* In the order of their actions. */
typedef enum {
    CAMERA_MODE_COCKPIT,
    CAMERA_MODE_CHASE,
    CAMERA_MODE_FREE,
    CAMERA_MODE_SPLIT,
    CAMERA_MODE_OVERVIEW,
    CAMERA_MODE_DIRECTOR,
    CAMERA_MODE_COUNT,
} CameraMode;

static const char *const CAMERA_MODE_NAMES[CAMERA_MODE_COUNT] = {"cockpit", "chase",    "free",
                                                                 "split",   "overview", "director"};
static const double STEP_MAX_S = 0.1, SECOND_ASK_S = 1, TWO_SHOT_RANGE = 9000;

typedef struct {
    CameraMode camera_mode;
    double frame_s, elapsed_s;
    DamageFlash damage[2];
    ChaseCamera chase;
    Pose free_camera;
    bool free_placed;
    double second_asked_s;
    Director director;
    Overview overview;
    DerivedView derived;
} SpectatorScreen;

static void set_camera_mode(Connection *connection, SpectatorScreen *watching,
                            CameraMode camera_mode)
{
    if (watching->camera_mode == CAMERA_MODE_SPLIT)
        connection_send(connection, &(Message){.type = MSG_WATCH_PILOT});
    watching->camera_mode = camera_mode;
    watching->free_placed = false;
    watching->second_asked_s = -SECOND_ASK_S;
}

static CameraInput read_camera_input(Ui *ui)
{
    return (CameraInput){ui_held(ui, ACTION_CAMERA_AHEAD) - ui_held(ui, ACTION_CAMERA_BACK),
                         ui_held(ui, ACTION_CAMERA_RIGHT) - ui_held(ui, ACTION_CAMERA_LEFT),
                         ui_held(ui, ACTION_CAMERA_UP) - ui_held(ui, ACTION_CAMERA_DOWN)};
}

static void draw_from(Hud *hud, SpectatorScreen *watching, const ViewState *view_state,
                      const Pose *camera)
{
    hud_draw_view(hud, hud->ui->area, view_from_camera(&watching->derived, view_state, camera),
                  (SpaceView){0});
}

static void draw_chase(Hud *hud, SpectatorScreen *watching, const ViewState *view_state)
{
    Pose camera = view_state->aboard
                      ? chase_camera_pose(&watching->chase, hud->ui->renderer, view_state)
                      : view_state->viewer;
    draw_from(hud, watching, view_state, &camera);
}

static SpaceView seat_view(const Ui *ui, const ViewState *view_state, DamageFlash *damage)
{
    return (SpaceView){.outside = view_state->aboard && view_state->cockpit.lamps & LAMP_WRECKED,
                       .eye = space_chase_eye(ui->renderer, view_state->type),
                       .damage = damage};
}

static void draw_cockpit(Hud *hud, SpectatorScreen *watching, const ViewState *view_state)
{
    SpaceView view = seat_view(hud->ui, view_state, &watching->damage[0]);
    hud_draw_cockpit(hud, view_state, &view);
}

static void draw_free(Hud *hud, SpectatorScreen *watching, const ViewState *view_state)
{
    if (!watching->free_placed)
        watching->free_camera =
            view_state->aboard ? chase_camera_pose(&watching->chase, hud->ui->renderer, view_state)
                               : view_state->viewer;
    watching->free_placed = true;
    free_camera_move(&watching->free_camera, view_state, read_camera_input(hud->ui),
                     watching->elapsed_s);
    draw_from(hud, watching, view_state, &watching->free_camera);
}

static Team team_of(const ServerState *server_state, const char *name)
{
    for (Team seat = 0; server_state->match.duelling && seat < TEAM_COUNT; seat++)
        if (strcmp(server_state->match.duel.seats[seat].name, name) == 0)
            return seat;
    for (int i = 0; i < server_state->scores.row_count; i++)
        if (strcmp(server_state->scores.rows[i].name, name) == 0)
            return server_state->scores.rows[i].team;
    return NO_TEAM;
}

static void draw_in_middle(Hud *hud, Rect area, Ink ink, const char *text)
{
    const Ui *ui = hud->ui;
    int width = min_int(text_width(ui->text_size, text), area.width - 2 * ui->cell_width);
    Rect row = {area.x + (area.width - width) / 2, area.y + (area.height - ui->cell_height) / 2,
                width, ui->cell_height};
    occupancy_reserve(&hud->taken, row);
    hud_print(ui, row, HUD_NORMAL, ui_ink(ui, ink), ALIGN_CENTRE, text);
}

static void draw_half(Hud *hud, Rect area, const ViewState *view_state, DamageFlash *damage,
                      Ink ink)
{
    const Ui *ui = hud->ui;
    Canvas half = canvas_part(&ui->canvas, area);
    if (!view_state) {
        canvas_clear(&half);
        draw_in_middle(hud, area, INK_DIM, "No second pilot to show");
        return;
    }
    SpaceView view = seat_view(ui, view_state, damage);
    view.zoom = 2;
    hud_draw_view(hud, area, view_state, view);
    Rect corner = {area.x + ui->cell_width, area.y + area.height - 3 * ui->cell_height / 2,
                   text_width(ui->text_size, view_state->name), ui->cell_height};
    occupancy_reserve(&hud->taken, corner);
    hud_print(ui, corner, HUD_NORMAL, ui_ink(ui, ink), ALIGN_LEFT, view_state->name);
}

static void ask_for_second(Connection *connection, SpectatorScreen *watching,
                           const ViewState *view_state, double now_s)
{
    const Contact *nearest = NULL;
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        if (contact->name[0] &&
            (!nearest || vec_length(contact->pose.position) < vec_length(nearest->pose.position)))
            nearest = contact;
    }
    if (!nearest || now_s - watching->second_asked_s < SECOND_ASK_S)
        return;
    watching->second_asked_s = now_s;
    Message request = {.type = MSG_WATCH_PILOT};
    snprintf(request.watch_pilot.second, NAME_SIZE, "%s", nearest->name);
    connection_send(connection, &request);
}

static void draw_split(Connection *connection, Hud *hud, SpectatorScreen *watching,
                       const ViewState *view_state)
{
    Ui *ui = hud->ui;
    const ServerState *server_state = &connection->server_state;
    const ViewState *views[2] = {view_state, NULL};
    if (server_state->watch.has_second)
        views[1] = view_from_ship(&watching->derived, view_state, &server_state->watch.second);
    if (!views[1]) {
        ask_for_second(connection, watching, view_state, ui->time_s);
    } else if (team_of(server_state, views[1]->name) == TEAM_CYAN) {
        /* Each side keeps its own half and colour. */
        views[0] = views[1];
        views[1] = view_state;
    }
    int width = ui->canvas.width, panel = dashboard_height(width, ui->canvas.height);
    int above = ui->canvas.height - panel, half = above / 2;
    draw_half(hud, (Rect){0, 0, width, half}, views[0], &watching->damage[0], INK_PLAYER_1);
    draw_half(hud, (Rect){0, half, width, above - half}, views[1], &watching->damage[1],
              INK_PLAYER_2);
    Canvas dashboard = canvas_part(&ui->canvas, (Rect){0, above, width, panel});
    dashboard_draw_twin(&dashboard, ui->renderer, views[0], views[1] ? views[1] : &(ViewState){0});
    ui->area = (Rect){0, 0, width, above};
}

static void draw_directed(Hud *hud, SpectatorScreen *watching, const ViewState *view_state)
{
    const Contact *enemy = view_state->aboard ? view_nearest_enemy(view_state) : NULL;
    Angle angle = watching->director.angle;
    if (angle == ANGLE_COCKPIT) {
        draw_cockpit(hud, watching, view_state);
    } else if (angle == ANGLE_SHOULDER && enemy &&
               vec_length(enemy->pose.position) < TWO_SHOT_RANGE) {
        Pose camera = shoulder_camera_pose(&watching->chase, hud->ui->renderer, view_state, enemy);
        draw_from(hud, watching, view_state, &camera);
    } else {
        draw_chase(hud, watching, view_state);
    }
}

static void draw_view(Connection *connection, Hud *hud, SpectatorScreen *watching,
                      const ViewState *view_state)
{
    Ui *ui = hud->ui;
    const ViewState *plot = view_from_camera(&watching->derived, view_state, &POSE_ORIGIN);
    overview_update(&watching->overview, plot, view_state->viewer.position);
    switch (watching->camera_mode) {
    case CAMERA_MODE_COCKPIT:
        draw_cockpit(hud, watching, view_state);
        break;
    case CAMERA_MODE_CHASE:
        draw_chase(hud, watching, view_state);
        break;
    case CAMERA_MODE_FREE:
        draw_free(hud, watching, view_state);
        break;
    case CAMERA_MODE_SPLIT:
        draw_split(connection, hud, watching, view_state);
        break;
    case CAMERA_MODE_OVERVIEW:
        overview_steer(&watching->overview, read_camera_input(ui), watching->elapsed_s);
        overview_draw(&watching->overview, &ui->canvas, ui->renderer, plot,
                      view_state->aboard ? view_state->slot : SLOT_NONE,
                      team_of(&connection->server_state, view_state->name));
        break;
    default:
        draw_directed(hud, watching, view_state);
    }
}

static void label_overview(const Connection *connection, Hud *hud, SpectatorScreen *watching)
{
    const ViewState *view_state = connection->view_state;
    overview_draw_labels(&watching->overview, &hud->ui->canvas, hud->ui->renderer,
                         view_from_camera(&watching->derived, view_state, &POSE_ORIGIN),
                         view_state->aboard ? view_state->slot : SLOT_NONE,
                         team_of(&connection->server_state, view_state->name), &hud->taken);
}

ShortText watch_activity_text(const WatchablePilot *pilot, ServerMode mode)
{
    StarSystem system = system_at(pilot->system);
    if (pilot->doing == ACTIVITY_WAITING)
        return format_text("%s", mode == MODE_UNIVERSE ? "on the way" : "waiting for a ship");
    if (mode != MODE_UNIVERSE)
        return (ShortText){"flying"};
    return format_text("%s at %s", pilot->doing == ACTIVITY_DOCKED ? "docked" : "flying",
                       system.name);
}

static void draw_waiting_message(Hud *hud, const ServerState *server_state)
{
    const Ui *ui = hud->ui;
    const MsgWatching *watching = &server_state->watch.watching;
    ShortText why = {"Nobody is flying"};
    if (watching->wait_s > 0 && watching->pilot.name[0])
        why = format_text("The server had no room for %s. The picture starts in %d s.",
                          system_at(watching->pilot.system).name, watching->wait_s);
    else if (watching->wait_s > 0)
        why = format_text("Watching is delayed. The picture starts in %d s.", watching->wait_s);
    else if (watching->pilot.name[0])
        why = format_text("%s is %s", watching->pilot.name,
                          watch_activity_text(&watching->pilot, server_state->welcome.mode).text);
    space_draw_backdrop(&ui->canvas, ui->renderer, ui->time_s);
    draw_in_middle(hud, ui->area, INK_INFO, why.text);
}

/* In the footer: the camera, the pilot and the delay. */
static void draw_caption(Ui *ui, const Connection *connection, CameraMode camera_mode)
{
    const MsgWatching *watching = &connection->server_state.watch.watching;
    ServerMode mode = connection->server_state.welcome.mode;
    bool placed = !connection->replay && mode == MODE_UNIVERSE;
    Rect row = ui->footer;
    ShortText camera = format_text(watching->delay_s ? "%s, %d s behind" : "%s",
                                   CAMERA_MODE_NAMES[camera_mode], watching->delay_s);
    camera.text[0] = (char)SDL_toupper(camera.text[0]);
    hud_print(ui, row, HUD_SMALL, ui_ink(ui, INK_DIM), ALIGN_RIGHT, camera.text);
    row.width -= text_width(ui->text_size, camera.text);
    if (!connection->view_state || camera_mode == CAMERA_MODE_SPLIT || !watching->pilot.name[0])
        return;
    bool remark = placed || watching->pilot.doing != ACTIVITY_FLYING;
    ShortText pilot = format_text(remark ? "%s, %s" : "%s", watching->pilot.name,
                                  watch_activity_text(&watching->pilot, mode).text);
    Team team = team_of(&connection->server_state, watching->pilot.name);
    hud_print(ui, row, HUD_NORMAL, ui_ink(ui, team == NO_TEAM ? INK_ACCENT : team_ink(team)),
              ALIGN_LEFT, pilot.text);
}

static void handle_keys(Connection *connection, ScreenStack *screens, Ui *ui,
                        SpectatorScreen *watching)
{
    if (ui_hint(ui, ACTION_CAMERA, "Camera"))
        set_camera_mode(connection, watching, (watching->camera_mode + 1) % CAMERA_MODE_COUNT);
    for (CameraMode camera_mode = 0; camera_mode < CAMERA_MODE_COUNT; camera_mode++)
        if (ui_pressed(ui, (Action)(ACTION_CAMERA_COCKPIT + camera_mode)))
            set_camera_mode(connection, watching, camera_mode);
    int step = -ui_pressed(ui, ACTION_PREVIOUS_PILOT);
    step += ui_hint(ui, ACTION_NEXT_PILOT, "Next pilot");
    if (step != 0) {
        connection_send(connection, &(Message){MSG_WATCH, .watch = {(int8_t)step}});
        watching->director.shot_s = 0;
    }
    if (ui_hint(ui, ACTION_PILOT_LIST, "Pilots"))
        screens_push(screens, &SCREEN_WATCH_LIST);
    if (ui_hint(ui, ACTION_MENU, "Menu"))
        screens_push(screens, screens->game_menu);
    if (watching->camera_mode == CAMERA_MODE_FREE ||
        watching->camera_mode == CAMERA_MODE_OVERVIEW) {
        ui_hint(ui, ACTION_CAMERA_AHEAD, "In");
        ui_hint(ui, ACTION_CAMERA_BACK, "Out");
        ui_hint(ui, ACTION_CAMERA_LEFT, "Left");
        ui_hint(ui, ACTION_CAMERA_RIGHT, "Right");
    }
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    SpectatorScreen *watching = state;
    Connection *connection = context->connection;
    Replay *replay = connection->replay;
    watching->elapsed_s = fmin(context->now_s - watching->frame_s, STEP_MAX_S);
    watching->frame_s = context->now_s;
    Message request;
    double played_s = watching->elapsed_s * (!replay ? 1 : replay->paused ? 0 : replay->speed);
    if (watching->camera_mode == CAMERA_MODE_DIRECTOR &&
        director_update(&watching->director, connection->view_state, played_s, &request))
        connection_send(connection, &request);

    Canvas whole = ui->canvas;
    int bar_height = (replay ? 7 : 2) * ui->cell_height / 2 + ui->cell_width;
    Rect bar = {0, whole.height - bar_height, whole.width, bar_height};
    ui->area = (Rect){0, 0, whole.width, bar.y};
    ui->canvas = canvas_part(&whole, ui->area);
    Hud hud = {.ui = ui};
    if (connection->view_state)
        draw_view(context->connection, &hud, watching, connection->view_state);
    else
        draw_waiting_message(&hud, &connection->server_state);
    hud_lay_out(&hud);
    draw_caption(ui, connection, watching->camera_mode);
    ui->time_s = replay ? replay_time_s(replay) : context->now_s;
    flight_draw_essentials(&connection->server_state, &hud, "");
    flight_draw_messages(context, &hud);
    if (connection->view_state && watching->camera_mode == CAMERA_MODE_OVERVIEW)
        label_overview(connection, &hud, watching);
    flight_end_hud(&connection->server_state, &hud);
    ui->time_s = context->now_s;

    ui->canvas = whole;
    canvas_fill(&whole, bar, COLOUR_BLACK);
    ui->area = (Rect){ui->cell_width, bar.y + ui->cell_width / 2, bar.width - 2 * ui->cell_width,
                      bar.height - ui->cell_width};
    Rect keys = ui_cut_bottom(ui, 1);
    if (replay) {
        Rect replay_keys = ui_cut_bottom(ui, 1);
        replay_controls_run(ui, replay, ui->area, replay_keys);
    }
    ui->footer = keys;
    handle_keys(context->connection, context->screens, ui, watching);
}

static void describe(const ScreenContext *context, const void *state, cJSON *json)
{
    const Connection *connection = context->connection;
    const WatchState *watch = &connection->server_state.watch;
    cJSON_AddStringToObject(json, "watching", watch->watching.pilot.name);
    cJSON_AddStringToObject(json, "camera",
                            CAMERA_MODE_NAMES[((const SpectatorScreen *)state)->camera_mode]);
    cJSON_AddBoolToObject(json, "second_pilot", watch->has_second);
    cJSON_AddNumberToObject(json, "delay_s", watch->watching.delay_s);
    const Replay *replay = connection->replay;
    if (!replay)
        return;
    cJSON *item = cJSON_AddObjectToObject(json, "replay");
    cJSON_AddNumberToObject(item, "tick", floor(replay->tick));
    cJSON_AddNumberToObject(item, "length", (double)replay->reader.length);
    cJSON_AddNumberToObject(item, "speed", replay->speed);
    cJSON_AddNumberToObject(item, "kills", replay->reader.kill_count);
    cJSON_AddBoolToObject(item, "paused", replay->paused);
}

const Screen SCREEN_SPECTATING = {.name = "spectating",
                                  .contexts = CONTEXT_WATCHING,
                                  .background = BACKGROUND_NONE,
                                  .state_size = sizeof(SpectatorScreen),
                                  .frame = frame,
                                  .describe = describe};

const Screen SCREEN_REPLAY = {.name = "replay",
                              .contexts = CONTEXT_WATCHING,
                              .background = BACKGROUND_NONE,
                              .state_size = sizeof(SpectatorScreen),
                              .frame = frame,
                              .describe = describe};
