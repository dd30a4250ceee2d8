/* The combat demo, as a sequence of acts. The server runs the fight and times it. The client runs
 * the acts before and after, and the demo pilot. */
#include "client/screens/hud/hud.h"
#include "client/screens/training/course.h"
#include "client/screens/training/crawl.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

/* How long to show the last explosion and the demo pilot's death, and the time limit of an
 * unattended fight. */
static const double AFTERMATH_S = 3, DEATH_SCENE_S = 7, UNATTENDED_FIGHT_S = 90;
enum { OFFER_COLUMNS = 44, OFFER_ROWS = 7 };

static const char OPENING[] = "WITCHSPACE\n\n"
                              "A TRIBUTE TO ELITE\nBY IAN BELL AND\nDAVID BRABEN\n\n"
                              "NOBODY LEAVES LAVE\nWITHOUT A LICENCE.\nYOURS COSTS THREE\n"
                              "PIRATES.\n\n"
                              "THE CLOCK WILL RUN.\nEACH MISSILE ADDS\nONE MINUTE.\n";

ShortText demo_time_text(int seconds)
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
                       format_upper(demo_time_text(demo->seconds).text).text,
                       demo->record ? "YOUR BEST YET!\n" : "");
}

static void enter(Demo *demo, DemoAct act, double now_s)
{
    /* With nobody there to take the offer, the show goes on. */
    demo->act = act == ACT_OFFER && demo->unattended ? ACT_TOUR : act;
    demo->since_s = now_s;
    demo->asked = false;
}

static void begin(ScreenContext *context, bool unattended)
{
    course_begin(context, COURSE_DEMO, unattended);
    context->training->demo.unattended = unattended;
    enter(&context->training->demo, ACT_OPENING, context->now_s);
}

void demo_start(ScreenContext *context)
{
    begin(context, false);
}

void demo_start_unattended(ScreenContext *context)
{
    begin(context, true);
    Demo *demo = &context->training->demo;
    demo->began_s = context->now_s;
    demo->pilot.fighter.rng = (Rng){SDL_GetPerformanceCounter()};
    /* The player's own bindings are restored from their preferences when the demo ends. */
    bindings_init(&context->keys->bindings, SCHEME_STANDARD);
    context->keys->input_settings = (InputSettings){.damping = true, .recentre = true};
}

void demo_give_up(Demo *demo, double now_s)
{
    enter(demo, ACT_OFFER, now_s);
}

static void draw_unattended_sign(const Ui *ui, Rect row)
{
    double strength = 0.6 + 0.4 * style_pulse(&ui->renderer->style, ui->time_s, 0.5);
    hud_print(ui, row, HUD_SMALL, colour_fade(ui_ink(ui, INK_INFO), strength), ALIGN_LEFT,
              "DEMO: press any key");
}

static void put_footer_at_top(Ui *ui)
{
    ui->footer = (Rect){ui->cell_width, ui->cell_height, ui->canvas.width - 2 * ui->cell_width,
                        ui->cell_height};
}

static void crawl_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Demo *demo = &context->training->demo;
    ShortText text = crawl_text(demo);
    double age_s = context->now_s - demo->since_s, left_s = crawl_seconds(text.text) - age_s;
    crawl_draw(&ui->canvas, text.text, age_s,
               colour_fade(ui_ink(ui, INK_ACCENT), clamp(left_s, 0, 1)));
    put_footer_at_top(ui);
    if (demo->unattended)
        draw_unattended_sign(ui, ui->footer);
    else if (ui_hint(ui, ACTION_ACCEPT, demo->act == ACT_OPENING ? "Fight" : "Go on"))
        left_s = 0;
    else if (ui_hint(ui, ACTION_BACK, "Skip"))
        demo_give_up(demo, context->now_s);
    if (left_s <= 0)
        enter(demo, demo->act == ACT_OPENING ? ACT_ENTRANCE : ACT_OFFER, context->now_s);
}

static const Screen SCREEN_CRAWL = {
    .name = "scroll", .contexts = CONTEXT_MENU, .frame = crawl_frame};

/* The cockpit, with no sights and no controls. */
static void entrance_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    if (context->connection->view_state)
        hud_draw_cockpit(&(Hud){.ui = ui}, context->connection->view_state,
                         &(SpaceView){.bare = true});
    put_footer_at_top(ui);
    if (context->training->demo.unattended)
        draw_unattended_sign(ui, ui->footer);
    else if (ui_hint(ui, ACTION_BACK, "Skip"))
        demo_give_up(&context->training->demo, context->now_s);
}

static const Screen SCREEN_ENTRANCE = {
    .name = "entrance", .contexts = CONTEXT_MENU, .frame = entrance_frame};

static void offer_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Demo *demo = &context->training->demo;
    int best_s = context->profile->preferences.demo_best_seconds;
    ui_panel(ui, "Combat demo", OFFER_COLUMNS, OFFER_ROWS);
    ui_labelled_value(ui, "Your time", "%s", demo->won ? demo_time_text(demo->seconds).text : "-");
    ui_labelled_value(ui, "Best time", "%s", best_s ? demo_time_text(best_s).text : "-");
    ui_cut_top(ui, 1);
    course_offer_career(context, ui);
    if (ui_button(ui, "Fight again")) {
        *demo = (Demo){.attempt = demo->attempt};
        enter(demo, ACT_ENTRANCE, context->now_s);
    }
    if (ui_button(ui, "Take the tutorial")) {
        course_end(context);
        tutorial_start(context);
    }
    course_offer_title(context, ui);
}

static const Screen SCREEN_OFFER = {
    .name = "offer", .contexts = CONTEXT_MENU, .frame = offer_frame};

const Screen *demo_home(const Demo *demo)
{
    switch (demo->act) {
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

/* Sends the request once in each act, as soon as the server is connected. */
static void request_drill(ScreenContext *context, Drill drill)
{
    Demo *demo = &context->training->demo;
    CareerState *career_state = &context->connection->server_state.career_state;
    if (demo->asked || !career_state->open)
        return;
    demo->asked = true;
    demo->attempt = (uint8_t)(demo->attempt % UINT8_MAX + 1);
    career_state->loss = (DeathReport){0};
    context->keys->view = VIEW_FRONT;
    connection_send(context->connection,
                    &(Message){MSG_DRILL, .drill = {demo->attempt, drill, true}});
}

bool demo_record_result(Demo *demo, const MsgDrillReport *report, int *best_s)
{
    demo->won = report->phase == DRILL_PASSED;
    demo->record = demo->won && !demo->unattended && (*best_s == 0 || report->seconds < *best_s);
    if (demo->record)
        *best_s = report->seconds;
    return demo->record;
}

static void finish_fight(ScreenContext *context, const MsgDrillReport *report)
{
    Demo *demo = &context->training->demo;
    if (demo_record_result(demo, report, &context->profile->preferences.demo_best_seconds))
        profile_commit(context->profile);
    enter(demo, ACT_OVER, context->now_s);
}

static void run_fight(ScreenContext *context)
{
    Demo *demo = &context->training->demo;
    ServerState *server_state = &context->connection->server_state;
    demo->seconds = server_state->drill.seconds;
    if (server_state->drill.missiles_fired > demo->penalties)
        timed_text_set(&server_state->notice, context->now_s, "MISSILE PENALTY: %d SECONDS",
                       MISSILE_PENALTY_SECONDS);
    demo->penalties = server_state->drill.missiles_fired;
    if (demo->unattended && context->connection->view_state)
        demo_pilot_fly(&demo->pilot, context->connection->view_state, context->keys);

    if (server_state->drill.phase != DRILL_RUNNING)
        finish_fight(context, &server_state->drill);
    else if (demo->unattended && demo->seconds > UNATTENDED_FIGHT_S)
        demo_give_up(&context->training->demo, context->now_s);
    if (demo->unattended && demo->act != ACT_FIGHT)
        demo_pilot_release_keys(context->keys);
}

/* The death scene opens by itself, and stays until it is dismissed. */
static void run_aftermath(const CareerState *career_state, Demo *demo, double age_s, double now_s)
{
    if (demo->won && age_s >= AFTERMATH_S)
        enter(demo, ACT_CLOSING, now_s);
    else if (!demo->won && career_state->commander.docked &&
             (!career_state->loss.unseen || (demo->unattended && age_s >= DEATH_SCENE_S)))
        enter(demo, ACT_OFFER, now_s);
}

void demo_run(ScreenContext *context)
{
    Demo *demo = &context->training->demo;
    const MsgDrillReport *report = &context->connection->server_state.drill;
    if (demo->unattended && context->last_input_s > demo->began_s) {
        course_end(context);
        return;
    }
    switch (demo->act) {
    case ACT_OPENING:
        break;
    case ACT_ENTRANCE:
        request_drill(context, DRILL_DEMO);
        if (demo->asked && report->attempt == demo->attempt && report->phase >= DRILL_RUNNING)
            enter(demo, ACT_FIGHT, context->now_s);
        break;
    case ACT_FIGHT:
        run_fight(context);
        break;
    case ACT_OVER:
        run_aftermath(&context->connection->server_state.career_state, &context->training->demo,
                      context->now_s - demo->since_s, context->now_s);
        break;
    default:
        request_drill(context, DRILL_BERTH); /* docks the ship, so that it is safe and silent */
    }
}

void demo_draw_hud(const ServerState *server_state, Demo *demo, Hud *hud)
{
    Ui *ui = hud->ui;
    hud_write(hud, HUD_RIGHT, HUD_LARGE, ui_ink(ui, demo->won ? INK_GOOD : INK_ACCENT),
              format_text("%02d:%02d", demo->seconds / 60, demo->seconds % 60).text);
    hud_write(
        hud, HUD_RIGHT, HUD_SMALL, ui_ink(ui, INK_TEXT),
        format_text("%s left", format_count(server_state->drill.ships_left, "ship").text).text);
    if (demo->penalties > 0)
        hud_write(hud, HUD_RIGHT, HUD_SMALL, ui_ink(ui, INK_CAUTION),
                  format_text("%d s for missiles", demo->penalties * MISSILE_PENALTY_SECONDS).text);
    if (demo->unattended)
        draw_unattended_sign(ui, ui->footer);
    else if (demo->act == ACT_FIGHT && ui_hint(ui, ACTION_JUMP, "Skip the demo"))
        demo_give_up(demo, ui->time_s);
}

void demo_describe(const ScreenContext *context, cJSON *json)
{
    static const char *const ACTS[] = {"opening", "entrance", "fight", "over",
                                       "closing", "offer",    "tour"};
    const Demo *demo = &context->training->demo;
    cJSON_AddStringToObject(json, "act", ACTS[demo->act]);
    cJSON_AddBoolToObject(json, "unattended", demo->unattended);
    cJSON_AddBoolToObject(json, "won", demo->won);
    cJSON_AddNumberToObject(json, "ships_left", context->connection->server_state.drill.ships_left);
    cJSON_AddNumberToObject(json, "seconds", demo->seconds);
    cJSON_AddNumberToObject(json, "best_seconds", context->profile->preferences.demo_best_seconds);
}
