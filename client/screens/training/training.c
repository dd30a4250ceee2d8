#include "client/screens/training/training.h"

#include "client/screens/match/match.h"
#include "client/screens/router.h"
#include "client/screens/screens.h"
#include "client/screens/start/start.h"
#include "client/screens/training/course.h"
#include "client/ui/widgets.h"
#include "common/platform/files.h"

#define DATA_FOLDER "training"

static const double IDLE_S = 30;

static void discard_data(const App *app)
{
    folder_remove(profile_path(&app->profile, DATA_FOLDER).text);
}

void course_begin(App *app, Course course)
{
    discard_data(app);
    connection_host(&app->connection, app->name, DATA_FOLDER,
                    (const char *const[]){"server.mode=universe", "server.max_pilots=1",
                                          "universe.solo=true", "universe.training=true",
                                          "rules.encounters=false", NULL});
    app->training = (Training){.course = course};
}

static void forget_course(App *app)
{
    if (app->training.demo.unattended) {
        demo_pilot_release_keys(&app->keys);
        app_apply_preferences(app);
    }
    discard_data(app);
    app->training = (Training){0};
    app->last_input_s = app->now_s;
}

void course_end(App *app)
{
    connection_leave(&app->connection);
    forget_course(app);
    router_choose_home(app);
}

void course_offer_career(App *app, Ui *ui)
{
    if (!ui_button(ui, "Start a career"))
        return;
    course_end(app);
    start_open_solo(app);
}

void course_offer_title(App *app, Ui *ui)
{
    bool chosen = ui_button(ui, "Back to the title");
    if (ui_hint(ui, ACTION_BACK, "Title") || chosen)
        course_end(app);
}

static bool connection_over(const App *app)
{
    return app->connection.state == CONNECTION_IDLE || app->connection.state == CONNECTION_FAILED;
}

const Screen *training_home(const App *app)
{
    Course course = connection_over(app) ? COURSE_NONE : app->training.course;
    return course == COURSE_DEMO       ? demo_home(app)
           : course == COURSE_TUTORIAL ? tutorial_home(app)
                                       : NULL;
}

/* A hint is used up only where it can be seen: in the cockpit, or on a page. */
static void run_hints(App *app)
{
    Preferences *preferences = &app->profile.preferences;
    const Connection *connection = &app->connection;
    const Screen *top = app_layer(app, 0)->screen;
    if (!preferences->hints || connection_over(app))
        app->training.hints = (ActiveHint){0};
    if (!preferences->hints && preferences->hints_seen) {
        preferences->hints_seen = 0;
        app_save_preferences(app);
    }
    if (preferences->hints && (top == &SCREEN_FLIGHT || (top->contexts & CONTEXT_DOCKED)) &&
        hints_run(&app->training.hints, &preferences->hints_seen, connection->view_state,
                  &connection->server_state.career_state, app->now_s))
        app_save_preferences(app);
}

void training_after_screen(App *app)
{
    Course course = app->training.course;
    const OpenScreen *top = app_layer(app, 0);
    app->training.advice_bottom = 0;
    if (!top)
        return;
    if (course != COURSE_NONE && connection_over(app))
        forget_course(app);
    else if (course == COURSE_DEMO)
        demo_run(app);
    else if (course == COURSE_TUTORIAL)
        tutorial_run(app);
    else if (top->screen == &SCREEN_TITLE && connection_over(app) && !app->attended &&
             app->now_s >= app->last_input_s + IDLE_S)
        demo_start_unattended(app);
    else
        run_hints(app);
}

static void draw_advice(App *app, Ui *ui, bool at_top)
{
    const Instruction *hint = &app->training.hints.instruction;
    if (app->training.course == COURSE_TUTORIAL)
        tutorial_draw(app, ui, at_top);
    else if (hint->text)
        instruction_panel_draw(ui, &(InstructionPanel){"HINT", INK_INFO, *hint}, at_top);
}

void training_draw_hud(App *app, Ui *ui)
{
    Rect view = ui->area;
    if (app->training.course == COURSE_DEMO)
        demo_draw_hud(app, ui);
    /* Under the view's name, and under any countdown or match clock. */
    ui_cut_top(ui, app->connection.view_state->cockpit.countdown ? 4 : 1);
    ui_cut_top(ui, match_overlay_rows(&app->connection.server_state));
    int top = ui->area.y;
    if (!ui->inactive)
        draw_advice(app, ui, true);
    app->training.advice_bottom = ui->area.y > top ? ui->area.y : 0;
    ui->area = view;
}

void training_draw_on_page(App *app, Ui *ui)
{
    draw_advice(app, ui, false);
}

int training_menu_rows(const App *app)
{
    return app->training.course == COURSE_TUTORIAL ? 2 : app->training.course == COURSE_DEMO;
}

void training_menu(App *app, Ui *ui)
{
    Tutor *tutor = &app->training.tutor;
    if (app->training.course == COURSE_DEMO && ui_button(ui, "Skip the demo"))
        demo_give_up(app);
    if (app->training.course != COURSE_TUTORIAL)
        return;
    if (ui_button(ui, "Skip this lesson") && tutor->lesson < LESSON_COUNT) {
        app_pop_to(app, 1);
        tutor_begin(tutor, tutor->lesson + 1);
    }
    if (ui_button(ui, "Choose a lesson")) {
        app_pop(app);
        tutorial_open_list(app);
    }
}

void training_describe(const App *app, cJSON *json)
{
    cJSON_AddStringToObject(json, "hint",
                            instruction_text(&app->training.hints.instruction, &app->keys).text);
    if (app->training.course == COURSE_DEMO)
        demo_describe(app, cJSON_AddObjectToObject(json, "demo"));
    if (app->training.course == COURSE_TUTORIAL)
        tutorial_describe(app, cJSON_AddObjectToObject(json, "tutorial"));
}
