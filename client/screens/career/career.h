/* A career in a universe, as the rest of the client reaches it.
 *
 * The bottom screen is the station, a tunnel, the cockpit or the death scene, as the career state
 * has it. Pages (page.h) open over the station or the cockpit, one at a time. */
#pragma once

#include "client/screens/core/context.h"

extern const Screen SCREEN_STATION;
extern const Screen SCREEN_TUNNEL;
extern const Screen SCREEN_GAME_OVER;
extern const Screen SCREEN_BRIEFING;
extern const Screen SCREEN_PAUSE;

/* The bottom screen, or NULL if no career calls for one of its own. */
const Screen *career_home(const Connection *connection, double now_s);

/* For whichever screen is on top: works a career's keys, and plays and opens what news calls for.
 */
void career_after_screen(ScreenContext *context, Ui *ui);

/* For the cockpit: the countdown, the destination and the Trumbles, over the area. */
void career_draw_hud(const Connection *connection, const Training *training, Ui *ui);
