/* The interface to the combat demo, the tutorial and the hints.
 *
 * The demo and the tutorial are both courses. A course is a solo universe on a local server whose
 * data is thrown away, flown with the ordinary cockpit and pages. It ends when its connection
 * does. */
#pragma once

#include "client/screens/hud/layout.h"
#include "client/screens/training/demo_pilot.h"
#include "client/screens/training/hints.h"
#include "client/screens/training/tour.h"
#include "client/screens/training/tutor.h"

typedef enum { COURSE_NONE, COURSE_DEMO, COURSE_TUTORIAL } Course;

typedef enum {
    ACT_OPENING,
    ACT_ENTRANCE,
    ACT_FIGHT,
    ACT_OVER,
    ACT_CLOSING,
    ACT_OFFER,
    ACT_TOUR
} DemoAct;

typedef struct {
    DemoAct act;
    double since_s;
    uint8_t attempt;
    bool asked; /* for this act's drill */
    int penalties;
    bool won, record;
    int seconds;
    bool unattended; /* the demo pilot is flying */
    double began_s;
    DemoPilot pilot;
    Tour tour;
} Demo;

/* Starts as all zeros. */
struct Training {
    Course course;
    Demo demo;
    Tutor tutor;
    ActiveHint hints;
};

extern const Screen SCREEN_LESSONS; /* the list of the tutorial's lessons */

/* From the title. tutorial_start goes straight to the first lesson. */
void demo_start(ScreenContext *context);

void tutorial_start(ScreenContext *context);

/* The bottom screen, or NULL if no course calls for one of its own. */
const Screen *training_home(const Connection *connection, const Training *training);

/* Runs first in every frame, because it may press keys. */
void training_before_screens(ScreenContext *context);

/* Runs last in every frame, because it may leave the game. */
void training_after_screen(ScreenContext *context);

/* For the cockpit: the clock, an instruction or a hint. */
void training_draw_hud(const Connection *connection, Training *training, Hud *hud);

/* What the lesson wants the player to face, in the ship's frame; or NULL. */
const Vec3 *training_goal(const Training *training);

/* For a page: an instruction or a hint, which is cut off the area. */
void training_draw_on_page(const Training *training, Ui *ui);

/* The lines that a course adds to the Escape menu. */
int training_menu_rows(const Training *training);
void training_menu(ScreenStack *screens, Training *training, Ui *ui);

/* Adds to a script's `state`. */
void training_describe(const ScreenContext *context, cJSON *json);

/* Whether to hide the key hints, because the tutorial is showing its own or the demo pilot is
 * flying. */
static inline bool training_hides_keys(const Training *training)
{
    return training->course == COURSE_TUTORIAL || training->demo.unattended;
}
