/* The tutorial's lessons, as a table. A step is a function that looks at the player's state and
 * returns the instruction that fits it, or none once the step is done. So a player who flies off,
 * or does things out of order, always gets an instruction that leads back. */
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
    bool needs_cockpit;   /* every step needs a view state */
    bool keeps_commander; /* it keeps the previous lesson's commander */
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
