/* What the client remembers of its training. It starts as all zeros. */
#pragma once

#include "client/screens/training/demo_pilot.h"
#include "client/screens/training/hints.h"
#include "client/screens/training/tutor.h"

typedef enum { COURSE_NONE, COURSE_DEMO, COURSE_TUTORIAL } Course;

typedef enum { ACT_OPENING, ACT_ENTRANCE, ACT_FIGHT, ACT_OVER, ACT_CLOSING, ACT_OFFER } DemoAct;

typedef struct {
    DemoAct act;
    double since_s;
    uint8_t take;
    bool asked; /* for this act's drill */
    int penalties;
    bool won, record;
    int seconds;
    bool unattended; /* the stand-in flies */
    double began_s;
    DemoPilot pilot;
} Demo;

typedef struct {
    Course course;
    int advice_bottom; /* how far down the view this frame's hint reaches, in pixels */
    Demo demo;
    Tutor tutor;
    ActiveHint hints;
} Training;
