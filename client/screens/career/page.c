#include "client/screens/career/page.h"

#include <stdio.h>

#include "client/render/dashboard.h"
#include "client/screens/career/career.h"
#include "client/screens/career/pictures.h"
#include "client/screens/career/tabs.h"
#include "client/screens/hud/hud.h"
#include "client/screens/social/radio_panel.h"
#include "client/screens/training/training.h"
#include "common/rules/galaxy/description.h"

enum { COLUMNS_MAX = 110, FACT_COLUMNS = 14, CARGO_EXTRA_ROWS = 4 /* a heading and notes */ };
enum { SIDE_COLUMNS_MIN = 18, SIDE_COLUMNS_MAX = 32, SIDE_GAP_COLUMNS = 3, SIDE_TEXT_PERCENT = 84 };
enum { RADIO_ROWS_PERCENT = 42, RADIO_ROWS_BELOW = 6 };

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
        if (commander->docked && ui_columns(ui) >= PAGE_WIDE_COLUMNS)
            aside = format_text("%s   %s",
                                career_state_here(&connection->server_state.career_state)->name,
                                aside.text);
        ink = INK_TEXT;
    }
    ui_print(ui, row, ui_ink(ui, ink), ALIGN_RIGHT, aside.text);
    row.width -= text_width(ui->text_size, aside.text) + ui->cell_width;
    ui_print(ui, row, ui_ink(ui, INK_ACCENT), ALIGN_LEFT, format_upper(title).text);
}

static void draw_remark(const ServerState *server_state, const Ui *ui, Rect row)
{
    const CareerState *career_state = &server_state->career_state;
    MilestoneKind kind = milestones_showing(career_state->milestones, ui->time_s);
    if (kind < MILESTONE_COUNT) {
        const Milestone *milestone = &career_state->milestones[kind];
        hud_print(ui, row, HUD_NORMAL, ui_ink(ui, INK_ACCENT), ALIGN_CENTRE,
                  format_text("%s  %s", milestone->headline, milestone->detail.text).text);
        return;
    }
    const TimedText *notice = &server_state->notice;
    bool noticed =
        notice->since_s > SDL_max(career_state->remark.since_s, career_state->travelled_s);
    const TimedText *line = noticed ? notice : &career_state->remark;
    Colour colour = ui_ink(ui, noticed || career_state->refused ? INK_CAUTION : INK_GOOD);
    hud_print(ui, row, HUD_NORMAL,
              colour_fade(colour, timed_text_opacity(line, ui->time_s, REMARK_SECONDS)),
              ALIGN_CENTRE, line->text);
}

static void draw_frame(ScreenContext *context, Ui *ui, const Screen *page, const char *title)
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
    Rect strip = {box.x, box.y, width, docked ? cell * 7 / 4 : cell * 2};
    int title_rule = strip.y + strip.height + cell * 11 / 8;
    int footer_rule = box.y + box.height - cell * 11 / 8;

    canvas_fill(&ui->canvas, box, COLOUR_BLACK);
    tabs_run(&context->connection->server_state, context->screens, ui, strip, page);
    ui_rule(ui, box.x, title_rule, width, ui_ink(ui, INK_BORDER));
    ui_rule(ui, box.x, footer_rule, width, ui_ink(ui, INK_FAINT));
    canvas_box(&ui->canvas, box, ui_ink(ui, INK_BORDER));

    ui->area = (Rect){box.x + margin, title_rule + cell / 4, width - 2 * margin,
                      footer_rule - title_rule - cell * 3 / 8};
    ui->footer = (Rect){ui->area.x, footer_rule + cell * 3 / 16, ui->area.width, cell};
    draw_heading(context->connection, ui,
                 (Rect){ui->area.x, title_rule - cell * 19 / 16, ui->area.width, cell}, title);
    training_draw_on_page(context->training, ui);
    double toast = ui->inactive ? 0 : toast_take(context->toast, ui->time_s);
    if (toast > 0)
        hud_print(ui, ui_cut_bottom(ui, 1), HUD_NORMAL, colour_fade(ui_ink(ui, INK_INFO), toast),
                  ALIGN_CENTRE, context->toast->message.text);
    else if (docked)
        draw_remark(&context->connection->server_state, ui, ui_cut_bottom(ui, 1));
}

/* Alone in the galaxy, there is nobody to talk to. */
static bool wants_radio(const ServerState *server_state)
{
    return !server_state->career_state.rules.solo;
}

static void run_radio(ScreenContext *context, Ui *ui, Rect box)
{
    Rect rest = ui->area;
    ui->area = box;
    radio_panel_run(&context->connection->server_state, context->screens, ui);
    ui->area = rest;
}

Rect page_begin_with_side(ScreenContext *context, Ui *ui, const Screen *page, const char *title)
{
    bool radio = wants_radio(&context->connection->server_state);
    draw_frame(context, ui, page, title);
    if (!career_of(context)->commander.docked)
        return (Rect){0};
    int columns = min_int(ui_columns(ui) - UI_COLUMNS_MIN - SIDE_GAP_COLUMNS, SIDE_COLUMNS_MAX);
    if (columns < SIDE_COLUMNS_MIN) {
        if (radio && ui_rows(ui) >= UI_ROWS_MIN + RADIO_ROWS_BELOW)
            run_radio(context, ui, ui_cut_bottom(ui, RADIO_ROWS_BELOW));
        return (Rect){0};
    }
    Rect side = ui_cut_right(ui, columns), gap = ui_cut_right(ui, SIDE_GAP_COLUMNS);
    canvas_fill(&ui->canvas, (Rect){gap.x + gap.width / 2, gap.y, 1, gap.height},
                ui_ink(ui, INK_FAINT));
    if (radio) {
        int height = ui_rows(ui) * RADIO_ROWS_PERCENT / 100 * ui->cell_height;
        side.height -= height;
        run_radio(context, ui, (Rect){side.x, side.y + side.height, side.width, height});
    }
    return side;
}

void page_draw_whereabouts(const CareerState *career_state, const Ui *ui, Rect side)
{
    enum { PICTURE_ROWS_MAX = 10 };
    if (side.width == 0)
        return;
    const StarSystem *here = career_state_here(career_state);
    char description[DESCRIPTION_SIZE];
    system_describe(here, description);
    Ui column = *ui;
    column.area = side;
    ui_heading(&column, format_text("%s station", here->name).text);
    ShortText facts = format_text("%s\n%s, tech %d", economy_name(here->economy),
                                  government_name(here->government), here->tech_level);
    int rows = ui_text_rows(facts.text, ui_columns(&column) * 100 / SIDE_TEXT_PERCENT);
    Rect window = ui_cut_top(&column, min_int(ui_rows(&column) - rows, PICTURE_ROWS_MAX));
    window.height -= ui->cell_height / 5;
    picture_of_station(ui, window, here);
    column = ui_scaled(&column, SIDE_TEXT_PERCENT);
    ui_text(&column, INK_DIM, ALIGN_LEFT, "%s\n\n", facts.text);
    if (ui_text_rows(description, ui_columns(&column)) <= ui_rows(&column))
        ui_text(&column, INK_INFO, ALIGN_LEFT, "%s", description);
}

void page_begin(ScreenContext *context, Ui *ui, const Screen *page, const char *title)
{
    page_draw_whereabouts(career_of(context), ui, page_begin_with_side(context, ui, page, title));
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

void page_fact(Ui *ui, const char *label, Ink ink, const char *format, ...)
{
    char value[UI_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    Rect row = ui_cut_top(ui, 1);
    ui_print(ui, row, ui_ink(ui, INK_DIM), ALIGN_LEFT, label);
    row.x += FACT_COLUMNS * ui->cell_width;
    row.width -= FACT_COLUMNS * ui->cell_width;
    ui_print(ui, row, ui_ink(ui, ink), ALIGN_LEFT, value);
}

void page_say_empty(Ui *ui, const char *words)
{
    ui_cut_top(ui, ui_rows(ui) / 3);
    ui_text(ui, INK_DIM, ALIGN_CENTRE, "%s", words);
}

void page_begin_detail(Ui *ui, Rect detail)
{
    ui->area = detail;
    ui_rule(ui, detail.x, detail.y - ui->cell_height / 4, detail.width, ui_ink(ui, INK_FAINT));
}

int page_list_cargo(Ui *ui, const Commander *commander, Good aboard[GOOD_COUNT])
{
    int count = 0;
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (commander->cargo[good] > 0)
            aboard[count++] = good;
    if (count == 0) {
        picture_of_hold(ui, ui_cut_top(ui, ui_rows(ui) * 2 / 3), commander);
        ui_text(ui, INK_DIM, ALIGN_CENTRE, "There is no cargo aboard.");
    } else {
        picture_of_hold(ui, ui_cut_bottom(ui, ui_rows(ui) - count - CARGO_EXTRA_ROWS), commander);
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
