/* The scores, in a panel over the view for as long as their key is held. */
#pragma once

#include "client/app/told.h"
#include "client/ui/ui.h"

void scoreboard_draw(Ui *ui, const Told *told);
