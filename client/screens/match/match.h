/* What a player sees of a match: a duel's set-up, the writing over the view, and split screen. */
#pragma once

#include "client/screens/core/context.h"

extern const Screen SCREEN_DUEL_SETUP;
extern const Screen SCREEN_SPLIT;

static inline Ink team_ink(Team team)
{
    return team == TEAM_CYAN ? INK_PLAYER_1 : INK_PLAYER_2;
}

/* Writes the clock, the scores and any verdict in the area, and leaves the area as it was. */
void match_overlay_draw(Ui *ui, const ServerState *server_state);

/* The rows at the top of the area that its clock or warm-up takes. */
int match_overlay_rows(const ServerState *server_state);

/* In a warm-up, the key that says "ready". */
void match_offer_ready(Ui *ui, Connection *connection);

/* The set-up screen in parts, since split screen gives each seat a cursor of its own. */
void duel_setup_page(Ui *ui, const MatchStatus *status, Rect columns[TEAM_COUNT]);
/* `extra_rows` are left under the options, for the caller's own. */
void duel_setup_options(Ui *ui, Connection *connection, Team seat, int extra_rows);
/* For a player who holds a seat. */
void duel_setup_buttons(Ui *ui, Connection *connection);
