#include "client/screens/training/training.h"

#include "client/screens/start/start.h"
#include "client/screens/training/course.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

#define DATA_FOLDER "training"

static const double IDLE_S = 30;

void course_begin(ScreenContext *context, Course course, bool with_docking_computer)
{
    const char *kit = with_docking_computer ? "universe.equipment=docking_computer" : NULL;
    connection_host(context->connection, context->profile->name, DATA_FOLDER, DATA_TEMPORARY,
                    (const char *const[]){"server.mode=universe", "server.max_pilots=1",
                                          "universe.solo=true", "universe.training=true",
                                          "universe.misjumps=false", "rules.encounters=false", kit,
                                          NULL});
    *context->training = (Training){.course = course};
}

static void forget_course(ScreenContext *context)
{
    if (context->training->demo.unattended) {
        demo_pilot_release_keys(context->keys);
        context->profile->needs_applying = true; /* to bring back the player's keys */
    }
    *context->training = (Training){0};
    context->last_input_s = context->now_s;
}

void course_end(ScreenContext *context)
{
    connection_leave(context->connection);
    forget_course(context);
    screens_set_home(context->screens, context->screens->title);
}

void course_offer_career(ScreenContext *context, Ui *ui)
{
    if (!ui_button(ui, "Start a career"))
        return;
    course_end(context);
    screens_push(context->screens, &SCREEN_SOLO);
}

void course_offer_title(ScreenContext *context, Ui *ui)
{
    bool chosen = ui_button(ui, "Back to the title");
    if (ui_hint(ui, ACTION_BACK, "Title") || chosen)
        course_end(context);
}

static bool connection_over(const Connection *connection)
{
    return connection->state == CONNECTION_IDLE || connection->state == CONNECTION_FAILED;
}

const Screen *training_home(const Connection *connection, const Training *training)
{
    Course course = connection_over(connection) ? COURSE_NONE : training->course;
    return course == COURSE_DEMO       ? demo_home(&training->demo)
           : course == COURSE_TUTORIAL ? tutorial_home(training)
                                       : NULL;
}

/* A hint is used up only where it can be seen: in the cockpit, or on a page. */
static void run_hints(ScreenContext *context)
{
    Preferences *preferences = &context->profile->preferences;
    const Connection *connection = context->connection;
    const Screen *top = screens_at(context->screens, 0)->screen;
    if (!preferences->hints || connection_over(context->connection))
        context->training->hints = (ActiveHint){0};
    if (!preferences->hints && preferences->hints_seen) {
        preferences->hints_seen = 0;
        profile_commit(context->profile);
    }
    if (preferences->hints && (top->is_cockpit || (top->contexts & CONTEXT_DOCKED)) &&
        hints_update(&context->training->hints, &preferences->hints_seen, connection->view_state,
                     &connection->server_state.career_state, context->now_s))
        profile_commit(context->profile);
}

void training_before_screens(ScreenContext *context)
{
    Demo *demo = &context->training->demo;
    if (demo->act == ACT_TOUR && demo->asked && !tour_run(&demo->tour, context))
        course_end(context);
}

void training_after_screen(ScreenContext *context)
{
    Course course = context->training->course;
    const OpenScreen *top = screens_at(context->screens, 0);
    if (!top)
        return;
    if (course != COURSE_NONE && connection_over(context->connection))
        forget_course(context);
    else if (course == COURSE_DEMO)
        demo_run(context);
    else if (course == COURSE_TUTORIAL)
        tutorial_run(context);
    else if (top->screen == context->screens->title && connection_over(context->connection) &&
             !context->attended && context->now_s >= context->last_input_s + IDLE_S)
        demo_start_unattended(context);
    else
        run_hints(context);
}

/* It has no text when there is nothing to say. */
static InstructionPanel advice(const Training *training)
{
    if (training->course == COURSE_TUTORIAL)
        return tutorial_panel(&training->tutor);
    if (training->demo.act == ACT_TOUR)
        return tour_panel(&training->demo.tour);
    return (InstructionPanel){{"HINT"}, INK_INFO, training->hints.instruction, NULL};
}

void training_draw_hud(const Connection *connection, Training *training, Hud *hud)
{
    const Ui *ui = hud->ui;
    InstructionPanel panel = advice(training);
    if (panel.instruction.text && !ui->inactive) {
        Rect size = instruction_panel_size(ui, &panel);
        instruction_panel_draw(ui, &panel, hud_take_panel(hud, size.width, size.height));
    }
    if (training->course == COURSE_DEMO && training->demo.act != ACT_TOUR)
        demo_draw_hud(&connection->server_state, &training->demo, hud);
}

const Vec3 *training_goal(const Training *training)
{
    const Instruction *instruction = &training->tutor.instruction;
    return training->tutor.state == TUTOR_TEACHING && instruction->has_goal ? &instruction->goal
                                                                            : NULL;
}

void training_draw_on_page(const Training *training, Ui *ui)
{
    InstructionPanel panel = advice(training);
    if (!panel.instruction.text)
        return;
    Rect box = instruction_panel_size(ui, &panel);
    ui->area.height = max_int(ui->area.height - box.height, 0);
    box.x = ui->area.x + (ui->area.width - box.width) / 2;
    box.y = ui->area.y + ui->area.height;
    instruction_panel_draw(ui, &panel, box);
}

int training_menu_rows(const Training *training)
{
    return training->course == COURSE_TUTORIAL ? 2 : training->course == COURSE_DEMO;
}

void training_menu(ScreenStack *screens, Training *training, Ui *ui)
{
    Tutor *tutor = &training->tutor;
    if (training->course == COURSE_DEMO && ui_button(ui, "Skip the demo"))
        demo_give_up(&training->demo, ui->time_s);
    if (training->course != COURSE_TUTORIAL)
        return;
    if (ui_button(ui, "Skip this lesson") && tutor->lesson < LESSON_COUNT) {
        screens_pop_to(screens, 1);
        tutor_begin(tutor, tutor->lesson + 1);
    }
    if (ui_button(ui, "Choose a lesson"))
        screens_replace(screens, &SCREEN_LESSONS);
}

void training_describe(const ScreenContext *context, cJSON *json)
{
    cJSON_AddStringToObject(
        json, "hint", instruction_text(&context->training->hints.instruction, context->keys).text);
    if (context->training->course == COURSE_DEMO)
        demo_describe(context, cJSON_AddObjectToObject(json, "demo"));
    if (context->training->course == COURSE_TUTORIAL)
        tutorial_describe(context->training, context->keys,
                          cJSON_AddObjectToObject(json, "tutorial"));
}
