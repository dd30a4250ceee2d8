/* The tutor takes a pupil through the lessons: it asks the server for each scene, keeps the present
 * instruction, moves on when that has been done, and starts a lesson again if it cannot go on. It
 * knows nothing of screens or sockets. */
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

/* With a new commander. LESSON_COUNT ends the tutorial. */
void tutor_begin(Tutor *tutor, LessonId lesson);

/* Every frame while joined. True when `tutor->request` is to be sent. It sets the charts' cursor in
 * `career_state`, which is the pupil's, for a lesson that needs it. */
bool tutor_update(Tutor *tutor, const LessonContext *player, CareerState *career_state,
                  double now_s);
