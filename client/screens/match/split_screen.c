/* Split screen: two views, with player 1's on top, above a twin dashboard. Each player gets a Ui of
 * their own, so the code that is shared with the ordinary screens works unchanged. */
#include "client/render/dashboard.h"
#include "client/screens/hud/target_panel.h"
#include "client/screens/hud/view_json.h"
#include "client/screens/match/match.h"
#include "client/screens/match/scoreboard.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { KEY_ROWS = 3, ROWS_FOR_KEYS = 15 /* with fewer rows, there is no room to show the keys */ };

typedef struct {
    UiState memory[SPLIT_PLAYERS];
    DamageFlash damage[SPLIT_PLAYERS];
    TargetTracker targets[SPLIT_PLAYERS];
    bool flying;
    double launched_s;
} SplitScreen;

static Ui begin_player(const Ui *shared, Split *split, SplitScreen *screen, int player,
                       InputContext contexts)
{
    Ui ui = *shared;
    ui.keys = &split->keys[player];
    keylog_set_contexts(ui.keys, shared->inactive ? 0 : contexts);
    ui.memory = &screen->memory[player];
    ui_begin(&ui);
    return ui;
}

static void end_player(ScreenStack *screens, Ui *ui)
{
    if (ui_pressed(ui, ACTION_MENU))
        screens_push(screens, screens->game_menu);
    ui_end(ui);
}

static void draw_keys(Ui *ui)
{
    static const struct {
        const char *label;
        Action actions[4];
    } GROUPS[KEY_ROWS][2] = {
        {{"Fly", {ACTION_DIVE, ACTION_ROLL_LEFT, ACTION_CLIMB, ACTION_ROLL_RIGHT}}, {"", {0}}},
        {{"Speed", {ACTION_FASTER, ACTION_SLOWER}}, {"Laser", {ACTION_FIRE}}},
        {{"Missile", {ACTION_ARM_MISSILE, ACTION_FIRE_MISSILE}}, {"E.C.M.", {ACTION_ECM}}},
    };
    enum { LABEL_COLUMNS = 8 };
    for (int line = KEY_ROWS - 1; line >= 0; line--) {
        Rect row = ui_cut_bottom(ui, 1);
        for (int half = 0; half < 2; half++) {
            const Action *actions = GROUPS[line][half].actions;
            Rect rest = {row.x + half * row.width * 3 / 5, row.y, row.width, row.height};
            int end =
                row.x + (half == 0 && GROUPS[line][1].actions[0] ? row.width * 3 / 5
                                                                 : row.width + 2 * ui->cell_width);
            hud_print(ui, rest, HUD_SMALL, ui_ink(ui, INK_DIM), ALIGN_LEFT,
                      GROUPS[line][half].label);
            rest.x += LABEL_COLUMNS * ui->cell_width;
            for (int i = 0; i < 4 && actions[i]; i++) {
                BindingLabel key = ui_keycap(ui, actions[i]);
                if (rest.x + ui_keycap_width(ui, key.text) > end)
                    key = (BindingLabel){"…"};
                if (key.text[0])
                    rest.x += ui_draw_keycap(ui, rest, key.text, 1) + ui->cell_width / 2;
            }
        }
    }
}

static void choose_device_row(Ui *ui, Split *split, int player)
{
    int way = ui_stepper(ui, "Controls", split_device_name(split, player).text);
    if (way)
        split_step_device(split, player, way);
}

/* Player 1 also sets up a seat that neither of them has. */
static int player_at(const Split *split, Team seat)
{
    return split->second.server_state.match.state.you_fly &&
           split->second.server_state.match.state.your_team == seat;
}

static void run_setup(ScreenContext *context, Ui *shared, SplitScreen *screen)
{
    Split *split = context->split;
    Rect columns[TEAM_COUNT];
    space_draw_backdrop(&shared->canvas, shared->renderer, shared->time_s);
    duel_setup_page(shared, &context->connection->server_state.match, columns);
    for (int player = 0; player < SPLIT_PLAYERS; player++) {
        Ui ui = begin_player(shared, split, screen, player, CONTEXT_MENU | CONTEXT_WATCHING);
        for (Team seat = 0; seat < TEAM_COUNT; seat++) {
            if (player_at(split, seat) != player)
                continue;
            ui.area = columns[seat];
            ui.footer = (Rect){ui.area.x, shared->footer.y, ui.area.width, shared->footer.height};
            Connection *connection = split->connections[player];
            bool own = connection->server_state.match.state.your_team == seat;
            bool choose_device = own && split->device_count > 0;
            if (own && ui_rows(&ui) >= ROWS_FOR_KEYS + choose_device)
                draw_keys(&ui);
            duel_setup_options(&ui, connection, seat, split->device_count > 0);
            if (choose_device)
                choose_device_row(&ui, split, player);
            if (own)
                duel_setup_buttons(&ui, connection);
        }
        if (player == 0 && ui_hint(&ui, ACTION_MENU, "Menu"))
            screens_push(context->screens, context->screens->game_menu);
        end_player(context->screens, &ui);
    }
    shared->footer.x += shared->footer.width; /* the players have filled it */
    shared->footer.width = 0;
}

static void run_half(Ui *ui, Connection *connection, DamageFlash *damage, TargetTracker *tracker)
{
    const ViewState *view_state = connection->view_state;
    const ServerState *server_state = &connection->server_state;
    bool wrecked = view_state->aboard && view_state->cockpit.lamps & LAMP_WRECKED;
    /* Each half is a crop of the whole view, at the same scale. */
    SpaceView view = {.outside = wrecked, .zoom = wrecked ? 1 : SPLIT_PLAYERS, .damage = damage};
    if (wrecked)
        view.eye = space_chase_eye(ui->renderer, view_state->type);
    view.target = target_track(tracker, view_state, ui->time_s);
    Hud hud = {.ui = ui};
    hud_draw_view(&hud, ui->area, view_state, view);

    hud_lay_out(&hud);
    match_draw_clock(&hud, server_state);
    hud_write(&hud, HUD_LEFT, HUD_SMALL, ui_ink(ui, INK_TEXT),
              wrecked ? "Ship destroyed" : hud_view_name(view_state->view));
    match_draw_verdict(&hud, &server_state->match);
    match_handle_ready_key(ui, connection);
    target_panel_draw(&hud, view_state, view.target);
    hud_write_notice(&hud, &server_state->notice);
    hud_draw_labels(&hud);
}

static void draw_toast(const Ui *ui, Toast *toast)
{
    double opacity = ui->inactive ? 0 : toast_take(toast, ui->time_s);
    hud_print(ui, ui->footer, HUD_SMALL, colour_fade(ui_ink(ui, INK_INFO), opacity), ALIGN_CENTRE,
              toast->message.text);
}

static void run_flight(ScreenContext *context, Ui *shared, SplitScreen *screen)
{
    Split *split = context->split;
    int width = shared->canvas.width, panel = dashboard_height(width, shared->canvas.height);
    int half = (shared->canvas.height - panel) / SPLIT_PLAYERS;
    Rect views = {0, 0, width, SPLIT_PLAYERS * half};
    Canvas dashboard = canvas_part(
        &shared->canvas, (Rect){0, views.height, width, shared->canvas.height - views.height});
    dashboard_draw_twin(&dashboard, shared->renderer, context->connection->view_state,
                        split->second.view_state);
    for (int player = SPLIT_PLAYERS - 1; player >= 0; player--) {
        Ui ui = begin_player(shared, split, screen, player, CONTEXT_FLYING);
        ui.area = (Rect){0, player * half, width, half};
        run_half(&ui, split->connections[player], &screen->damage[player],
                 &screen->targets[player]);
        if (player == SPLIT_PLAYERS - 1) /* its footer is free, and is next to the dashboard */
            draw_toast(&ui, context->toast);
        else
            shared->footer = ui.footer; /* for the badges */
        if (player == 0 && scoreboard_wanted(&ui, &context->connection->server_state))
            scoreboard_draw(&ui, &context->connection->server_state);
        end_player(context->screens, &ui);
    }
    context->connection->server_state.radio.feed_shown_s = context->now_s; /* there is no room */
    double flown_s = context->now_s - screen->launched_s;
    Canvas window = canvas_part(&shared->canvas, views);
    if (flown_s < LAUNCH_TUNNEL_S)
        space_draw_tunnel(&window, shared->renderer, TUNNEL_LAUNCH, flown_s / LAUNCH_TUNNEL_S);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    SplitScreen *screen = state;
    const MatchStatus *status = &context->connection->server_state.match;
    bool flying = context->connection->view_state && context->split->second.view_state;
    if (flying && !screen->flying) {
        screen->launched_s = context->now_s;
        audio_play(context->audio, SOUND_LAUNCH);
    }
    screen->flying = flying;
    if (flying) {
        run_flight(context, ui, screen);
    } else if (status->duelling) {
        run_setup(context, ui, screen);
    } else {
        canvas_clear(&ui->canvas);
        hud_print(ui, ui->area, HUD_NORMAL, ui_ink(ui, INK_TEXT), ALIGN_CENTRE,
                  "Player 2 is joining");
        if (ui_pressed(ui, ACTION_BACK))
            connection_leave(context->connection);
    }
}

static void describe(const ScreenContext *context, UNUSED const void *state, cJSON *json)
{
    if (!context->split)
        return;
    cJSON *second = cJSON_AddObjectToObject(json, "second");
    view_state_describe(context->split->second.view_state, second);
    server_state_describe(&context->split->second.server_state, context->now_s, second);
}

const Screen SCREEN_SPLIT = {.name = "split",
                             .contexts = CONTEXT_MENU,
                             .background = BACKGROUND_NONE,
                             .state_size = sizeof(SplitScreen),
                             .frame = frame,
                             .describe = describe};
