/* The screens of a career in a universe.
 *
 * The home screen is the station, a tunnel, the cockpit or the death scene, depending on the
 * CareerState. Pages (page.h) open over the station or the cockpit, one at a time. */
#pragma once

#include "client/screens/hud/layout.h"
#include "client/state/format.h"

extern const Screen SCREEN_STATION;
extern const Screen SCREEN_TUNNEL;
extern const Screen SCREEN_GAME_OVER;
extern const Screen SCREEN_BRIEFING;
extern const Screen SCREEN_PAUSE;

/* The home screen that the career calls for, or NULL to use the default. */
const Screen *career_home(const Connection *connection, double now_s);

/* Call it after the top screen. Handles a career's keys, plays its sounds and opens briefings. */
void career_after_screen(ScreenContext *context, Ui *ui);

/* For the cockpit, before any other text: the Trumbles, the destination and the legal status. */
void career_draw_header(const CareerState *career_state, Hud *hud);

/* For the cockpit: the countdown, and the keys for travelling. */
void career_draw_hud(const Connection *connection, const Training *training, Hud *hud);

/* "HYPERSPACE - LAVE  12", or nothing while no countdown runs. */
ShortText cockpit_countdown_text(const Connection *connection);

/* Starts the countdown for a jump or for self-destruct; if one is running, stops it. */
void cockpit_toggle_countdown(Connection *connection, ScreenStack *screens, OrderKind kind);
