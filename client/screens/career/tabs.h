/* The strip of tabs above a career's pages. A row of the table in tabs.c gives a page its tab and
 * its key. */
#pragma once

#include "client/screens/core/context.h"

/* Draws the strip with `page` lit, and opens the page that the player picks from it. */
void tabs_run(const ServerState *server_state, ScreenStack *screens, Ui *ui, Rect strip,
              const Screen *page);
