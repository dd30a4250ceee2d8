#include "client/screens/menus/logo.h"

#include <math.h>

#include "common/base/util.h"

enum { CORNERS_MAX = 20, OUTLINES_MAX = 2, LETTER_HEIGHT = 10, LETTER_GAP = 2, WING_SPAN = 17 };

/* The corners of a closed outline, each written as two digits: x in base 36, then y downwards. */
typedef struct {
    int width;
    const char *outlines[OUTLINES_MAX]; /* the second is a hole */
} Letter;

static const Letter LETTER_W = {12, {"00 20 36 52 72 96 a0 c0 aa 8a 65 4a 2a"}};
static const Letter LETTER_I = {2, {"00 20 2a 0a"}};
static const Letter LETTER_T = {8, {"00 80 82 52 5a 3a 32 02"}};
static const Letter LETTER_C = {8, {"20 80 82 32 23 27 38 88 8a 2a 08 02"}};
static const Letter LETTER_H = {8, {"00 20 24 64 60 80 8a 6a 66 26 2a 0a"}};
static const Letter LETTER_S = {8, {"20 80 82 32 23 34 64 86 88 6a 0a 08 58 67 56 26 04 02"}};
static const Letter LETTER_P = {8, {"00 60 82 85 67 27 2a 0a", "22 52 63 64 55 25"}};
static const Letter LETTER_A = {8, {"20 60 82 8a 6a 67 27 2a 0a 02", "32 52 63 65 25 23"}};
static const Letter LETTER_E = {8, {"00 80 82 22 24 64 66 26 28 88 8a 0a"}};

static const Letter *const NAME[] = {&LETTER_W, &LETTER_I, &LETTER_T, &LETTER_C, &LETTER_H,
                                     &LETTER_S, &LETTER_P, &LETTER_A, &LETTER_C, &LETTER_E};

typedef struct {
    Canvas canvas;
    Point middle;    /* of the top edge, in pixels */
    Point vanishing; /* in pixels */
    double unit;     /* pixels */
    Colour gold, glow;
} Logo;

typedef struct {
    Point corners[CORNERS_MAX];
    int count;
} Outline;

static int digit_value(char digit)
{
    return digit >= 'a' ? digit - 'a' + 10 : digit - '0';
}

/* `x` is from the middle of the name. */
static Point place(const Logo *logo, double x, double y)
{
    return (Point){logo->middle.x + x * logo->unit, logo->middle.y + y * logo->unit};
}

static Outline outline_of(const Logo *logo, const char *digits, double left)
{
    Outline outline = {0};
    for (const char *at = digits; at; at = at[2] ? at + 3 : NULL)
        outline.corners[outline.count++] =
            place(logo, left + digit_value(at[0]), digit_value(at[1]));
    return outline;
}

static void draw_depth(const Logo *logo, Outline front)
{
    const double depth = 0.045; /* of the way to the vanishing point */
    Outline back = front;
    for (int i = 0; i < front.count; i++) {
        back.corners[i].x += depth * (logo->vanishing.x - front.corners[i].x);
        back.corners[i].y += depth * (logo->vanishing.y - front.corners[i].y);
        canvas_line(&logo->canvas, front.corners[i], back.corners[i], logo->glow);
    }
    canvas_polygon(&logo->canvas, back.corners, back.count, logo->glow);
}

/* Fills one row of a letter by the even-odd rule. */
static void fill_row(const Logo *logo, const Outline outlines[OUTLINES_MAX], int row, Colour colour)
{
    double crossings[OUTLINES_MAX * CORNERS_MAX], y = row + 0.5;
    int count = 0;
    for (const Outline *outline = outlines; outline < outlines + OUTLINES_MAX; outline++)
        for (int i = 0; i < outline->count; i++) {
            Point a = outline->corners[i], b = outline->corners[(i + 1) % outline->count];
            if ((a.y < y) == (b.y < y))
                continue;
            double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            int slot = count++;
            for (; slot > 0 && crossings[slot - 1] > x; slot--)
                crossings[slot] = crossings[slot - 1];
            crossings[slot] = x;
        }
    for (int i = 0; i + 1 < count; i += 2)
        canvas_span(&logo->canvas, row, crossings[i], crossings[i + 1], colour);
}

/* The face is ruled like a monitor's raster, brightest at the top. */
static void draw_face(const Logo *logo, const Outline outlines[OUTLINES_MAX])
{
    int pitch = max_int((int)(logo->unit / 2), 2), top = (int)logo->middle.y;
    double height = LETTER_HEIGHT * logo->unit;
    for (int row = 0; row <= height; row++)
        fill_row(
            logo, outlines, top + row,
            colour_mix(COLOUR_BLACK, logo->gold, row % pitch ? 0.08 : 0.75 - 0.65 * row / height));
    for (int i = 0; i < OUTLINES_MAX; i++)
        canvas_polygon(&logo->canvas, outlines[i].corners, outlines[i].count, logo->gold);
}

/* Three feathers, each shorter than the one above. `side` is -1 or 1. */
static void draw_wing(const Logo *logo, double root, int side)
{
    for (int feather = 0; feather < 3; feather++) {
        double top = 4.0 * feather, tip = root + WING_SPAN - LETTER_GAP - 4.6 * feather;
        Outline outline = {{place(logo, side * root, top), place(logo, side * tip, top),
                            place(logo, side * (tip - 2.3), top + 2),
                            place(logo, side * root, top + 2)},
                           4};
        canvas_fill_convex(&logo->canvas, outline.corners, outline.count,
                           colour_fade(logo->glow, 0.25));
        canvas_polygon(&logo->canvas, outline.corners, outline.count, COLOUR_BLACK | logo->glow);
    }
}

void logo_draw(const Ui *ui, Rect box)
{
    int width = -LETTER_GAP;
    for (int i = 0; i < COUNT_OF(NAME); i++)
        width += NAME[i]->width + LETTER_GAP;
    double unit =
        fmin(box.width / (width + 2.0 * WING_SPAN + 2), box.height / (LETTER_HEIGHT + 4.0));
    Point middle = {box.x + box.width / 2.0, box.y + (box.height - (LETTER_HEIGHT + 2) * unit) / 2};
    Logo logo = {.canvas = renderer_canvas(ui->renderer, &ui->canvas),
                 .middle = middle,
                 .vanishing = {middle.x + 14 * unit * sin(0.4 * ui->time_s), middle.y + 42 * unit},
                 .unit = unit,
                 .gold = ui_ink(ui, INK_ACCENT),
                 .glow = colour_fade(ui_ink(ui, INK_EXHAUST), 0.55)};
    Outline outlines[COUNT_OF(NAME)][OUTLINES_MAX];
    double left = -width / 2.0;
    for (int i = 0; i < COUNT_OF(NAME); left += NAME[i++]->width + LETTER_GAP)
        for (int part = 0; part < OUTLINES_MAX; part++) {
            outlines[i][part] = outline_of(&logo, NAME[i]->outlines[part], left);
            draw_depth(&logo, outlines[i][part]);
        }
    for (int i = 0; i < COUNT_OF(NAME); i++)
        draw_face(&logo, outlines[i]);
    draw_wing(&logo, width / 2.0 + LETTER_GAP, -1);
    draw_wing(&logo, width / 2.0 + LETTER_GAP, 1);
}
