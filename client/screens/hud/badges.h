/* The badges that warn of a poor link and show that the view is being recorded. They go in the part
 * of the footer that the key hints have left free, and show only their symbols if that is too
 * small. On a screen with no footer they go in the top right corner, below any banner. */
#pragma once

#include "client/net/session.h"
#include "client/ui/ui.h"

void badges_draw(Ui *ui, SessionStats stats, bool recording);
