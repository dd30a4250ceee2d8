/* The on-screen keyboard, with which a gamepad types into a text field. */
#pragma once

#include "client/ui/ui.h"

/* Takes this frame's menu presses before the screen can, and turns them into typing. */
void onscreen_keyboard_update(Ui *ui);
void onscreen_keyboard_draw(Ui *ui);
