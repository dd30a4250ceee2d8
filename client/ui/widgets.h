/* Widgets that take the focus. Each takes one row of the area. */
#pragma once

#include "client/ui/ui.h"

/* A line of a menu. True when it is chosen. */
bool ui_button(Ui *ui, const char *label);

/* The same in any box, whose text the caller draws. Scripts know it by `label`. */
bool ui_custom_button(Ui *ui, Rect box, const char *label);

/* Whether the widget that was called last has the focus, for showing help beside it. */
bool ui_last_focused(const Ui *ui);

/* A value between two arrows. Returns -1 or 1 when it is stepped, and otherwise 0. */
int ui_stepper(Ui *ui, const char *label, const char *value);

/* Steppers that change a variable, and return true when they do. */
bool ui_choice(Ui *ui, const char *label, int *index, const char *const *names, int count);
bool ui_switch(Ui *ui, const char *label, bool *on);

/* A line of UTF-8 to edit, which takes typing, pasting and a gamepad's on-screen keyboard. True
 * when Enter is pressed in it. A secret one shows dots. */
bool ui_field(Ui *ui, const char *label, char *text, size_t size);
bool ui_secret_field(Ui *ui, const char *label, char *text, size_t size);

/* A bar, filled from the left by `share`, from 0 to 1. It takes no input. */
void ui_meter(const Ui *ui, Rect bar, double share, Ink ink);
