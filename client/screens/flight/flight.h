/* The pilot's view, and the overlay that it shares with the spectator's. */
#pragma once

#include "client/screens/hud/layout.h"

extern const Screen SCREEN_FLIGHT;

/* What must always show: a caption, the player's score, the match's clock and the flight message.
 */
void flight_draw_essentials(const ServerState *server_state, Hud *hud, const char *caption);

/* Any toast, a match's verdict, the radio and the kill feed. Handles the keys for being
 * ready and for the network's figures. */
void flight_draw_messages(ScreenContext *context, Hud *hud);

/* Ends the display with the labels on ships, and the scoreboard if it is wanted. */
void flight_end_hud(const ServerState *server_state, Hud *hud);
