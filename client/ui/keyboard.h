/* The on-screen keyboard, with which a gamepad types into a text field. */
#pragma once

#include "client/ui/ui.h"

/* Takes this frame's menu presses before the screen can, and turns them into typing. */
void keyboard_steer(Ui *ui);
void keyboard_draw(Ui *ui);
