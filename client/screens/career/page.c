#include "client/screens/career/page.h"

#include "client/render/dashboard.h"
#include "client/screens/hud/hud.h"
#include "client/screens/training/training.h"

enum { COLUMNS_MAX = 100, FACT_COLUMNS = 14, TAB_TEXT_PERCENT = 88 };

typedef struct {
    const Screen *page;
    const char *label;
    Action action;
    bool in_flight;
} Tab;

static const Tab TABS[] = {
    {&PAGE_LAUNCH, "Launch", ACTION_LAUNCH, false},
    {&PAGE_BUY, "Buy", ACTION_BUY, false},
    {&PAGE_SELL, "Sell", ACTION_SELL, false},
    {&PAGE_EQUIP, "Equip", ACTION_EQUIP, false},
    {&PAGE_SHIPYARD, "Yard", ACTION_SHIPYARD, false},
    {&PAGE_CONTRACTS, "Jobs", ACTION_CONTRACTS, false},
    {&PAGE_LONG_CHART, "Galaxy", ACTION_LONG_CHART, true},
    {&PAGE_SHORT_CHART, "Local", ACTION_SHORT_CHART, true},
    {&PAGE_DATA, "Data", ACTION_SYSTEM_DATA, true},
    {&PAGE_PRICES, "Prices", ACTION_PRICES, true},
    {&PAGE_STATUS, "Status", ACTION_STATUS, true},
    {&PAGE_INVENTORY, "Hold", ACTION_INVENTORY, true},
    {&PAGE_PILOTS, "Online", ACTION_ONLINE, true},
    {&PAGE_RANKS, "Ranks", ACTION_SCOREBOARD, true},
};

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
    if (ui_pressed(ui, ACTION_JETTISON))
        page_open(screens, &PAGE_INVENTORY);
}

void page_handle_keys(Connection *connection, ScreenStack *screens, Ui *ui)
{
    bool docked = connection->server_state.career_state.commander.docked;
    if (!docked)
        handle_flight_keys(screens, ui);
    else if (ui_pressed(ui, ACTION_LAUNCH))
        request_order(connection, ORDER_LAUNCH, 0);
    /* Open one page at most: closed screens take up room on the stack until the frame is over. */
    const Screen *wanted = NULL;
    for (int i = 0; i < COUNT_OF(TABS); i++)
        if ((docked || TABS[i].in_flight) && ui_pressed(ui, TABS[i].action))
            wanted = TABS[i].page;
    if (wanted)
        page_open(screens, wanted);
}

/* A gamepad has no button for each page, so its strip shows the two that step along it. */
static BindingLabel tab_key(const Ui *ui, const Tab *tab, int steps_away)
{
    if (!ui->keys->pad_in_use)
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

static void run_tabs(const CareerState *career_state, ScreenStack *screens, Ui *ui, Rect strip,
                     const Screen *page)
{
    const Tab *shown[COUNT_OF(TABS)];
    int count = 0, present = 0, columns = 0;
    for (int i = 0; i < COUNT_OF(TABS); i++) {
        if (!TABS[i].in_flight && !career_state->commander.docked)
            continue;
        present = TABS[i].page == page ? count : present;
        columns += (int)SDL_strlen(TABS[i].label) + 1;
        shown[count++] = &TABS[i];
    }
    int size = text_size_to_fit(ui->text_size * TAB_TEXT_PERCENT / 100, columns, strip.width);
    int wanted = present + ui_pressed(ui, ACTION_NEXT_TAB) - ui_pressed(ui, ACTION_PREVIOUS_TAB);
    canvas_fill(&ui->canvas, strip, ui_ink(ui, INK_PANEL));
    for (int i = 0, used = 0; i < count; i++) {
        int left = strip.width * used / columns;
        used += (int)SDL_strlen(shown[i]->label) + 1;
        Rect box = {strip.x + left, strip.y, strip.width * used / columns - left, strip.height};
        draw_tab(ui, box, size, tab_key(ui, shown[i], i - present).text, shown[i]->label,
                 i == present);
        wanted = ui_clicked(ui, box) ? i : wanted;
    }
    if (wanted != present)
        page_open(screens, shown[(wanted + count) % count]->page);
}

/* Beside the title goes the flight message or the countdown if there is one, and otherwise the
 * cash, free hold and fuel. */
static void draw_heading(const Connection *connection, Ui *ui, Rect row, const char *title)
{
    const Commander *commander = &connection->server_state.career_state.commander;
    const TimedText *notice = &connection->server_state.notice;
    ShortText aside = cockpit_countdown_text(connection);
    Ink ink = INK_CAUTION;
    if (!commander->docked && timed_text_opacity(notice, ui->time_s, NOTICE_SECONDS) > 0) {
        aside = format_text("%s", notice->text);
    } else if (!aside.text[0]) {
        aside = format_text("%s Cr   %d t free   %s", format_credits(commander->cash_tenths).text,
                            hold_free(commander), format_distance(commander->fuel_tenths).text);
        ink = INK_TEXT;
    }
    ui_print(ui, row, ui_ink(ui, ink), ALIGN_RIGHT, aside.text);
    row.width -= text_width(ui->text_size, aside.text) + ui->cell_width;
    ui_print(ui, row, ui_ink(ui, INK_ACCENT), ALIGN_LEFT, format_upper(title).text);
}

static void draw_remark(const ServerState *server_state, const Ui *ui, Rect row)
{
    const CareerState *career_state = &server_state->career_state;
    const TimedText *notice = &server_state->notice;
    bool noticed =
        notice->since_s > SDL_max(career_state->remark.since_s, career_state->travelled_s);
    const TimedText *line = noticed ? notice : &career_state->remark;
    Colour colour = ui_ink(ui, noticed || career_state->refused ? INK_CAUTION : INK_GOOD);
    hud_print(ui, row, HUD_NORMAL,
              colour_fade(colour, timed_text_opacity(line, ui->time_s, REMARK_SECONDS)),
              ALIGN_CENTRE, line->text);
}

void page_begin(ScreenContext *context, Ui *ui, const Screen *page, const char *title)
{
    bool docked = career_of(context)->commander.docked;
    Rect room = canvas_bounds(&ui->canvas);
    if (!docked) {
        room.height -= dashboard_height(room.width, room.height);
        ui->cell_height = ui->text_size;
        canvas_fill(&ui->canvas, room, COLOUR_BLACK);
    }
    int cell = ui->cell_height, edge = docked ? ui->cell_width / 2 : 0, margin = 2 * ui->cell_width;
    int width = min_int(room.width - 2 * edge, COLUMNS_MAX * ui->cell_width + 2 * margin);
    Rect box = {(room.width - width) / 2, edge, width, room.height - 2 * edge};
    /* Its labels stay clear of a banner across the top of the window. */
    Rect strip = {box.x, box.y, width, docked ? cell * 7 / 4 : cell * 2};
    int title_rule = strip.y + strip.height + cell * 11 / 8;
    int footer_rule = box.y + box.height - cell * 11 / 8;

    canvas_fill(&ui->canvas, box, colour_fade(COLOUR_BLACK, 0.9));
    run_tabs(career_of(context), context->screens, ui, strip, page);
    ui_rule(ui, box.x, title_rule, width, ui_ink(ui, INK_BORDER));
    ui_rule(ui, box.x, footer_rule, width, ui_ink(ui, INK_FAINT));
    canvas_box(&ui->canvas, box, ui_ink(ui, INK_BORDER));

    ui->area = (Rect){box.x + margin, title_rule + cell / 4, width - 2 * margin,
                      footer_rule - title_rule - cell * 3 / 8};
    ui->footer = (Rect){ui->area.x, footer_rule + cell * 3 / 16, ui->area.width, cell};
    draw_heading(context->connection, ui,
                 (Rect){ui->area.x, title_rule - cell * 19 / 16, ui->area.width, cell}, title);
    training_draw_on_page(context->training, ui);
    if (docked)
        draw_remark(&context->connection->server_state, ui, ui_cut_bottom(ui, 1));
}

void page_end(const CareerState *career_state, ScreenStack *screens, Ui *ui)
{
    bool docked = career_state->commander.docked;
    if (!ui_hint(ui, ACTION_BACK, docked ? "Menu" : "Cockpit"))
        return;
    if (docked)
        screens_push(screens, screens->game_menu);
    else
        screens_pop_to(screens, 1);
}

void page_fact(Ui *ui, const char *label, Ink ink, const char *value)
{
    Rect row = ui_cut_top(ui, 1);
    ui_print(ui, row, ui_ink(ui, INK_DIM), ALIGN_LEFT, label);
    row.x += FACT_COLUMNS * ui->cell_width;
    row.width -= FACT_COLUMNS * ui->cell_width;
    ui_print(ui, row, ui_ink(ui, ink), ALIGN_LEFT, value);
}

int page_list_cargo(Ui *ui, const Commander *commander, Good aboard[GOOD_COUNT])
{
    int count = 0;
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (commander->cargo[good] > 0)
            aboard[count++] = good;
    if (count == 0) {
        ui_cut_top(ui, ui_rows(ui) / 3);
        ui_text(ui, INK_DIM, ALIGN_CENTRE, "There is no cargo aboard.");
    }
    return count;
}

Ink page_gain_ink(int64_t gain)
{
    return gain > 0 ? INK_GOOD : gain < 0 ? INK_WARNING : INK_DIM;
}

Ink page_legal_ink(LegalStatus status)
{
    return status == LEGAL_CLEAN ? INK_TEXT : status == LEGAL_OFFENDER ? INK_CAUTION : INK_WARNING;
}
