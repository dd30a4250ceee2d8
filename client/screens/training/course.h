/* Internal to this folder: what the demo and the tutorial provide to training.c, and what they
 * share. */
#pragma once

#include "client/screens/training/training.h"
#include "client/state/format.h"

/* Leaves any game, and starts a local one for the course. */
void course_begin(ScreenContext *context, Course course, bool with_docking_computer);

/* Back to the title. */
void course_end(ScreenContext *context);

/* Adds two menu items: start a solo career, or return to the title. */
void course_offer_career(ScreenContext *context, Ui *ui);
void course_offer_title(ScreenContext *context, Ui *ui);

void demo_start_unattended(ScreenContext *context);
const Screen *demo_home(const Demo *demo);
void demo_run(ScreenContext *context);
void demo_draw_hud(const ServerState *server_state, Demo *demo, Hud *hud);
void demo_give_up(Demo *demo, double now_s);
void demo_describe(const ScreenContext *context, cJSON *json);

/* Takes the fight's last report. True if it has set a new best time. */
bool demo_record_result(Demo *demo, const MsgDrillReport *report, int *best_s);

/* "03 min 23 sec". */
ShortText demo_time_text(int seconds);

const Screen *tutorial_home(const Training *training);
void tutorial_run(ScreenContext *context);
InstructionPanel tutorial_panel(const Tutor *tutor);
void tutorial_describe(const Training *training, const KeyLog *keys, cJSON *json);
