/* A commander's ship on a turntable, with its equipment fitted to the hull. */
#pragma once

#include "client/ui/ui.h"
#include "common/rules/career/commander.h"

#define OUTFIT_NOTHING_CHOSEN EQUIPMENT_COUNT

/* `chosen` is lit up and named, and is shown in its place even if it is not aboard. */
void outfit_draw(const Ui *ui, Rect box, const Commander *commander, Equipment chosen);

/* Hovering, ready to launch. */
void outfit_draw_from_astern(const Ui *ui, Rect box, const Commander *commander);
