/* The pilot's view. The key logger sends the flight controls to the server by itself, so this
 * screen only draws the result. */
#include <math.h>

#include "client/screens/career/career.h"
#include "client/screens/career/community.h"
#include "client/screens/career/job_hud.h"
#include "client/screens/career/page.h"
#include "client/screens/flight/flight.h"
#include "client/screens/hud/target_panel.h"
#include "client/screens/social/social.h"
#include "client/screens/training/training.h"
#include "client/state/format.h"
#include "common/base/util.h"

static const double REMINDER_S = 12;

typedef struct {
    double launched_s;
    DamageFlash damage;
    TargetTracker target;
    bool outside;
} Flight;

static void open_flight(ScreenContext *context, void *state)
{
    /* A career shows its own launch tunnel, and shows the reminder of the keys only to beginners.
     */
    const CareerState *career_state = &context->connection->server_state.career_state;
    bool beginner =
        career_state->travel == TRAVEL_LAUNCHED && commander_points(&career_state->commander) == 0;
    ((Flight *)state)->launched_s = context->now_s - (!career_state->open ? 0
                                                      : beginner          ? LAUNCH_TUNNEL_S
                                                                          : REMINDER_S);
    if (!career_state->open)
        audio_play(context->audio, SOUND_LAUNCH);
}

/* Enough keys for a first fight. */
static void draw_reminder(Hud *hud, double opacity)
{
    static const struct {
        const char *label;
        Action actions[2];
        bool steers;
    } KEYS[] = {
        {"Roll", {ACTION_ROLL_LEFT, ACTION_ROLL_RIGHT}, true},
        {"Pitch", {ACTION_DIVE, ACTION_CLIMB}, true},
        {"Speed", {ACTION_FASTER, ACTION_SLOWER}, false},
        {"Laser", {ACTION_FIRE}, false},
        {"Missile", {ACTION_ARM_MISSILE, ACTION_FIRE_MISSILE}, false},
        {"All keys", {ACTION_HELP}, false},
    };
    enum { LABEL_COLUMNS = 8 };
    const Ui *ui = hud->ui;
    int height = ui->cell_height;
    Rect row =
        hud_take(hud, HUD_BOTTOM_LEFT, hud->free[HUD_BOTTOM_LEFT].width, COUNT_OF(KEYS) * height);
    if (row.height == 0)
        return;
    row.height = height;
    for (int i = 0; i < COUNT_OF(KEYS); i++, row.y += height) {
        hud_print(ui, row, HUD_SMALL, colour_fade(ui_ink(ui, INK_TEXT), opacity), ALIGN_LEFT,
                  KEYS[i].label);
        Rect rest = row;
        rest.x += LABEL_COLUMNS * ui->cell_width;
        if (KEYS[i].steers && (ui->keys->pad_in_use || ui->keys->bindings.mouse_flight)) {
            ui_draw_keycap(ui, rest, ui->keys->pad_in_use ? "Left stick" : "Mouse", opacity);
            continue;
        }
        for (int j = 0; j < COUNT_OF(KEYS[i].actions) && KEYS[i].actions[j]; j++) {
            Action action = KEYS[i].actions[j];
            BindingLabel key = KEYS[i].steers
                                   ? bindings_label(&ui->keys->bindings, action, DEVICE_KEYS, 2)
                                   : ui_keycap(ui, action);
            rest.x += ui_draw_keycap(ui, rest, key.text, opacity) + ui->cell_width / 2;
        }
    }
}

static void draw_death(Hud *hud, const KillFeedEntry *death)
{
    const MsgKill *kill = &death->kill;
    hud_headline(hud, ui_ink(hud->ui, INK_WARNING), "SHIP DESTROYED", "");
    /* The message that gives the cause may not have arrived yet. */
    double wait_s = death->line.since_s + kill->respawn_s - hud->ui->time_s;
    if (!kill->you_died || wait_s <= -1)
        return;
    ShortText cause = format_text("by %s%s%s", cause_words(kill->cause),
                                  kill->killer[0] ? " from " : "", kill->killer);
    hud_write(hud, HUD_TOP, HUD_NORMAL, ui_ink(hud->ui, INK_TEXT), cause.text);
    hud_write(hud, HUD_TOP, HUD_NORMAL, ui_ink(hud->ui, INK_DIM),
              format_text("New ship in %.0f", fmax(ceil(wait_s), 1)).text);
}

/* Everything that is written over the view, the most important first. */
static void draw_hud(ScreenContext *context, Hud *hud, const SpaceView *view, double flown_s)
{
    const Connection *connection = context->connection;
    const ServerState *server_state = &connection->server_state;
    bool wrecked = connection->view_state->cockpit.lamps & LAMP_WRECKED;
    career_draw_header(&server_state->career_state, hud);
    flight_draw_essentials(server_state, hud,
                           wrecked         ? ""
                           : view->outside ? "Outside view"
                                           : hud_view_name(connection->view_state->view));
    training_draw_hud(connection, context->training, hud);
    job_hud_draw(connection, hud);
    if (wrecked && server_state->match.state.phase != PHASE_ENDING)
        draw_death(hud, &server_state->own_death);
    events_draw_hud(server_state, hud);
    target_panel_draw(hud, connection->view_state, view->target);
    career_draw_hud(connection, context->training, hud);
    flight_draw_messages(context, hud);
    if (!wrecked && flown_s >= LAUNCH_TUNNEL_S && flown_s < REMINDER_S && !hud->ui->inactive &&
        !training_hides_keys(context->training))
        draw_reminder(hud, fmin(REMINDER_S - flown_s, 1));
    flight_end_hud(server_state, hud);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Flight *flight = state;
    const ViewState *view_state = context->connection->view_state;
    double flown_s = context->now_s - flight->launched_s;
    bool wrecked = view_state->cockpit.lamps & LAMP_WRECKED;
    flight->outside ^= ui_pressed(ui, ACTION_OUTSIDE_VIEW);
    for (Action action = ACTION_VIEW_FRONT; action <= ACTION_VIEW_RIGHT; action++)
        flight->outside &= !ui_pressed(ui, action);

    /* The wing's target stands in for the pilot's own, and has the arrow while it lasts. */
    const Contact *own = target_track(&flight->target, view_state, context->now_s);
    const Contact *shared = wing_target(context->connection);
    SpaceView view = {.outside = (flight->outside || wrecked) && view_state->aboard,
                      .eye = space_chase_eye(ui->renderer, view_state->type),
                      .damage = &flight->damage,
                      .target = own ? own : shared,
                      .goal = shared                       ? &shared->pose.position
                              : view_state->goal_is_object ? &view_state->goal
                                                           : training_goal(context->training)};
    bool hidden = page_is_open(context->screens);
    if (hidden) /* otherwise old hits would flash when the page closes */
        flight->damage = (DamageFlash){0};
    Hud hud = {.ui = ui};
    bool launching = flown_s < LAUNCH_TUNNEL_S;
    hud_draw_cockpit(&hud, view_state, hidden || launching ? NULL : &view);
    if (hidden)
        return;
    if (launching) {
        Canvas window = canvas_part(&ui->canvas, ui->area);
        space_draw_tunnel(&window, ui->renderer, TUNNEL_LAUNCH, flown_s / LAUNCH_TUNNEL_S);
    }
    hud_lay_out(&hud);
    chat_reserve_strip(context->screens, &hud);
    draw_hud(context, &hud, &view, flown_s);
}

const Screen SCREEN_FLIGHT = {.name = "flight",
                              .contexts = CONTEXT_FLYING,
                              .background = BACKGROUND_NONE,
                              .is_cockpit = true,
                              .state_size = sizeof(Flight),
                              .frame = frame,
                              .open = open_flight};
