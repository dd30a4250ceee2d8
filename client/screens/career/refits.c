/* The Refit page. */
#include "client/screens/career/outfit.h"
#include "client/screens/career/page.h"
#include "client/screens/career/requests.h"
#include "common/rules/career/refit.h"

static ShortText marks_text(int mark)
{
    ShortText text = {""};
    for (int i = 0; i < REFIT_MARKS; i++)
        SDL_strlcat(text.text, i < mark ? "■" : "□", sizeof text.text);
    return text;
}

static void describe(Ui *ui, const Commander *commander, Refit refit)
{
    const RefitSpec *spec = refit_spec(refit);
    int bonus = refit_bonus(commander, refit);
    if (bonus > 0)
        ui_text(ui, INK_TEXT, ALIGN_LEFT, "Now: %d%s.", bonus, spec->effect);
    if (refit_price(commander, refit) > 0)
        ui_text(ui, INK_INFO, ALIGN_LEFT, "Next: %d%s.", bonus + spec->per_mark, spec->effect);
    ui_text(ui, INK_DIM, ALIGN_LEFT,
            "Refits weigh nothing and move to your next ship. They cannot be sold.");
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    static const UiColumn COLUMNS[] = {
        {"Refit", 16, ALIGN_LEFT}, {"Mark", 0, ALIGN_LEFT}, {"Next mark", 12, ALIGN_RIGHT}};
    const Commander *commander = &career_of(context)->commander;
    page_begin(context, ui, &PAGE_REFITS, "Refit");
    Rect note = ui_cut_bottom(ui, max_int(ui_rows(ui) - REFIT_COUNT - 2, 0));
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), REFIT_COUNT);
    while (ui_table_row(ui, &table)) {
        Refit refit = (Refit)table.list.row;
        int64_t price = refit_price(commander, refit);
        Ink ink = refit_check(commander, refit) == WORK_ALLOWED ? INK_TEXT : INK_DIM;
        ui_cell(ui, &table, ink, "%s", refit_spec(refit)->name);
        ui_cell(ui, &table, INK_ACCENT, "%s", marks_text(commander->work.refits[refit]).text);
        ui_cell(ui, &table, ink, "%s", price ? format_whole_credits(price).text : "-");
    }
    Refit refit = (Refit)max_int(table.list.selected, 0);
    ui->area = note;
    describe(ui, commander, refit);
    outfit_draw(ui, ui->area, commander, OUTFIT_NOTHING_CHOSEN);
    bool wanted = ui_hint(ui, ACTION_ACCEPT, "Buy") || table.chosen;
    if (wanted && refit_check(commander, refit) != WORK_ALLOWED)
        request_work(context->connection, WORK_ORDER_BUY_REFIT, refit); /* to hear why not */
    else if (wanted)
        confirm_message(context->screens,
                        &(Message){MSG_WORK_ORDER, .work_order = {WORK_ORDER_BUY_REFIT, refit}},
                        refit_spec(refit)->name,
                        format_text("The next mark costs %s Cr, and cannot be sold again.",
                                    format_whole_credits(refit_price(commander, refit)).text)
                            .text,
                        "Fit it");
    page_end(career_of(context), context->screens, ui);
}

const Screen PAGE_REFITS = {.name = "refits",
                            .contexts = PAGE_CONTEXTS,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .frame = frame};
