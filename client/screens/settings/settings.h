/* The screens on which a player sets the game up. Every change is saved as it is made. */
#pragma once

#include "client/screens/core/context.h"

extern const Screen SCREEN_SETTINGS; /* the menu of the other settings screens */
extern const Screen SCREEN_REBIND;
extern const Screen SCREEN_AXES;
extern const Screen SCREEN_IDENTITY;

enum { SETTINGS_COLUMNS = 58, SETTINGS_NOTE_ROWS = 3 };

/* A row for each preference of a section, and below them the help of the one selected. */
void settings_edit_section(Profile *profile, Ui *ui, const char *section);

/* Takes the bottom rows of the area, for a note that settings_note writes later. */
Rect settings_cut_note(Ui *ui);
void settings_note(Ui *ui, Rect place, Ink ink, const char *text);

/* While the key logger's capture listens, shows `prompt` and returns true. */
bool settings_await_control(Ui *ui, const char *prompt, double began_s);

/* A button that puts the player's public key on the clipboard. */
void settings_offer_public_key(ScreenContext *context, Ui *ui);
