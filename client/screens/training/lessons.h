/* The tutorial's lessons, as a table. A step is a function that looks at the pupil and gives the
 * instruction that suits how things stand, or none once they have done it. So a pupil who wanders
 * off, or does things out of order, is always told the way back. */
#pragma once

#include "client/screens/training/instruction.h"
#include "client/state/career_state.h"
#include "client/state/view_state.h"

typedef struct {
    const ViewState *view_state; /* NULL unless in space */
    const CareerState *career_state;
    const MsgDrillReport *report;
    const char *screen; /* the name of the top one */
} LessonContext;

typedef struct {
    Instruction (*instruct)(const LessonContext *player);
    bool new_scene; /* false leaves the last one running */
    Drill drill;
} LessonStep;

enum { LESSON_STEPS_MAX = 5 };

typedef struct {
    const char *name, *summary;
    bool needs_cockpit;   /* its steps all need the sky */
    bool keeps_commander; /* after the lesson before, it keeps the same commander */
    /* Why the lesson cannot go on and must start again, or NULL. */
    const char *(*restart_reason)(const LessonContext *player);
    LessonStep steps[LESSON_STEPS_MAX];
} Lesson;

typedef enum {
    LESSON_FLY,
    LESSON_SCANNER,
    LESSON_SHOOT,
    LESSON_MISSILES,
    LESSON_TRADE,
    LESSON_JUMP,
    LESSON_DOCK,
    LESSON_COUNT,
} LessonId;

const Lesson *lesson_spec(LessonId id);
int lesson_step_count(const Lesson *lesson);
