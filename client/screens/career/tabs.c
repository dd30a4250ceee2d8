#include "client/screens/career/tabs.h"

#include "client/screens/career/community.h"
#include "client/screens/career/page.h"
#include "client/screens/career/requests.h"

/* Labels shrink to fit, as a percentage of a page's text. Past the least, the strip scrolls. */
enum { TEXT_PERCENT = 88, TEXT_PERCENT_MIN = 68, ARROW_COLUMNS = 3 };

typedef struct {
    const Screen *page;
    const char *label;
    Action action; /* ACTION_NONE if it has no key of its own */
    bool in_flight;
    bool (*offered)(const ServerState *server_state); /* NULL if every server has the page */
    int (*unread)(const ServerState *server_state); /* above 0, a dot marks the tab; may be NULL */
} Tab;

static bool has_jobs(const ServerState *server_state)
{
    const CareerState *career_state = &server_state->career_state;
    return career_state->jobs.rules.play.jobs || job_held(&career_state->commander);
}

static int wing_jobs(const ServerState *server_state)
{
    const CareerState *career_state = &server_state->career_state;
    bool could_join = career_state->commander.docked && !job_held(&career_state->commander);
    return could_join ? career_state->jobs.board.shared_count : 0;
}

static bool has_places(const ServerState *server_state)
{
    return server_state->career_state.jobs.rules.play.places;
}

static bool has_refits(const ServerState *server_state)
{
    return server_state->career_state.jobs.rules.play.refits;
}

static const Tab TABS[] = {
    {&PAGE_LAUNCH, "Launch", ACTION_LAUNCH, .in_flight = false},
    {&PAGE_BUY, "Buy", ACTION_BUY, .in_flight = false},
    {&PAGE_SELL, "Sell", ACTION_SELL, .in_flight = false},
    {&PAGE_EQUIP, "Equip", ACTION_EQUIP, .in_flight = false},
    {&PAGE_REFITS, "Refit", ACTION_NONE, .in_flight = false, .offered = has_refits},
    {&PAGE_SHIPYARD, "Yard", ACTION_SHIPYARD, .in_flight = false},
    {&PAGE_JOBS, "Jobs", ACTION_JOBS, .in_flight = true, .offered = has_jobs, .unread = wing_jobs},
    {&PAGE_CONTRACTS, "Parcel", ACTION_CONTRACTS, .in_flight = false},
    {&PAGE_PLACES, "Places", ACTION_NONE, .in_flight = true, .offered = has_places},
    {&PAGE_EVENTS, "Events", ACTION_NONE, .in_flight = true, .offered = events_offered},
    {&PAGE_LONG_CHART, "Galaxy", ACTION_LONG_CHART, .in_flight = true},
    {&PAGE_SHORT_CHART, "Local", ACTION_SHORT_CHART, .in_flight = true},
    {&PAGE_DATA, "Data", ACTION_SYSTEM_DATA, .in_flight = true},
    {&PAGE_PRICES, "Prices", ACTION_PRICES, .in_flight = true},
    {&PAGE_STATUS, "Status", ACTION_STATUS, .in_flight = true},
    {&PAGE_INVENTORY, "Hold", ACTION_INVENTORY, .in_flight = true},
    {&PAGE_NEWS, "News", ACTION_NONE, .in_flight = true, .offered = news_offered,
     .unread = news_unread},
    {&PAGE_MAIL, "Mail", ACTION_NONE, .offered = mail_offered, .unread = mail_unread},
    {&PAGE_PILOTS, "Online", ACTION_ONLINE, .in_flight = true},
    {&PAGE_RANKS, "Ranks", ACTION_SCOREBOARD, .in_flight = true},
};

static bool tab_shows(const Tab *tab, const ServerState *server_state)
{
    return (tab->in_flight || server_state->career_state.commander.docked) &&
           (!tab->offered || tab->offered(server_state));
}

bool page_is_open(const ScreenStack *screens)
{
    for (int i = 0; i < COUNT_OF(TABS); i++)
        if (screens_contain(screens, TABS[i].page))
            return true;
    return false;
}

void page_open(ScreenStack *screens, const Screen *page)
{
    screens_pop_to(screens, 1);
    screens_push(screens, page);
}

/* The keys of the station's first four pages are those of the four views, so that in flight they
 * lead from a page back to the cockpit. */
static void handle_flight_keys(ScreenStack *screens, Ui *ui)
{
    for (View view = 0; view < VIEW_COUNT; view++)
        if (keylog_take(ui->keys, TABS[view].action)) {
            ui->keys->view = view;
            screens_pop_to(screens, 1);
        }
    /* Likewise, the key that sells equipment is the one that jettisons. */
    if (ui_pressed(ui, ACTION_JETTISON) || keylog_take(ui->keys, ACTION_SELL_EQUIPMENT))
        page_open(screens, &PAGE_INVENTORY);
}

void page_handle_keys(Connection *connection, ScreenStack *screens, Ui *ui)
{
    bool docked = connection->server_state.career_state.commander.docked;
    if (!docked)
        handle_flight_keys(screens, ui);
    else if (ui_pressed(ui, ACTION_LAUNCH))
        request_order(connection, ORDER_LAUNCH, 0);
    else if (ui_pressed(ui, ACTION_SELL_EQUIPMENT))
        page_open_resales(screens);
    if (docked && connection->server_state.career_state.hard_rules.saved_games &&
        ui_pressed(ui, ACTION_SAVE_GAME))
        request_save(connection);
    /* Open one page at most: closed screens take up room on the stack until the frame is over. */
    const Screen *wanted = NULL;
    for (int i = 0; i < COUNT_OF(TABS); i++)
        if (tab_shows(&TABS[i], &connection->server_state) && ui_pressed(ui, TABS[i].action))
            wanted = TABS[i].page;
    if (wanted)
        page_open(screens, wanted);
}

/* A page that has no key of its own, as none has on a gamepad, shows the key that steps to it. */
static BindingLabel tab_key(const Ui *ui, const Tab *tab, int steps_away)
{
    if (!ui->keys->pad_in_use && tab->action != ACTION_NONE)
        return ui_keycap(ui, tab->action);
    return ui_keycap(ui, steps_away == 1    ? ACTION_NEXT_TAB
                         : steps_away == -1 ? ACTION_PREVIOUS_TAB
                                            : ACTION_NONE);
}

static void draw_tab(const Ui *ui, Rect box, int size, const char *key, const char *label, bool lit)
{
    Colour accent = ui_ink(ui, INK_ACCENT);
    int middle = box.x + box.width / 2, key_size = size * 4 / 5;
    int top = box.y + box.height - size - key_size - size / 5;
    if (lit || ui_pointing_at(ui, box))
        canvas_fill(&ui->canvas, box, colour_fade(accent, lit ? 0.25 : 0.1));
    if (lit)
        canvas_fill(&ui->canvas, (Rect){box.x, box.y + box.height - 2, box.width, 2}, accent);
    text_draw(&ui->canvas, ui->renderer->font, middle, top,
              (TextStyle){key_size, colour_fade(accent, 0.8), ALIGN_CENTRE}, key);
    text_draw(&ui->canvas, ui->renderer->font, middle, top + key_size,
              (TextStyle){size, lit ? accent : ui_ink(ui, INK_TEXT), ALIGN_CENTRE}, label);
}

static int tab_columns(const Tab *tab)
{
    return (int)SDL_strlen(tab->label) + 1;
}

/* The tabs from `first` up to, but not including, `end`. */
typedef struct {
    int first, end, columns;
} TabRange;

/* As many neighbours of the present tab as fit in `room` columns. */
static TabRange range_around(const Tab *const *tabs, int count, int present, int room)
{
    TabRange range = {present, present + 1, tab_columns(tabs[present])};
    for (int turn = 0; turn < count; turn++) {
        if (range.end < count && range.columns + tab_columns(tabs[range.end]) <= room)
            range.columns += tab_columns(tabs[range.end++]);
        if (range.first > 0 && range.columns + tab_columns(tabs[range.first - 1]) <= room)
            range.columns += tab_columns(tabs[--range.first]);
    }
    return range;
}

/* An arrow at one end of the strip, towards tabs that do not fit. True when it is clicked. */
static bool run_arrow(Ui *ui, Rect box, int size, Action action, const char *arrow)
{
    draw_tab(ui, box, size, ui_keycap(ui, action).text, arrow, false);
    return ui_clicked(ui, box);
}

void tabs_run(const ServerState *server_state, ScreenStack *screens, Ui *ui, Rect strip,
              const Screen *page)
{
    const Tab *tabs[COUNT_OF(TABS)];
    int count = 0, present = 0, columns = 0;
    for (int i = 0; i < COUNT_OF(TABS); i++) {
        if (TABS[i].page != page && !tab_shows(&TABS[i], server_state))
            continue;
        present = TABS[i].page == page ? count : present;
        columns += tab_columns(&TABS[i]);
        tabs[count++] = &TABS[i];
    }
    int size = max_int(text_size_to_fit(ui->text_size * TEXT_PERCENT / 100, columns, strip.width),
                       ui->text_size * TEXT_PERCENT_MIN / 100);
    int advance = max_int(text_advance(size), 1);
    int wanted = present + ui_pressed(ui, ACTION_NEXT_TAB) - ui_pressed(ui, ACTION_PREVIOUS_TAB);
    canvas_fill(&ui->canvas, strip, ui_ink(ui, INK_PANEL));

    int arrow = columns * advance > strip.width ? ARROW_COLUMNS * advance : 0;
    Rect row = {strip.x + arrow, strip.y, strip.width - 2 * arrow, strip.height};
    TabRange range = range_around(tabs, count, present, row.width / advance);
    if (range.first > 0 &&
        run_arrow(ui, (Rect){strip.x, row.y, arrow, row.height}, size, ACTION_PREVIOUS_TAB, "◂"))
        wanted = range.first - 1;
    if (range.end < count && run_arrow(ui, (Rect){row.x + row.width, row.y, arrow, row.height},
                                       size, ACTION_NEXT_TAB, "▸"))
        wanted = range.end;
    for (int i = range.first, used = 0; i < range.end; i++) {
        int left = row.width * used / range.columns;
        used += tab_columns(tabs[i]);
        Rect box = {row.x + left, row.y, row.width * used / range.columns - left, row.height};
        draw_tab(ui, box, size, tab_key(ui, tabs[i], i - present).text, tabs[i]->label,
                 i == present);
        if (tabs[i]->unread && tabs[i]->unread(server_state) > 0)
            canvas_disc(&ui->canvas, (Point){box.x + box.width - advance, box.y + advance},
                        advance / 3.0, ui_ink(ui, INK_GOOD));
        wanted = ui_clicked(ui, box) ? i : wanted;
    }
    if (wanted != present)
        page_open(screens, tabs[(wanted + count) % count]->page);
}
