/* The combat demo, act by act. The server runs the fight and keeps the clock; the acts round it,
 * and the stand-in, are the client's. */
#include "client/screens/hud/hud.h"
#include "client/screens/training/course.h"
#include "client/screens/training/crawl.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

/* To watch the last ship burn; and to show the stand-in's death, or give up on their fight. */
static const double AFTERMATH_S = 3, MOURNING_S = 7, UNATTENDED_FIGHT_S = 300;
enum { OFFER_COLUMNS = 44, OFFER_ROWS = 7 };

static const char OPENING[] = "WITCHSPACE\n\n"
                              "A TRIBUTE TO ELITE\nBY IAN BELL AND\nDAVID BRABEN\n\n"
                              "NOBODY LEAVES LAVE\nWITHOUT A LICENCE.\nYOURS COSTS THREE\n"
                              "PIRATES.\n\n"
                              "THE CLOCK WILL RUN.\nEACH MISSILE ADDS\nONE MINUTE.\n";

ShortText demo_time_words(int seconds)
{
    return format_text("%02d min %02d sec", seconds / 60, seconds % 60);
}

static ShortText crawl_text(const Demo *demo)
{
    if (demo->act == ACT_OPENING)
        return format_text("%s", OPENING);
    return format_text("THE SKY IS CLEAR IN\n%s\n%s\nLICENCE GRANTED.\n\n"
                       "A COBRA WAITS AT LAVE\nWITH 100 CREDITS,\n3 MISSILES AND\nA FULL TANK.\n\n"
                       "THE REST IS UP TO\nYOU, COMMANDER.\n",
                       format_upper(demo_time_words(demo->seconds).text).text,
                       demo->record ? "YOUR BEST YET!\n" : "");
}

static void enter(App *app, DemoAct act)
{
    Demo *demo = &app->training.demo;
    demo->act = act;
    demo->since_s = app->now_s;
    demo->asked = false;
}

void demo_start(App *app)
{
    course_begin(app, COURSE_DEMO);
    enter(app, ACT_OPENING);
}

void demo_start_unattended(App *app)
{
    demo_start(app);
    Demo *demo = &app->training.demo;
    demo->unattended = true;
    demo->began_s = app->now_s;
    demo->pilot.fighter.rng = (Rng){SDL_GetPerformanceCounter()};
    /* The player's own keys come back with their preferences, when it ends. */
    bindings_init(&app->keys.bindings, SCHEME_STANDARD);
    app->keys.input_settings = (InputSettings){.damping = true, .recentre = true};
}

void demo_give_up(App *app)
{
    enter(app, ACT_OFFER);
}

static void draw_unattended_sign(const Ui *ui, Rect row)
{
    double strength = 0.6 + 0.4 * style_pulse(&ui->renderer->style, ui->time_s, 0.5);
    hud_print(ui, row, HUD_SMALL, colour_fade(ui_ink(ui, INK_INFO), strength), ALIGN_LEFT,
              "DEMO: press any key");
}

static void crawl_frame(App *app, Ui *ui, UNUSED void *state)
{
    const Demo *demo = &app->training.demo;
    ShortText text = crawl_text(demo);
    double age_s = app->now_s - demo->since_s, left_s = crawl_seconds(text.text) - age_s;
    crawl_draw(&ui->canvas, text.text, age_s,
               colour_fade(ui_ink(ui, INK_ACCENT), clamp(left_s, 0, 1)));
    hud_inset(ui);
    ui->footer = ui_cut_top(ui, 1);
    if (demo->unattended)
        draw_unattended_sign(ui, ui->footer);
    else if (ui_hint(ui, ACTION_ACCEPT, demo->act == ACT_OPENING ? "Fight" : "Go on"))
        left_s = 0;
    else if (ui_hint(ui, ACTION_BACK, "Skip"))
        demo_give_up(app);
    if (left_s <= 0)
        enter(app, demo->act == ACT_OPENING ? ACT_ENTRANCE : ACT_OFFER);
}

static const Screen SCREEN_CRAWL = {
    .name = "scroll", .contexts = CONTEXT_MENU, .frame = crawl_frame};

/* The cockpit, with no sights and no controls. */
static void entrance_frame(App *app, Ui *ui, UNUSED void *state)
{
    if (app->connection.view_state)
        hud_draw_cockpit(ui, app->connection.view_state, &(SpaceView){.bare = true});
    hud_inset(ui);
    ui->footer = ui_cut_top(ui, 1);
    if (app->training.demo.unattended)
        draw_unattended_sign(ui, ui->footer);
    else if (ui_hint(ui, ACTION_BACK, "Skip"))
        demo_give_up(app);
}

static const Screen SCREEN_ENTRANCE = {
    .name = "entrance", .contexts = CONTEXT_MENU, .frame = entrance_frame};

static void offer_frame(App *app, Ui *ui, UNUSED void *state)
{
    Demo *demo = &app->training.demo;
    int best_s = app->profile.preferences.demo_best_seconds;
    ui_panel(ui, "Combat demo", OFFER_COLUMNS, OFFER_ROWS);
    ui_labelled_value(ui, "Your time", "%s", demo->won ? demo_time_words(demo->seconds).text : "-");
    ui_labelled_value(ui, "Best time", "%s", best_s ? demo_time_words(best_s).text : "-");
    ui_cut_top(ui, 1);
    course_offer_career(app, ui);
    if (ui_button(ui, "Fight again")) {
        *demo = (Demo){.take = demo->take};
        enter(app, ACT_ENTRANCE);
    }
    if (ui_button(ui, "Take the tutorial")) {
        course_end(app);
        tutorial_start(app);
    }
    course_offer_title(app, ui);
}

static const Screen SCREEN_OFFER = {
    .name = "offer", .contexts = CONTEXT_MENU, .frame = offer_frame};

const Screen *demo_home(const App *app)
{
    switch (app->training.demo.act) {
    case ACT_OPENING:
    case ACT_CLOSING:
        return &SCREEN_CRAWL;
    case ACT_ENTRANCE:
        return &SCREEN_ENTRANCE;
    case ACT_OFFER:
        return &SCREEN_OFFER;
    default:
        return NULL;
    }
}

/* Once in an act, as soon as there is a server to ask. */
static void ask_for(App *app, Drill drill)
{
    Demo *demo = &app->training.demo;
    CareerState *career_state = &app->connection.server_state.career_state;
    if (demo->asked || !career_state->open)
        return;
    demo->asked = true;
    demo->take = (uint8_t)(demo->take % UINT8_MAX + 1);
    career_state->loss = (Loss){0};
    app->keys.view = VIEW_FRONT;
    connection_send(&app->connection, &(Message){MSG_DRILL, .drill = {demo->take, drill, true}});
}

bool demo_note_result(Demo *demo, const MsgDrillReport *report, int *best_s)
{
    demo->won = report->phase == DRILL_PASSED;
    demo->record = demo->won && !demo->unattended && (*best_s == 0 || report->seconds < *best_s);
    if (demo->record)
        *best_s = report->seconds;
    return demo->record;
}

static void finish_fight(App *app, const MsgDrillReport *report)
{
    Demo *demo = &app->training.demo;
    if (demo_note_result(demo, report, &app->profile.preferences.demo_best_seconds))
        app_save_preferences(app);
    if (demo->unattended)
        demo_pilot_release_keys(&app->keys);
    enter(app, ACT_OVER);
}

static void run_fight(App *app)
{
    Demo *demo = &app->training.demo;
    ServerState *server_state = &app->connection.server_state;
    demo->seconds = server_state->drill.seconds;
    if (server_state->drill.missiles_fired > demo->penalties)
        timed_text_set(&server_state->notice, app->now_s, "MISSILE PENALTY: %d SECONDS",
                       MISSILE_PENALTY_SECONDS);
    demo->penalties = server_state->drill.missiles_fired;
    if (demo->unattended && app->connection.view_state)
        demo_pilot_fly(&demo->pilot, app->connection.view_state, &app->keys);

    if (server_state->drill.phase != DRILL_RUNNING)
        finish_fight(app, &server_state->drill);
    else if (demo->unattended && demo->seconds > UNATTENDED_FIGHT_S)
        demo_give_up(app);
}

/* The death scene comes up by itself, and stays until it is dismissed. */
static void run_aftermath(App *app, double age_s)
{
    Demo *demo = &app->training.demo;
    const CareerState *career_state = &app->connection.server_state.career_state;
    if (demo->won && age_s >= AFTERMATH_S)
        enter(app, ACT_CLOSING);
    else if (!demo->won && career_state->commander.docked &&
             (!career_state->loss.unseen || (demo->unattended && age_s >= MOURNING_S)))
        enter(app, ACT_OFFER);
}

void demo_run(App *app)
{
    Demo *demo = &app->training.demo;
    const MsgDrillReport *report = &app->connection.server_state.drill;
    if (demo->unattended && (app->last_input_s > demo->began_s || demo->act == ACT_OFFER)) {
        course_end(app);
        return;
    }
    switch (demo->act) {
    case ACT_OPENING:
        break;
    case ACT_ENTRANCE:
        ask_for(app, DRILL_DEMO);
        if (demo->asked && report->take == demo->take && report->phase >= DRILL_RUNNING)
            enter(app, ACT_FIGHT);
        break;
    case ACT_FIGHT:
        run_fight(app);
        break;
    case ACT_OVER:
        run_aftermath(app, app->now_s - demo->since_s);
        break;
    default:
        ask_for(app, DRILL_BERTH); /* out of harm's way, and out of earshot */
    }
}

void demo_draw_hud(App *app, Ui *ui)
{
    const Demo *demo = &app->training.demo;
    Rect view = ui->area;
    hud_print(ui, ui_cut_top(ui, 2), HUD_LARGE, ui_ink(ui, demo->won ? INK_GOOD : INK_ACCENT),
              ALIGN_RIGHT, format_text("%02d:%02d", demo->seconds / 60, demo->seconds % 60).text);
    hud_print(ui, ui_cut_top(ui, 1), HUD_SMALL, ui_ink(ui, INK_TEXT), ALIGN_RIGHT,
              format_text("%s left",
                          format_count(app->connection.server_state.drill.ships_left, "ship").text)
                  .text);
    if (demo->penalties > 0)
        hud_print(ui, ui_cut_top(ui, 1), HUD_SMALL, ui_ink(ui, INK_CAUTION), ALIGN_RIGHT,
                  format_text("%d s for missiles", demo->penalties * MISSILE_PENALTY_SECONDS).text);
    ui->footer = ui_cut_bottom(ui, 1);
    if (demo->unattended)
        draw_unattended_sign(ui, ui->footer);
    else if (demo->act == ACT_FIGHT && ui_hint(ui, ACTION_JUMP, "Skip the demo"))
        demo_give_up(app);
    ui->area = view;
}

void demo_describe(const App *app, cJSON *json)
{
    static const char *const ACTS[] = {"opening", "entrance", "fight", "over", "closing", "offer"};
    const Demo *demo = &app->training.demo;
    cJSON_AddStringToObject(json, "act", ACTS[demo->act]);
    cJSON_AddBoolToObject(json, "unattended", demo->unattended);
    cJSON_AddBoolToObject(json, "won", demo->won);
    cJSON_AddNumberToObject(json, "ships_left", app->connection.server_state.drill.ships_left);
    cJSON_AddNumberToObject(json, "seconds", demo->seconds);
    cJSON_AddNumberToObject(json, "best_seconds", app->profile.preferences.demo_best_seconds);
}
