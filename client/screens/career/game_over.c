/* The death scene. The camera drifts through the wreckage, behind a summary of what was lost. */
#include <math.h>

#include "client/screens/career/career.h"
#include "client/screens/career/page.h"
#include "client/screens/hud/hud.h"
#include "client/screens/training/training.h"

enum { PIECES = 7 };

/* Keys are ignored for this long, so that one still held from the fight does not dismiss the scene.
 */
static const double SHORTEST_S = 1;
static const double DRIFT_UNITS_PER_S = 60, SCATTER_UNITS_PER_S = 45;

typedef struct {
    double began_s;
    uint64_t seed;
} Scene;

static void open_scene(ScreenContext *context, void *state)
{
    *(Scene *)state = (Scene){context->now_s, SDL_GetPerformanceCounter()};
    audio_play(context->audio, SOUND_EXPLOSION);
}

/* The generator starts from the same seed in every frame, so the scene depends only on its age. */
static void draw_wreckage(const Ui *ui, const Scene *scene, ObjectType ship)
{
    Rng rng = {scene->seed};
    double age_s = ui->time_s - scene->began_s, roll = rng_real(&rng, -0.3, 0.3) * age_s;
    Vec3 wreck = {0, 0, 700};
    Pose eye = pose_facing((Vec3){0, 0, -DRIFT_UNITS_PER_S * age_s}, (Vec3){0, 0, 1},
                           (Vec3){sin(roll), cos(roll), 0});
    Contact pieces[PIECES];
    Blast blasts[PIECES + 1];
    ViewState view_state = {.time_s = age_s, .viewer = eye, .contacts = pieces, .blasts = blasts};
    Pose pose = POSE_ORIGIN;
    pose.position = wreck;
    if (age_s < BLAST_SECONDS)
        blasts[view_state.blast_count++] = (Blast){ship, frame_pose_in(&eye, &pose), age_s, 0};
    for (int i = 0; i < PIECES; i++) {
        ObjectType type = rng_chance(&rng, 128) ? TYPE_CANISTER : TYPE_ALLOY_PLATE;
        double burst_s = rng_chance(&rng, 128) ? rng_real(&rng, 0.5, 4) : INFINITY;
        Vec3 way = rng_direction(&rng);
        double spin = rng_real(&rng, -2, 2) * age_s + i;
        pose = pose_facing(vec_along(wreck, way, SCATTER_UNITS_PER_S * (age_s + 3)),
                           (Vec3){sin(spin), 0.3, cos(spin)}, (Vec3){sin(spin / 2), 2, 0});
        pose = frame_pose_in(&eye, &pose);
        if (age_s < burst_s)
            pieces[view_state.contact_count++] =
                (Contact){.slot = (Slot)i, .type = type, .pose = pose, .name = ""};
        else if (age_s < burst_s + BLAST_SECONDS)
            blasts[view_state.blast_count++] =
                (Blast){type, pose, age_s - burst_s, (uint32_t)i + 1};
    }
    space_draw(&ui->canvas, ui->renderer, &view_state,
               &(SpaceView){.outside = true, .eye = POSE_ORIGIN, .bare = true});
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

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    const Scene *scene = state;
    CareerState *career_state = career_of(context);
    const DeathReport *loss = &career_state->loss;
    draw_wreckage(ui, scene, hull_spec(career_state->commander.hull)->type);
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
