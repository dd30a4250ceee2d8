#include "client/screens/career/page.h"

#include "client/render/dashboard.h"
#include "client/screens/career/tabs.h"
#include "client/screens/hud/hud.h"
#include "client/screens/training/training.h"

enum { COLUMNS_MAX = 100, FACT_COLUMNS = 14 };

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
