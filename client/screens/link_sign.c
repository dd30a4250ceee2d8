#include "client/screens/link_sign.h"

#include "client/app/wording.h"

static const double SILENT_S = 0.7, POOR_LOSS_PERCENT = 15, POOR_PING_MS = 400;
enum { BARS = 4, BAR_COLUMNS = 3 };

LinkSign link_sign_for(SessionStats stats)
{
    if (stats.silence_s > SILENT_S)
        return LINK_SIGN_SILENT;
    bool poor = stats.loss_percent > POOR_LOSS_PERCENT || stats.ping_ms > POOR_PING_MS;
    return poor ? LINK_SIGN_POOR : LINK_SIGN_NONE;
}

void link_sign_draw(const Ui *ui, SessionStats stats, bool on_top)
{
    LinkSign sign = link_sign_for(stats);
    if (sign == LINK_SIGN_NONE)
        return;
    Words words = sign == LINK_SIGN_SILENT ? words_format("NO SIGNAL %.0f s", stats.silence_s)
                  : stats.ping_ms > POOR_PING_MS
                      ? words_format("POOR LINK %.0f ms", stats.ping_ms)
                      : words_format("POOR LINK %.0f%% lost", stats.loss_percent);
    Colour colour = ui_ink(ui, sign == LINK_SIGN_SILENT ? INK_WARNING : INK_CAUTION);
    int cell = ui->cell_width, height = ui->cell_height;
    int width = text_width(ui->text_size, words.text) + (BAR_COLUMNS + 1) * cell;
    Rect badge = {ui->canvas.width - width - cell / 2,
                  on_top ? cell / 2 : ui->canvas.height - height - cell / 2, width, height};
    canvas_fill(&ui->canvas, badge, colour);
    for (int bar = 0; bar < BARS; bar++) {
        int tall = height * (bar + 1) / (BARS + 2);
        bool lit = sign == LINK_SIGN_POOR && bar < BARS / 2;
        canvas_fill(
            &ui->canvas,
            (Rect){badge.x + cell / 2 * (bar + 1), badge.y + height * 5 / 6 - tall, cell / 3, tall},
            colour_fade(COLOUR_BLACK, lit ? 1 : 0.3));
    }
    badge.x += BAR_COLUMNS * cell;
    ui_print(ui, badge, COLOUR_BLACK, ALIGN_LEFT, words.text);
}
