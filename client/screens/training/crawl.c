#include "client/screens/training/crawl.h"

#include <string.h>

#include "client/render/camera.h"
#include "common/base/util.h"

/* Lengths on the plane are in letter widths, gap included. */
static const double LETTER_WIDTH = 0.68, LETTER_HEIGHT = 1.5, LINE_PITCH = 2.4;
static const double LINES_PER_S = 1.3, LINES_TO_READ = 7, LINES_IN_SIGHT = 14;
static const double WIDEST_ASPECT = 1.5, WIDTH_SHARE = 0.94;
static const double HORIZON_SHARE =
    0.75; /* the horizon's height above the middle, as a share of the picture's */

/* Each stroke is two points of this grid:   0 1 2   top
 *                                           3 4 5   middle
 *                                           6 7 8   baseline
 *                                           9 a b   descender */
static const char *const STROKES[128] = {
    ['A'] = "63 31 15 58 35",
    ['B'] = "06 02 24 48 86",
    ['C'] = "20 06 68",
    ['D'] = "06 01 15 58 86",
    ['E'] = "20 06 68 34",
    ['F'] = "20 06 34",
    ['G'] = "20 06 68 85 54",
    ['H'] = "06 28 35",
    ['I'] = "02 17 68",
    ['J'] = "28 86 63",
    ['K'] = "06 32 38",
    ['L'] = "06 68",
    ['M'] = "60 04 42 28",
    ['N'] = "60 08 82",
    ['O'] = "02 28 86 60",
    ['P'] = "60 02 25 53",
    ['Q'] = "02 28 86 60 4b",
    ['R'] = "60 02 25 53 48",
    ['S'] = "20 03 35 58 86",
    ['T'] = "02 17",
    ['U'] = "06 68 82",
    ['V'] = "07 72",
    ['W'] = "06 64 48 82",
    ['X'] = "08 26",
    ['Y'] = "04 24 47",
    ['Z'] = "02 26 68",
    ['0'] = "02 28 86 60 62",
    ['1'] = "31 17 68",
    ['2'] = "02 25 53 36 68",
    ['3'] = "02 28 86 45",
    ['4'] = "03 35 28",
    ['5'] = "20 03 35 57 76",
    ['6'] = "20 06 68 85 53",
    ['7'] = "02 27",
    ['8'] = "02 28 86 60 35",
    ['9'] = "53 30 02 28 86",
    ['.'] = "66",
    [','] = "79",
    ['-'] = "35",
    [':'] = "44 77",
    ['!'] = "14 77",
    ['\''] = "14",
};

typedef struct {
    Camera camera;
    Vec3 foot, up; /* where it meets the bottom edge of the picture, and the way that it recedes */
} Plane;

static Plane plane_for(const Canvas *canvas)
{
    Camera camera = camera_on(canvas);
    double height = canvas->height;
    double depth =
        camera.focal * CRAWL_COLUMNS / (WIDTH_SHARE * fmin(canvas->width, WIDEST_ASPECT * height));
    return (Plane){camera,
                   {0, -0.5 * height * depth / camera.focal, depth},
                   vec_normalize((Vec3){0, HORIZON_SHARE * height, camera.focal})};
}

static Vec3 grid_point(const Plane *plane, Point baseline, char name)
{
    static const double ROWS[] = {1, 0.5, 0, -0.25};
    int point = name >= 'a' ? name - 'a' + 10 : name - '0';
    Vec3 at = vec_along(plane->foot, plane->up, baseline.y + ROWS[point / 3] * LETTER_HEIGHT);
    at.x = baseline.x + point % 3 * LETTER_WIDTH / 2;
    return at;
}

static void draw_letter(const Plane *plane, Point baseline, char letter, Colour colour)
{
    const double dot = 0.08, nearest_pens = 3;
    const char *strokes = STROKES[letter & 127];
    for (size_t i = 0; strokes && i < strlen(strokes); i += 3) {
        Vec3 from = grid_point(plane, baseline, strokes[i]);
        Vec3 to = grid_point(plane, baseline, strokes[i + 1]);
        if (strokes[i] == strokes[i + 1])
            to = vec_along(to, plane->up, 2 * dot);
        camera_stroke(&plane->camera, from, to, fmax(nearest_pens * plane->foot.z / from.z, 1),
                      colour);
    }
}

void crawl_draw(const Canvas *canvas, const char *text, double age_s, Colour colour)
{
    /* Seen from the middle of a tall window, the letters would be stretched. */
    int height = min_int(canvas->height, canvas->width);
    Canvas stage = canvas_part(canvas, (Rect){0, canvas->height - height, canvas->width, height});
    Plane plane = plane_for(&stage);
    for (int line = 0; *text; line++) {
        int length = (int)strcspn(text, "\n");
        double risen = age_s * LINES_PER_S - line;
        double strength = fmin((LINES_IN_SIGHT - risen) / (LINES_IN_SIGHT - LINES_TO_READ), 1);
        for (int i = 0; i < length && risen > -1 && strength > 0; i++)
            draw_letter(&plane, (Point){i - (length - 1 + LETTER_WIDTH) / 2, risen * LINE_PITCH},
                        text[i], colour_fade(colour, strength));
        text += length + 1;
    }
}

double crawl_seconds(const char *text)
{
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return (lines + LINES_TO_READ) / LINES_PER_S;
}
