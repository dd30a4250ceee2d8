/* The tutorial's screens: the list of lessons, the placard and the leave-taking. */
#include "client/screens/training/course.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { LIST_COLUMNS = 48, LIST_ROWS = LESSON_COUNT + 5, END_COLUMNS = 52, END_ROWS = 11 };

static void begin_lesson(App *app, LessonId lesson)
{
    if (app->training.course != COURSE_TUTORIAL)
        course_begin(app, COURSE_TUTORIAL);
    tutor_begin(&app->training.tutor, lesson);
}

void tutorial_start(App *app)
{
    begin_lesson(app, LESSON_FLY);
}

static void list_frame(App *app, Ui *ui, UNUSED void *state)
{
    ui_panel(ui, "Tutorial", LIST_COLUMNS, LIST_ROWS);
    ui_text(ui, INK_DIM, ALIGN_CENTRE,
            "Each lesson leads on to the next.\n"
            "The ship is borrowed: nothing can be lost.\n\n");
    Rect summary = ui_cut_bottom(ui, 1);
    bool chosen = false;
    for (LessonId id = 0; id < LESSON_COUNT; id++) {
        if (ui_button(ui, lesson_spec(id)->name)) {
            begin_lesson(app, id);
            chosen = true;
        }
        if (ui_last_focused(ui))
            ui_print(ui, summary, ui_ink(ui, INK_INFO), ALIGN_CENTRE, lesson_spec(id)->summary);
    }
    ui_hint(ui, ACTION_ACCEPT, "Begin");
    if (chosen)
        app_pop_to(app, 1);
    else if (ui_hint(ui, ACTION_BACK, "Back"))
        app_pop(app);
}

static const Screen SCREEN_LESSONS = {
    .name = "lessons", .contexts = CONTEXT_MENU, .frame = list_frame};

void tutorial_open_list(App *app)
{
    app_push(app, &SCREEN_LESSONS);
}

static void end_frame(App *app, Ui *ui, UNUSED void *state)
{
    const Commander *commander = &app->connection.server_state.career_state.commander;
    int64_t profit_tenths = commander->cash_tenths - STARTING_KIT_CLASSIC.cash_tenths;
    ui_panel(ui, "Training is over", END_COLUMNS, END_ROWS);
    if (profit_tenths > 0)
        ui_text(ui, INK_GOOD, ALIGN_CENTRE, "Your first profit: %s Cr.\n\n",
                format_credits(profit_tenths).text);
    ui_text(ui, INK_TEXT, ALIGN_LEFT,
            "Carry food from farming worlds to industrial ones, and computers back. Keep away "
            "from Anarchies until you have a better laser. The Status page always suggests "
            "something to do.\n\n");
    course_offer_career(app, ui);
    if (ui_button(ui, "Take a lesson again"))
        tutorial_open_list(app);
    course_offer_title(app, ui);
}

static const Screen SCREEN_GRADUATION = {
    .name = "graduation", .contexts = CONTEXT_MENU, .frame = end_frame};

const Screen *tutorial_home(const App *app)
{
    return app->training.tutor.lesson == LESSON_COUNT ? &SCREEN_GRADUATION : NULL;
}

void tutorial_run(App *app)
{
    Connection *connection = &app->connection;
    Tutor *tutor = &app->training.tutor;
    ServerState *server_state = &connection->server_state;
    if (!server_state->career_state.open)
        return;
    LessonContext player = {connection->view_state, &server_state->career_state,
                            &server_state->drill, app_layer(app, 0)->screen->name};
    TutorState before = tutor->state;
    if (tutor_run(tutor, &player, &server_state->career_state, app->now_s)) {
        connection_send(connection, &(Message){MSG_DRILL, .drill = tutor->request});
        app->keys.view = VIEW_FRONT;
        if (tutor->request.afresh)
            server_state->notice = (TimedText){0};
    }
    if (tutor->state == TUTOR_PRAISING && before != TUTOR_PRAISING)
        audio_play(app->audio, SOUND_MENU_ACCEPT);
}

void tutorial_draw(App *app, Ui *ui, bool at_top)
{
    const Tutor *tutor = &app->training.tutor;
    if (!tutor->instruction.text)
        return;
    const Lesson *lesson = lesson_spec(tutor->lesson);
    bool done = tutor->state != TUTOR_TEACHING;
    ShortText heading = format_upper(format_text("Lesson %d of %d: %s%s", tutor->lesson + 1,
                                                 LESSON_COUNT, lesson->name, done ? "  ✓" : "")
                                         .text);
    InstructionPanel panel = {heading.text, done ? INK_GOOD : INK_ACCENT, tutor->instruction};
    ShortText excused = format_text("%s %s", tutor->restart_reason ? tutor->restart_reason : "",
                                    tutor->instruction.text);
    if (tutor->restart_reason)
        panel.instruction.text = excused.text;
    instruction_panel_draw(ui, &panel, at_top);
}

void tutorial_describe(const App *app, cJSON *json)
{
    const Tutor *tutor = &app->training.tutor;
    bool teaching = tutor->state == TUTOR_TEACHING && tutor->instruction.text;
    cJSON_AddStringToObject(json, "lesson",
                            tutor->lesson < LESSON_COUNT ? lesson_spec(tutor->lesson)->name : "");
    cJSON_AddNumberToObject(json, "step", teaching ? tutor->step + 1 : 0);
    cJSON_AddStringToObject(json, "instruction",
                            instruction_text(&tutor->instruction, &app->keys).text);
    cJSON_AddStringToObject(json, "nudge", action_spec(tutor->instruction.nudge)->label);
}
