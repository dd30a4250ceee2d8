/* The combat demo, the tutorial and the hints, as the rest of the client reaches them.
 *
 * The demo and the tutorial are each a course: a solo universe on a server whose data is thrown
 * away, flown with the ordinary cockpit and pages. A course ends with its connection. */
#pragma once

#include "client/app/app.h"

/* From the title. tutorial_start goes straight to the first lesson. */
void demo_start(App *app);
void tutorial_open_list(App *app);
void tutorial_start(App *app);

/* The bottom screen, or NULL if no course calls for one of its own. */
const Screen *training_home(const App *app);

/* For whichever screen is on top, after all else: it may leave the game. */
void training_after_screen(App *app);

/* For the cockpit: the clock, an instruction or a hint, over the area. */
void training_draw_hud(App *app, Ui *ui);

/* For a page: an instruction or a hint, which is cut off the area. */
void training_draw_on_page(App *app, Ui *ui);

/* The lines that a course adds to the Escape menu. */
int training_menu_rows(const App *app);
void training_menu(App *app, Ui *ui);

/* Adds to a script's `state`. */
void training_describe(const App *app, cJSON *json);

/* Whether the player is being told what to do, or is not the one who flies. */
static inline bool training_hides_keys(const App *app)
{
    return app->training.course == COURSE_TUTORIAL || app->training.demo.unattended;
}
