/* The game's name as a wireframe: solid letters that recede into the screen, between two wings. */
#pragma once

#include "client/ui/ui.h"

/* As large as fits, in the middle of `box`. */
void logo_draw(const Ui *ui, Rect box);
