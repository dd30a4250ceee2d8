/* What the two courses give to training.c, and what they share. */
#pragma once

#include "client/screens/training/training.h"
#include "client/state/format.h"

/* Leaves any game, and starts the course's own. */
void course_begin(App *app, Course course);

/* Back to the title. */
void course_end(App *app);

/* Two lines of a menu: on to a solo career, or back to the title. */
void course_offer_career(App *app, Ui *ui);
void course_offer_title(App *app, Ui *ui);

void demo_start_unattended(App *app);
const Screen *demo_home(const App *app);
void demo_run(App *app);
void demo_draw_hud(App *app, Ui *ui);
void demo_give_up(App *app);
void demo_describe(const App *app, cJSON *json);

/* Takes the fight's last report. True if it has set a new best time. */
bool demo_note_result(Demo *demo, const MsgDrillReport *report, int *best_s);

/* "03 min 23 sec". */
ShortText demo_time_words(int seconds);

const Screen *tutorial_home(const App *app);
void tutorial_run(App *app);
void tutorial_draw(App *app, Ui *ui, bool at_top);
void tutorial_describe(const App *app, cJSON *json);
