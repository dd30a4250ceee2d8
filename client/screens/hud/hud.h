/* Drawing helpers for text over a picture. layout.h decides where such text goes in flight. */
#pragma once

#include "client/render/space.h"
#include "client/screens/core/context.h"

/* Text sizes, as percentages of a page's. */
typedef enum {
    HUD_TINY = 78,
    HUD_SMALL = 88,
    HUD_NORMAL = 100,
    HUD_LARGE = 160,
    HUD_HUGE = 280
} HudSize;

/* In pixels. */
int hud_text_size(const Ui *ui, HudSize size);

/* Prints one line, centred vertically in the box. The text shrinks if it is too wide. */
void hud_print(const Ui *ui, Rect box, HudSize size, Colour colour, Align align, const char *text);
void hud_print_styled(const Ui *ui, Rect box, TextStyle style, const char *text);

/* One line across the top of the window, which a frame keeps its title clear of. */
void hud_banner(const Ui *ui, Ink ink, double opacity, const char *text);

/* Takes a margin off every side of the area. */
void hud_inset(Ui *ui);

/* A turning ship, filling `box`. */
void hud_draw_ship(const Ui *ui, Rect box, ObjectType type);

/* "Front view" and so on. */
const char *hud_view_name(View view);
