/* The view, the dashboard and the writing over them, which flying and watching share. */
#pragma once

#include "client/render/space.h"
#include "client/screens/core/context.h"

/* Text sizes, as percentages of a page's. */
typedef enum { HUD_SMALL = 88, HUD_NORMAL = 100, HUD_LARGE = 160, HUD_HUGE = 280 } HudSize;

/* One line in the middle of a box's height, made smaller if it would not fit its width. */
void hud_print(const Ui *ui, Rect box, HudSize size, Colour colour, Align align, const char *text);

/* One line across the top of the window, over whatever is there. */
void hud_banner(const ViewState *view_state, const ScreenStack *screens, const Ui *ui, Ink ink,
                double opacity, const char *text);

/* Takes a margin off every side of the area. */
void hud_inset(Ui *ui);

/* Draws space and the dashboard, and leaves the area as the inside of the view. With no `view`,
 * that is left unpainted, for something else to cover. */
void hud_draw_cockpit(Ui *ui, const ViewState *view_state, const SpaceView *view);

/* A turning ship, filling `box`. */
void hud_draw_ship(const Ui *ui, Rect box, ObjectType type);

/* "Front view" and so on. */
const char *hud_view_name(View view);

/* The flight message, in a row cut off the bottom of the area. */
void hud_draw_notice(Ui *ui, const TimedText *notice);
