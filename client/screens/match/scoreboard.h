/* The scores, in a panel over the view for as long as their key is held, and once a
 * round is over. */
#pragma once

#include "client/state/server_state.h"
#include "client/ui/ui.h"

bool scoreboard_wanted(Ui *ui, const ServerState *server_state);
void scoreboard_draw(Ui *ui, const ServerState *server_state);
