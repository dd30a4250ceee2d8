#include "client/screens/hud/badges.h"

#include "client/state/format.h"
#include "common/base/util.h"

static const double SILENT_S = 0.7, POOR_LOSS_PERCENT = 15, POOR_PING_MS = 400;
enum { BARS = 4, SYMBOL_COLUMNS = 2 };

/* Cuts a badge off the right of `row`, and returns the place for its symbol. */
static Rect draw_badge(const Ui *ui, Rect *row, Ink ink, const char *text)
{
    int cell = ui->cell_width, symbol = SYMBOL_COLUMNS * cell;
    int width = symbol + text_width(ui->text_size, text) + cell;
    bool brief = width > row->width;
    Rect badge = {row->x + row->width - width, row->y, width, row->height};
    if (brief) /* it may reach into the margin */
        badge = (Rect){min_int(row->x + row->width, ui->canvas.width - symbol), row->y, symbol,
                       row->height};
    row->width = badge.x - row->x - (brief ? symbol : cell);
    canvas_fill(&ui->canvas, badge, ui_ink(ui, ink));
    if (!brief)
        ui_print(ui, (Rect){badge.x + symbol + cell / 2, badge.y, width, badge.height},
                 COLOUR_BLACK, ALIGN_LEFT, text);
    badge.width = symbol;
    return badge;
}

static void draw_bars(const Ui *ui, Rect box, int lit)
{
    int pitch = box.width / (BARS + 1);
    for (int bar = 0; bar < BARS; bar++) {
        int tall = box.height * (bar + 1) / (BARS + 2);
        canvas_fill(&ui->canvas,
                    (Rect){box.x + pitch * (bar + 1), box.y + box.height * 5 / 6 - tall,
                           max_int(pitch * 2 / 3, 1), tall},
                    colour_fade(COLOUR_BLACK, bar < lit ? 1 : 0.3));
    }
}

static void draw_link(const Ui *ui, Rect *row, SessionStats stats)
{
    bool silent = stats.silence_s > SILENT_S, slow = stats.ping_ms > POOR_PING_MS;
    if (!silent && !slow && stats.loss_percent <= POOR_LOSS_PERCENT)
        return;
    ShortText text = silent ? format_text("NO SIGNAL %.0f s", stats.silence_s)
                     : slow ? format_text("POOR LINK %.0f ms", stats.ping_ms)
                            : format_text("POOR LINK %.0f%% lost", stats.loss_percent);
    draw_bars(ui, draw_badge(ui, row, silent ? INK_WARNING : INK_CAUTION, text.text),
              silent ? 0 : BARS / 2);
}

void badges_draw(Ui *ui, SessionStats stats, bool recording)
{
    Rect corner = {0, ui->cell_height, ui->canvas.width - ui->cell_width / 2, ui->cell_height};
    Rect *row = ui->footer.height > 0 ? &ui->footer : &corner;
    draw_link(ui, row, stats);
    if (!recording)
        return;
    Rect box = draw_badge(ui, row, INK_WARNING, "REC");
    canvas_disc(&ui->canvas, (Point){box.x + box.width / 2.0, box.y + box.height / 2.0},
                box.height / 4.0, COLOUR_BLACK);
}
