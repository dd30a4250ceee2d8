/* The tutorial's screens: the list of lessons, the instruction panel and the closing screen. */
#include "client/screens/training/course.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

enum { LIST_COLUMNS = 48, LIST_ROWS = LESSON_COUNT + 5, END_COLUMNS = 52, END_ROWS = 11 };

static void begin_lesson(ScreenContext *context, LessonId lesson)
{
    if (context->training->course != COURSE_TUTORIAL)
        course_begin(context, COURSE_TUTORIAL, false);
    tutor_begin(&context->training->tutor, lesson);
}

void tutorial_start(ScreenContext *context)
{
    begin_lesson(context, LESSON_FLY);
}

static void list_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    ui_panel(ui, "Tutorial", LIST_COLUMNS, LIST_ROWS);
    ui_text(ui, INK_DIM, ALIGN_CENTRE,
            "Each lesson leads on to the next.\n"
            "The ship is borrowed: nothing can be lost.\n\n");
    Rect summary = ui_cut_bottom(ui, 1);
    bool chosen = false;
    for (LessonId id = 0; id < LESSON_COUNT; id++) {
        if (ui_button(ui, lesson_spec(id)->name)) {
            begin_lesson(context, id);
            chosen = true;
        }
        if (ui_last_focused(ui))
            ui_print(ui, summary, ui_ink(ui, INK_INFO), ALIGN_CENTRE, lesson_spec(id)->summary);
    }
    ui_hint(ui, ACTION_ACCEPT, "Begin");
    if (chosen)
        screens_pop_to(context->screens, 1);
    else if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

const Screen SCREEN_LESSONS = {.name = "lessons", .contexts = CONTEXT_MENU, .frame = list_frame};

static void end_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    const Commander *commander = &context->connection->server_state.career_state.commander;
    int64_t profit_tenths = commander->cash_tenths - STARTING_KIT_CLASSIC.cash_tenths;
    ui_panel(ui, "Training is over", END_COLUMNS, END_ROWS);
    if (profit_tenths > 0)
        ui_text(ui, INK_GOOD, ALIGN_CENTRE, "Your first profit: %s Cr.\n\n",
                format_credits(profit_tenths).text);
    ui_text(ui, INK_TEXT, ALIGN_LEFT,
            "Carry food from farming worlds to industrial ones, and computers back. Keep away "
            "from Anarchies until you have a better laser. The Status page always suggests "
            "something to do.\n\n");
    course_offer_career(context, ui);
    if (ui_button(ui, "Take a lesson again"))
        screens_push(context->screens, &SCREEN_LESSONS);
    course_offer_title(context, ui);
}

static const Screen SCREEN_GRADUATION = {
    .name = "graduation", .contexts = CONTEXT_MENU, .frame = end_frame};

const Screen *tutorial_home(const Training *training)
{
    return training->tutor.lesson == LESSON_COUNT ? &SCREEN_GRADUATION : NULL;
}

void tutorial_run(ScreenContext *context)
{
    Connection *connection = context->connection;
    Tutor *tutor = &context->training->tutor;
    ServerState *server_state = &connection->server_state;
    if (!server_state->career_state.open)
        return;
    LessonContext player = {connection->view_state, &server_state->career_state,
                            &server_state->drill, screens_at(context->screens, 0)->screen->name};
    TutorState before = tutor->state;
    if (tutor_update(tutor, &player, &server_state->career_state, context->now_s)) {
        connection_send(connection, &(Message){MSG_DRILL, .drill = tutor->request});
        context->keys->view = VIEW_FRONT;
        if (tutor->request.restart)
            server_state->notice = (TimedText){0};
    }
    if (tutor->state == TUTOR_PRAISING && before != TUTOR_PRAISING)
        audio_play(context->audio, SOUND_MENU_ACCEPT);
}

InstructionPanel tutorial_panel(const Tutor *tutor)
{
    if (!tutor->instruction.text)
        return (InstructionPanel){0};
    bool done = tutor->state != TUTOR_TEACHING;
    ShortText heading = format_text("Lesson %d of %d: %s%s", tutor->lesson + 1, LESSON_COUNT,
                                    lesson_spec(tutor->lesson)->name, done ? "  ✓" : "");
    return (InstructionPanel){format_upper(heading.text), done ? INK_GOOD : INK_ACCENT,
                              tutor->instruction, tutor->restart_reason};
}

void tutorial_describe(const Training *training, const KeyLog *keys, cJSON *json)
{
    const Tutor *tutor = &training->tutor;
    bool teaching = tutor->state == TUTOR_TEACHING && tutor->instruction.text;
    cJSON_AddStringToObject(json, "lesson",
                            tutor->lesson < LESSON_COUNT ? lesson_spec(tutor->lesson)->name : "");
    cJSON_AddNumberToObject(json, "step", teaching ? tutor->step + 1 : 0);
    cJSON_AddStringToObject(json, "instruction", instruction_text(&tutor->instruction, keys).text);
    cJSON_AddStringToObject(json, "nudge", action_spec(tutor->instruction.nudge)->label);
}
