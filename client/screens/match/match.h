/* The screens of a match: a duel's set-up, the text over the view, and split screen. */
#pragma once

#include "client/screens/hud/layout.h"

extern const Screen SCREEN_DUEL_SETUP;
extern const Screen SCREEN_SPLIT;

static inline Ink team_ink(Team team)
{
    return team == TEAM_CYAN ? INK_PLAYER_1 : INK_PLAYER_2;
}

/* The warm-up, or the clock and the scores. */
void match_draw_clock(Hud *hud, const ServerState *server_state);

/* "STAND BY", "PAUSED", or how a duel ended. */
void match_draw_verdict(Hud *hud, const MatchStatus *status);

/* During a warm-up, handles the key that says that the player is ready. */
void match_handle_ready_key(Ui *ui, Connection *connection);

/* The parts of the set-up screen. Split screen calls them too, with a cursor for each seat. */
void duel_setup_page(Ui *ui, const MatchStatus *status, Rect columns[TEAM_COUNT]);
/* `extra_rows` are left under the options, for the caller's own. */
void duel_setup_options(Ui *ui, Connection *connection, Team seat, int extra_rows);
/* The buttons for a player who has a seat. */
void duel_setup_buttons(Ui *ui, Connection *connection);
