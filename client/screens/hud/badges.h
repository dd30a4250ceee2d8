/* The badges that say that the link is bad, or that the view is being recorded, on whatever screen
 * is up. They take what its key hints have left of the footer, and drop their words if that is too
 * little. Where there is no footer, as in the cockpit, they go in the top right corner. */
#pragma once

#include "client/net/session.h"
#include "client/ui/ui.h"

void badges_draw(Ui *ui, SessionStats stats, bool recording);
