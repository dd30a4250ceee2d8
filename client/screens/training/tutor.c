#include "client/screens/training/tutor.h"

#include <string.h>

/* A new scene's report can arrive shortly before its first snapshot. */
static const double SETTLING_S = 0.4, PRAISE_S = 1.2;

static void enter(Tutor *tutor, TutorState state, double now_s)
{
    tutor->state = state;
    tutor->since_s = now_s;
}

static void request_scene(Tutor *tutor, Drill drill, bool restart)
{
    /* `attempt` numbers the requests. It skips 0, which means that no report has arrived. */
    tutor->request = (MsgDrill){(uint8_t)(tutor->request.attempt % UINT8_MAX + 1), drill, restart};
    tutor->state = TUTOR_REQUESTING;
}

static void open_lesson(Tutor *tutor, LessonId lesson, bool restart)
{
    tutor->lesson = lesson;
    tutor->step = 0;
    tutor->restart_reason = NULL;
    tutor->instruction = (Instruction){0};
    request_scene(tutor, lesson == LESSON_COUNT ? DRILL_BERTH : lesson_spec(lesson)->steps[0].drill,
                  restart);
}

void tutor_begin(Tutor *tutor, LessonId lesson)
{
    open_lesson(tutor, lesson, true);
}

static void next_step(Tutor *tutor, double now_s)
{
    const Lesson *lesson = lesson_spec(tutor->lesson);
    tutor->restart_reason = NULL;
    if (tutor->step + 1 == lesson_step_count(lesson)) {
        LessonId next = tutor->lesson + 1;
        open_lesson(tutor, next, next < LESSON_COUNT && !lesson_spec(next)->keeps_commander);
        return;
    }
    const LessonStep *step = &lesson->steps[++tutor->step];
    if (step->new_scene)
        request_scene(tutor, step->drill, false);
    else
        enter(tutor, TUTOR_TEACHING, now_s);
}

static void restart_lesson(Tutor *tutor, const char *restart_reason)
{
    tutor_begin(tutor, tutor->lesson);
    tutor->restart_reason = restart_reason;
}

static void run_step(Tutor *tutor, const LessonContext *player, double now_s)
{
    const Lesson *lesson = lesson_spec(tutor->lesson);
    const char *restart_reason = lesson->restart_reason(player);
    if (restart_reason) {
        restart_lesson(tutor, restart_reason);
        return;
    }
    if (lesson->needs_cockpit && !player->view_state)
        return;
    Instruction instruction = lesson->steps[tutor->step].instruct(player);
    if (!instruction.text) {
        tutor->instruction.nudge = ACTION_NONE;
        enter(tutor, TUTOR_PRAISING, now_s);
    } else if (lesson->needs_cockpit && strcmp(player->screen, "flight") != 0 &&
               strcmp(player->screen, "tunnel") != 0) {
        tutor->instruction =
            (Instruction){.text = "Back to the cockpit: {}", .keys = {ACTION_BACK}};
    } else {
        tutor->instruction = instruction;
    }
}

static void await_scene(Tutor *tutor, const LessonContext *player, CareerState *career_state,
                        double now_s)
{
    if (player->report->attempt != tutor->request.attempt)
        tutor->since_s = now_s;
    if (now_s < tutor->since_s + SETTLING_S)
        return;
    if (tutor->lesson == LESSON_JUMP)
        career_state_choose(career_state, TRADE_RUN_MARKET.index);
    else
        career_state_choose(career_state, career_state->commander.system.index);
    enter(tutor, TUTOR_TEACHING, now_s);
}

bool tutor_update(Tutor *tutor, const LessonContext *player, CareerState *career_state,
                  double now_s)
{
    if (tutor->state == TUTOR_DONE)
        return false;
    /* The request is renewed in every frame of the death scene, so it is sent when that ends. */
    if (career_state->loss.unseen && tutor->lesson < LESSON_COUNT) {
        restart_lesson(tutor, "A new ship, at no charge.");
        return false;
    }
    if (tutor->state == TUTOR_REQUESTING) {
        enter(tutor, tutor->lesson == LESSON_COUNT ? TUTOR_DONE : TUTOR_WAITING, now_s);
        return true;
    }
    if (tutor->state == TUTOR_WAITING)
        await_scene(tutor, player, career_state, now_s);
    if (tutor->state == TUTOR_PRAISING && now_s >= tutor->since_s + PRAISE_S)
        next_step(tutor, now_s);
    if (tutor->state == TUTOR_TEACHING)
        run_step(tutor, player, now_s);
    return false;
}
