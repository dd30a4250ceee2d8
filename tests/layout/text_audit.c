#include "tests/layout/text_audit.h"

#include <stdio.h>
#include <string.h>

#include "client/render/occupancy.h"
#include "client/state/format.h"
#include "client/ui/ui.h"
#include "common/base/util.h"
#include "tests/layout/wrap.h"
#include "tests/support/check.h"

enum { LINES_MAX = 1024, PRINTED_MAX = 512 };

typedef struct {
    ShortText text;
    Rect box;          /* of its ink, in the whole picture */
    int layer;         /* which screen drew it */
    const char *fault; /* or NULL */
} DrawnLine;

/* A wrapped function has nowhere else to keep its state. */
static struct {
    bool painting;
    int layer;
    DrawnLine lines[LINES_MAX];
    int count;
    ShortText printed[PRINTED_MAX];
    int printed_count;
} audit;

void text_audit_begin(bool painting)
{
    audit.painting = painting;
    audit.count = 0;
}

static Rect in_picture(const Canvas *canvas, Rect area)
{
    return (Rect){area.x + canvas->left, area.y + canvas->top, area.width, area.height};
}

static void add_line(const char *text, Rect box, const char *fault)
{
    assert_true(audit.count < LINES_MAX);
    audit.lines[audit.count++] = (DrawnLine){format_text("%s", text), box, audit.layer, fault};
}

/* Letters leave the top and bottom of their line empty, and so do spaces at its ends. */
static Rect ink_box(int x, int y, TextStyle style, const char *text)
{
    int advance = text_advance(style.size), width = text_width(style.size, text);
    int leading = (int)strspn(text, " "), trailing = 0, gap = style.size / 7;
    for (const char *end = text + strlen(text); end[-1] == ' '; end--)
        trailing++;
    x -= align_offset(style.align, width);
    return (Rect){x + leading * advance, y + gap, width - (leading + trailing) * advance,
                  style.size - 2 * gap};
}

static void note_if_too_wide(const Ui *ui, Rect box, const char *text)
{
    if (!*text || ui->inactive)
        return;
    if (box.height < ui->cell_height)
        add_line(text, (Rect){0}, "has no row");
    else if (text_width(ui->text_size, text) > box.width && !strstr(text, TYPED_MARK))
        add_line(text, (Rect){0}, "is shortened");
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
WRAP(void, text_draw, const Canvas *canvas, Font *font, int x, int y, TextStyle style,
     const char *text)
{
    if (audit.painting)
        __real_text_draw(canvas, font, x, y, style, text);
    if (!text[strspn(text, " ")] || colour_weight(style.colour) == 0)
        return;
    Rect box = ink_box(x, y, style, text);
    add_line(text, in_picture(canvas, box),
             rect_contains(canvas_bounds(canvas), box) ? NULL : "runs off the edge");
}

/* A later screen may cover the text of the screens below it, and dimming the whole picture makes
 * it all background. Within one screen, a fill must hide the whole of a line or none of it. */
WRAP(void, canvas_fill, const Canvas *canvas, Rect area, Colour colour)
{
    if (audit.painting)
        __real_canvas_fill(canvas, area, colour);
    bool dimming = (colour & COLOUR_CHANNELS) == 0 && rect_contains(area, canvas_bounds(canvas));
    if (!dimming && colour_weight(colour) < WEIGHT_OPAQUE)
        return;
    area = in_picture(canvas, area);
    int kept = 0;
    for (int i = 0; i < audit.count; i++) {
        DrawnLine *line = &audit.lines[i];
        bool touched = rects_meet(area, line->box);
        if (touched && (line->layer < audit.layer || rect_contains(area, line->box)))
            continue;
        if (touched)
            line->fault = "is partly covered";
        if (kept++ != i)
            audit.lines[kept - 1] = *line;
    }
    audit.count = kept;
}

WRAP(void, canvas_clear, const Canvas *canvas)
{
    __wrap_canvas_fill(canvas, canvas_bounds(canvas), COLOUR_BLACK);
}

WRAP(void, ui_begin, Ui *ui)
{
    audit.layer++;
    __real_ui_begin(ui);
}

WRAP(void, ui_print, const Ui *ui, Rect box, Colour colour, Align align, const char *text)
{
    note_if_too_wide(ui, box, text);
    __real_ui_print(ui, box, colour, align, text);
}

void __wrap_ui_text(Ui *ui, Ink ink, Align align, const char *format, ...) PRINTF_LIKE(4);

WRAP(void, ui_text, Ui *ui, Ink ink, Align align, const char *format, ...)
{
    char text[UI_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *rest = text;
    for (int row = 0; row < ui_rows(ui) && *rest; row++)
        ui_wrap(&rest, ui_columns(ui));
    if (rest[strspn(rest, "\n")] && !ui->inactive)
        add_line(rest, (Rect){0}, "has no row");
    __real_ui_text(ui, ink, align, "%s", text);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void print_once(const char *where, ShortText fault)
{
    for (int i = 0; i < audit.printed_count; i++)
        if (strcmp(audit.printed[i].text, fault.text) == 0)
            return;
    if (audit.printed_count < PRINTED_MAX)
        audit.printed[audit.printed_count++] = fault;
    print_error("%s: %s\n", where, fault.text);
}

int text_audit_report(const char *where)
{
    int faults = 0;
    for (const DrawnLine *line = audit.lines; line < audit.lines + audit.count; line++) {
        if (line->fault) {
            faults++;
            print_once(where, format_text("\"%.80s\" %s", line->text.text, line->fault));
        }
        for (const DrawnLine *other = audit.lines; other < line; other++) {
            if (!rects_meet(line->box, other->box))
                continue;
            faults++;
            print_once(where, format_text("\"%.80s\" overlaps \"%.80s\"", line->text.text,
                                          other->text.text));
        }
    }
    return faults;
}

bool text_audit_shows(const char *words)
{
    for (int i = 0; i < audit.count; i++)
        if (strstr(audit.lines[i].text.text, words))
            return true;
    return false;
}
