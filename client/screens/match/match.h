/* The screens of a match: a duel's set-up, the cup, the text over the view, and split screen. */
#pragma once

#include "client/screens/core/context.h"
#include "client/screens/hud/layout.h"

extern const Screen SCREEN_DUEL_SETUP;
extern const Screen SCREEN_SPLIT;
extern const Screen SCREEN_CUP;
extern const Screen SCREEN_PICK;

static inline Ink team_ink(Team team)
{
    return team == TEAM_CYAN ? INK_PLAYER_1 : INK_PLAYER_2;
}

/* The warm-up, or the clock and the scores. */
void match_draw_clock(Hud *hud, const ServerState *server_state);

/* The orders, and the health of whatever is being fought over. */
void match_draw_objective(Hud *hud, const MatchStatus *status);

/* A table of the first `rows` records, which takes one row more. */
void match_draw_records(Ui *ui, const MsgRecords *records, int rows);

/* The rows that a match adds to the Escape menu. */
int match_menu_rows(const MatchStatus *status);
void match_menu(ScreenStack *screens, const MatchStatus *status, Ui *ui);
const char *match_pick_label(const MsgObjective *objective);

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
