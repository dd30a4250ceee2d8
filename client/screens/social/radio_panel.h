/* The newest lines of the radio's log, as a panel on a page. */
#pragma once

#include "client/screens/core/context.h"

/* Fills the area, and stands in for the one line that a page would show in its footer. */
void radio_panel_run(ServerState *server_state, ScreenStack *screens, Ui *ui);
