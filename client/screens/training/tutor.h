/* The tutorial's state machine. It asks the server for each scene, keeps the current instruction,
 * advances when that is done, and restarts a lesson that cannot go on. It uses no screens or
 * sockets. */
#pragma once

#include "client/screens/training/lessons.h"

typedef enum {
    TUTOR_REQUESTING,
    TUTOR_WAITING,
    TUTOR_TEACHING,
    TUTOR_PRAISING,
    TUTOR_DONE
} TutorState;

/* Starts as all zeros. */
typedef struct {
    TutorState state;
    double since_s;
    LessonId lesson;
    int step;
    MsgDrill request;
    Instruction instruction;
    const char
        *restart_reason; /* why this lesson has started again, until its first step is done */
} Tutor;

/* Starts a lesson with a new commander. LESSON_COUNT ends the tutorial. */
void tutor_begin(Tutor *tutor, LessonId lesson);

/* Call it every frame while joined. True when `tutor->request` should be sent. For a lesson that
 * needs it, this also moves the chart cursor in `career_state`. */
bool tutor_update(Tutor *tutor, const LessonContext *player, CareerState *career_state,
                  double now_s);
