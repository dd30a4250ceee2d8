/* The head-up display's layout: where text goes over a view of space.
 *
 *     +------------------------------------------+
 *     | HUD_LEFT         HUD_TOP        HUD_RIGHT|
 *     |    |                |               |    |
 *     |    v              sights            v    |
 *     |    ^                ^               ^    |
 *     | HUD_BOTTOM_LEFT  HUD_BOTTOM  HUD_BOTTOM_RIGHT
 *     | key hints and badges (the Ui's footer)   |
 *     +------------------------------------------+
 *
 * Each place is a stack that grows towards the middle. A new piece slides past whatever is in its
 * way, such as other text, the sights, the docking aid or the player's own ship, and is left out if
 * its place is full. So nothing can overlap, and the order of the calls is the order of importance.
 * Labels on ships come last, and use the room that is left.
 *
 * A Hud lasts for one frame. Start with `Hud hud = {.ui = ui}`, draw the views, call hud_lay_out(),
 * add the pieces, and end with hud_draw_labels(). */
#pragma once

#include "client/screens/hud/hud.h"

typedef enum {
    HUD_LEFT,         /* whereabouts or score, the objective, wingmates, the radio */
    HUD_TOP,          /* the view's name, a match's clock, advice, countdowns, announcements */
    HUD_RIGHT,        /* legal status, the kill feed, network figures */
    HUD_BOTTOM_LEFT,  /* the reminder of the keys */
    HUD_BOTTOM,       /* flight messages and prompts */
    HUD_BOTTOM_RIGHT, /* the target */
    HUD_PLACE_COUNT,
} HudPlace;

enum { HUD_VIEWS_MAX = 2 };

typedef struct {
    Rect area;
    const ViewState *view_state;
    SpaceView view;
} HudView;

typedef struct {
    Ui *ui;
    Rect free[HUD_PLACE_COUNT]; /* what is left of each place */
    Occupancy taken;
    HudView views[HUD_VIEWS_MAX];
    int view_count;
} Hud;

/* Draws space in `area`, without its labels. `view_state` must last until hud_draw_labels(). */
void hud_draw_view(Hud *hud, Rect area, const ViewState *view_state, SpaceView view);

/* Draws the dashboard with space above it, and makes the view the Ui's area. If `view` is NULL,
 * space is not drawn and the caller must cover it. */
void hud_draw_cockpit(Hud *hud, const ViewState *view_state, const SpaceView *view);

/* Takes a margin off the Ui's area, divides it into the places, and sets the footer. */
void hud_lay_out(Hud *hud);

/* Reserves a box in a place, for the caller to draw in. It is no wider than the place, and empty if
 * there is no room. The top and bottom places stand in for each other when one is full. */
Rect hud_take(Hud *hud, HudPlace place, int width, int height);

/* Reserves the next box at the top even if it reaches the docking aid, for what must be read. */
Rect hud_take_panel(Hud *hud, int width, int height);

/* Writes text in a place, wrapped to its width. Empty or invisible text takes no room. Returns
 * false if there was none. */
bool hud_write(Hud *hud, HudPlace place, HudSize size, Colour colour, const char *text);

/* The height that hud_write() would take. */
int hud_text_height(const Hud *hud, HudPlace place, HudSize size, const char *text);

/* A large line over an ordinary one, at the top. It shrinks if it must. */
void hud_headline(Hud *hud, Colour colour, const char *headline, const char *detail);

/* The flight message. */
void hud_write_notice(Hud *hud, const TimedText *notice);

void hud_draw_labels(Hud *hud);
