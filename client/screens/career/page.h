/* The pages of a career, and the frame with a row of tabs that they share. A page fills the window
 * when docked, and leaves the dashboard showing in flight. */
#pragma once

#include "client/screens/core/context.h"
#include "client/state/format.h"
#include "client/ui/table.h"
#include "common/base/util.h"
#include "common/rules/career/hold.h"

extern const Screen PAGE_LAUNCH, PAGE_BUY, PAGE_SELL, PAGE_EQUIP, PAGE_SHIPYARD, PAGE_CONTRACTS;
extern const Screen PAGE_LONG_CHART, PAGE_SHORT_CHART, PAGE_DATA, PAGE_PRICES, PAGE_STATUS;
extern const Screen PAGE_INVENTORY, PAGE_PILOTS, PAGE_RANKS;
extern const Screen PAGE_JOBS, PAGE_PLACES, PAGE_REFITS;

enum { PAGE_CONTEXTS = CONTEXT_MENU | CONTEXT_DOCKED | CONTEXT_BROWSING };

/* From this many columns, a page has room for its extras. */
enum { PAGE_WIDE_COLUMNS = 80 };

static inline CareerState *career_of(const ScreenContext *context)
{
    return &context->connection->server_state.career_state;
}

/* Draws the frame and handles the tabs. The area and the footer are left for the page. When docked
 * in a wide window, a column at the side shows the station and the radio. */
void page_begin(ScreenContext *context, Ui *ui, const Screen *page, const char *title);

/* The same, for a page with a picture of its own to go in place of the station's. Returns the
 * place for it, which is empty in flight or if the window is narrow. */
Rect page_begin_with_side(ScreenContext *context, Ui *ui, const Screen *page, const char *title);

/* Puts the station there after all. */
void page_draw_whereabouts(const CareerState *career_state, const Ui *ui, Rect side);

/* Call it after the page's own key hints. Adds the Back key. */
void page_end(const CareerState *career_state, ScreenStack *screens, Ui *ui);

/* Whether any page is open. In flight, a page hides the whole view. */
bool page_is_open(const ScreenStack *screens);

/* Opens a page in place of everything above the home screen. */
void page_open(ScreenStack *screens, const Screen *page);

/* Opens the equipment page on its selling side. */
void page_open_resales(ScreenStack *screens);

/* Opens the page whose key has been pressed. */
void page_handle_keys(Connection *connection, ScreenStack *screens, Ui *ui);

/* A label and a coloured value, on one row. */
void page_fact(Ui *ui, const char *label, Ink ink, const char *format, ...) PRINTF_LIKE(4);

/* Stands in for a list that is empty. */
void page_say_empty(Ui *ui, const char *words);

/* Makes `detail` the area, with a rule between it and the list above. */
void page_begin_detail(Ui *ui, Rect detail);

/* Lists the goods aboard and returns how many kinds there are. With none, it says so. A picture of
 * the hold takes the rows that a table of them will not need. */
int page_list_cargo(Ui *ui, const Commander *commander, Good aboard[GOOD_COUNT]);

/* Green for a gain and red for a loss. */
Ink page_gain_ink(int64_t gain);
Ink page_legal_ink(LegalStatus status);
