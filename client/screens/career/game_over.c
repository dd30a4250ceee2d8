/* The death scene. The wreck drifts on through its pieces, behind a summary of what was lost. */
#include "client/screens/career/career.h"
#include "client/screens/career/page.h"
#include "client/screens/hud/hud.h"
#include "client/screens/training/training.h"
#include "common/base/util.h"

/* Keys are ignored for this long, so that one still held from the fight does not dismiss the scene.
 */
static const double SHORTEST_S = 1;

typedef struct {
    double began_s;
    ViewState sky; /* what is left to see once the server has cleared the wreck */
    Contact bodies[2];
} Scene;

static void open_scene(ScreenContext *context, void *state)
{
    Scene *scene = state;
    scene->began_s = context->now_s;
    scene->sky = (ViewState){.viewer = POSE_ORIGIN, .contacts = scene->bodies};
    audio_play(context->audio, SOUND_EXPLOSION);
}

static ShortText cause_of_death(const MsgKill *kill)
{
    ObjectKind kind = object_kind(kill->killer_type);
    bool culprit = kill->cause == CAUSE_LASER || kill->cause == CAUSE_COLLISION;
    if (kill->killer[0])
        return format_text("Lost to %s from %s", cause_words(kill->cause), kill->killer);
    if (culprit && kind != KIND_NONE)
        return format_text("Lost to %s: %s", cause_words(kill->cause),
                           object_spec(kill->killer_type)->name);
    return format_text("Lost to %s", cause_words(kill->cause));
}

static void print_line(Ui *ui, Ink ink, const char *text)
{
    hud_print(ui, ui_cut_top(ui, 1), HUD_NORMAL, ui_ink(ui, ink), ALIGN_CENTRE, text);
}

static void draw_losses(Ui *ui, const CareerState *career_state)
{
    const DeathReport *loss = &career_state->loss;
    ui->area = ui_cut_bottom(ui, 4);
    if (career_state->has_saved_game) {
        print_line(ui, INK_TEXT,
                   format_text("Your last save is at %s, with %s Cr.",
                               career_state_here(career_state)->name,
                               format_credits(career_state->commander.cash_tenths).text)
                       .text);
        return;
    }
    print_line(
        ui, INK_CAUTION,
        format_text("The insurers took %s Cr.", format_credits(loss->insurance_tenths).text).text);
    if (loss->cargo_t > 0)
        print_line(ui, INK_CAUTION,
                   format_text("%d t of cargo went with the ship.", loss->cargo_t).text);
    print_line(
        ui, INK_TEXT,
        format_text("Another ship waits at %s.", career_state_here(career_state)->name).text);
}

static void remember_sky(Scene *scene, const ViewState *live)
{
    ViewState *sky = &scene->sky;
    *sky = (ViewState){.time_s = live->time_s,
                       .viewer = live->viewer,
                       .system = live->system,
                       .type = live->type,
                       .contacts = scene->bodies};
    for (int i = 0; i < live->contact_count && sky->contact_count < COUNT_OF(scene->bodies); i++)
        if (object_is_body(live->contacts[i].type)) {
            scene->bodies[sky->contact_count] = live->contacts[i];
            scene->bodies[sky->contact_count++].name = "";
        }
}

static void draw_wreckage(Scene *scene, Ui *ui, const ViewState *live)
{
    if (live)
        remember_sky(scene, live);
    SpaceView view = {
        .outside = true, .eye = space_chase_eye(ui->renderer, scene->sky.type), .bare = true};
    view.eye.position.y = 0; /* which puts the wreck between the two blocks of text */
    space_draw(&ui->canvas, ui->renderer, live ? live : &scene->sky, &view);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Scene *scene = state;
    CareerState *career_state = career_of(context);
    const DeathReport *loss = &career_state->loss;
    draw_wreckage(scene, ui, context->connection->view_state);
    hud_inset(ui);
    ui->footer = ui_cut_bottom(ui, 1);
    ui_cut_top(ui, 2);
    hud_print(ui, ui_cut_top(ui, 3), HUD_HUGE, ui_ink(ui, INK_WARNING), ALIGN_CENTRE, "GAME OVER");
    print_line(ui, INK_TEXT, cause_of_death(&loss->kill).text);
    if (ui->time_s < scene->began_s + SHORTEST_S)
        return;
    if (!career_state->commander
             .docked) { /* the new ship has not come yet, as when the server cannot save */
        if (ui_hint(ui, ACTION_BACK, "Menu"))
            screens_push(context->screens, context->screens->game_menu);
        return;
    }

    bool borrowed = context->training->course != COURSE_NONE;
    if (!borrowed)
        draw_losses(ui, career_state);
    if (ui_hint(ui, ACTION_ACCEPT, borrowed ? "Go on" : "Fly again") || ui_pressed(ui, ACTION_BACK))
        career_state->loss = (DeathReport){0};
}

const Screen SCREEN_GAME_OVER = {.name = "game_over",
                                 .contexts = CONTEXT_MENU,
                                 .background = BACKGROUND_NONE,
                                 .state_size = sizeof(Scene),
                                 .frame = frame,
                                 .open = open_scene};
