/* The title's menu. It shows a few headings, and the choices under only the heading that has the
 * focus. Up and Down go through every choice in turn, opening each heading as they reach it. */
#pragma once

#include "client/screens/core/context.h"

enum { TITLE_MENU_COLUMNS = 29, TITLE_MENU_ROWS = 10 };

typedef enum { RESUME_NOTHING, RESUME_SOLO, RESUME_SERVER } Resume;

typedef struct {
    Resume resume;    /* what Continue leads to */
    int focus_before; /* in the last frame; -1 before the first */
} TitleMenu;

TitleMenu title_menu_open(const Profile *profile);

/* Fills the area, and describes the selected choice in `help`. */
void title_menu_run(TitleMenu *menu, ScreenContext *context, Ui *ui, Rect help);
