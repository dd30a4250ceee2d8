/* What the forms that start a game share. */
#pragma once

#include "client/screens/core/context.h"
#include "client/state/format.h"

enum { FORM_COLUMNS = 56 };

extern const Screen SCREEN_IMPORT;

/* A folder of the profile. The 1984 career has its own, so that no other is ever played by its
 * rules. */
const char *form_solo_folder(CareerPreset preset);

/* Opens SCREEN_IMPORT, for the solo career that has this preset. */
void form_open_import(ScreenStack *screens, CareerPreset preset);

void form_choose_preset(Ui *ui, CareerPreset *preset);
const char *form_preset_help(CareerPreset preset);

/* The preset as SECTION.KEY=VALUE, for a server's settings. */
ShortText form_preset_setting(CareerPreset preset);

/* Draws the error below the rows if there is one, and otherwise the help. */
void form_explain(Ui *ui, const Error *error, const char *help);
