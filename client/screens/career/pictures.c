#include "client/screens/career/pictures.h"

#include "client/render/camera.h"
#include "client/render/space.h"
#include "client/screens/hud/hud.h"
#include "common/base/rng.h"
#include "common/base/util.h"
#include "common/rules/career/hold.h"
#include "common/rules/galaxy/layout.h"

static bool has_room(const Ui *ui, Rect box)
{
    enum { ROWS_MIN = 3 };
    return min_int(box.width, box.height) >= ROWS_MIN * ui->cell_height;
}

static void draw_stars(const Ui *ui, const Canvas *window, const StarSystem *system)
{
    enum { STARS = 70 };
    Rng rng = {system->id.index};
    for (int i = 0; i < STARS; i++) {
        Point at = {rng_real(&rng, 0, window->width), 0};
        at.y = rng_real(&rng, 0, window->height);
        canvas_disc(window, at, 0.65 * window->pen,
                    colour_fade(ui_ink(ui, INK_DUST), 0.15 + 0.6 * i / STARS));
    }
}

void picture_of_planet(const Ui *ui, Rect box, const StarSystem *system)
{
    if (!has_room(ui, box))
        return;
    Canvas window = canvas_part(&ui->canvas, box);
    draw_stars(ui, &window, system);
    space_draw_portrait(&window, ui->renderer, system->id, ui_ambient_s(ui));
    canvas_box(&ui->canvas, box, ui_ink(ui, INK_FAINT));
}

void picture_of_station(const Ui *ui, Rect box, const StarSystem *system)
{
    const double radii_away = 5.2, roll_rate = 0.3;
    if (!has_room(ui, box))
        return;
    picture_of_planet(ui, box, system);
    ObjectType type = system_station_type(system);
    int side = min_int(box.height, box.width * 2 / 3) * 5 / 6;
    int left = min_int(box.width - side, box.width / 2 + side / 8);
    Canvas corner =
        canvas_part(&ui->canvas, (Rect){box.x + left, box.y + box.height - side, side, side});
    double rolled = roll_rate * ui_ambient_s(ui), radius = ui->renderer->models[type].radius;
    Pose pose = pose_facing((Vec3){0.35 * radius, -0.5 * radius, radii_away * radius},
                            (Vec3){-0.55, 0.25, -1}, (Vec3){sin(rolled), cos(rolled), 0});
    space_draw_model(&corner, ui->renderer, type, &pose);
}

/* An isometric view of the hold's deck, whose squares are one unit wide. */
typedef struct {
    const Canvas *canvas;
    Point origin;
    double unit; /* pixels */
} Deck;

static Point deck_point(const Deck *deck, double along, double across, double up)
{
    return (Point){deck->origin.x + deck->unit * (0.96 * along - 0.6 * across),
                   deck->origin.y + deck->unit * (0.16 * along + 0.5 * across - up)};
}

/* A crate of no height is only its square on the deck. */
static void draw_crate(const Deck *deck, int along, int across, double height, Colour colour)
{
    const double gap = 0.12;
    double x0 = along + gap, x1 = along + 1 - gap, y0 = across + gap, y1 = across + 1 - gap;
    const Point faces[][4] = {{deck_point(deck, x0, y0, height), deck_point(deck, x1, y0, height),
                               deck_point(deck, x1, y1, height), deck_point(deck, x0, y1, height)},
                              {deck_point(deck, x0, y1, 0), deck_point(deck, x1, y1, 0),
                               deck_point(deck, x1, y1, height), deck_point(deck, x0, y1, height)},
                              {deck_point(deck, x1, y0, 0), deck_point(deck, x1, y1, 0),
                               deck_point(deck, x1, y1, height), deck_point(deck, x1, y0, height)}};
    for (int i = 0; i < (height > 0 ? COUNT_OF(faces) : 1); i++) {
        canvas_fill_convex(deck->canvas, faces[i], 4,
                           colour_mix(COLOUR_BLACK, colour, 0.22 - 0.08 * i));
        canvas_polygon(deck->canvas, faces[i], 4, colour);
    }
}

void picture_of_hold(const Ui *ui, Rect box, const Commander *commander)
{
    const double crate_height = 0.66;
    int equipment = hold_equipment_weight(commander), cargo = hold_cargo_weight(commander);
    int tonnes = max_int(hold_capacity(commander), equipment + cargo);
    if (!has_room(ui, box) || tonnes == 0)
        return;
    int depth = (int)ceil(sqrt(tonnes / 3.0)), length = (tonnes + depth - 1) / depth;
    Deck deck = {&ui->canvas, {0, 0}, 1};
    double width = deck_point(&deck, length, 0, 0).x - deck_point(&deck, 0, depth, 0).x;
    double height = deck_point(&deck, length, depth, 0).y + crate_height;
    deck.unit = fmin(0.9 * fmin(box.width / width, box.height / height), 2.6 * ui->cell_height);
    Point middle = deck_point(&deck, length / 2.0, depth / 2.0, crate_height / 2);
    deck.origin = (Point){box.x + box.width / 2.0 - middle.x, box.y + box.height / 2.0 - middle.y};
    for (int i = 0; i < tonnes; i++) {
        bool used = i < equipment + cargo;
        Colour colour = !used ? colour_fade(ui_ink(ui, INK_DIM), 0.5)
                              : ui_ink(ui, i < equipment ? INK_INFO : INK_ACCENT);
        draw_crate(&deck, i / depth, i % depth, used ? crate_height : 0, colour);
    }
}

void picture_of_launch_bay(const Ui *ui, Rect box, const StarSystem *system)
{
    enum { FRAMES = 7 };
    const double shrink = 0.84, chase_hertz = 0.6;
    if (!has_room(ui, box))
        return;
    Colour glow = ui_ink(ui, INK_EXHAUST);
    Point last[4];
    for (int frame = 0; frame <= FRAMES; frame++) {
        double share = pow(shrink, frame), width = box.width * share, height = box.height * share;
        double left = box.x + (box.width - width) / 2, top = box.y + (box.height - height) * 0.16;
        const Point corners[] = {
            {left, top}, {left + width, top}, {left + width, top + height}, {left, top + height}};
        double lit =
            style_pulse(&ui->renderer->style, ui_ambient_s(ui) - 0.16 * frame, chase_hertz);
        if (frame == FRAMES)
            picture_of_planet(ui, (Rect){(int)left, (int)top, (int)width, (int)height}, system);
        canvas_polygon(&ui->canvas, corners, COUNT_OF(corners),
                       colour_fade(glow, 0.2 + 0.35 * lit * lit));
        for (int i = 0; i < COUNT_OF(corners); i++) {
            if (frame > 0)
                canvas_line(&ui->canvas, last[i], corners[i], colour_fade(glow, 0.3));
            last[i] = corners[i];
        }
    }
}

void picture_of_letter(const Ui *ui, Rect box, const StarSystem *system)
{
    enum { ROWS_MIN = 9, ROWS_MAX = 12, POSTMARK_WAVES = 4, WAVE_STEPS = 24, ADDRESS_LINES = 3 };
    int cell = ui->cell_height, height = min_int(box.height - 2 * cell, ROWS_MAX * cell);
    int width = min_int(height * 7 / 4, box.width);
    if (height < ROWS_MIN * cell)
        return;
    Rect cover = {box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width,
                  height};
    canvas_fill(&ui->canvas, cover, ui_ink(ui, INK_PANEL));
    canvas_box(&ui->canvas, cover, ui_ink(ui, INK_DIM));
    int side = height * 2 / 5;
    Rect stamp = {cover.x + width - side - cell / 2, cover.y + cell / 2, side, side};
    canvas_fill(&ui->canvas, stamp, COLOUR_BLACK);
    picture_of_planet(ui, stamp, system);
    canvas_box(&ui->canvas, stamp, ui_ink(ui, INK_BORDER));
    for (int wave = 0; wave < POSTMARK_WAVES; wave++) {
        Point last = {0};
        for (int step = 0; step <= WAVE_STEPS; step++) {
            Point next = {stamp.x + side * (0.2 - 1.3 * step / WAVE_STEPS),
                          stamp.y + side * (0.3 + 0.14 * wave + 0.04 * sin(0.6 * step))};
            if (step > 0)
                canvas_line(&ui->canvas, last, next, colour_fade(ui_ink(ui, INK_INFO), 0.6));
            last = next;
        }
    }
    for (int line = 0; line < ADDRESS_LINES; line++)
        ui_rule(ui, cover.x + width / 6 + line * cell, cover.y + height * (5 + line) / 8, width / 2,
                ui_ink(ui, INK_FAINT));
}

void picture_of_ratings(const Ui *ui, Rect box, const Commander *commander)
{
    enum { ROWS_MIN = 7, TEXT_PERCENT = 72, SHIP_ROWS = 3, STEPS = RANK_ELITE + 1 };
    if (box.height < ROWS_MIN * ui->cell_height)
        return;
    Ui fine = ui_scaled(ui, TEXT_PERCENT);
    Rank reached = rank_for_points(commander_points(commander));
    int width = box.width / STEPS, ship = SHIP_ROWS * ui->cell_height;
    int base = box.y + box.height - 2 * fine.cell_height;
    for (int step = 0; step < STEPS; step++) {
        int height = (base - box.y - ship) * (step + 1) / STEPS;
        Rect stair = {box.x + step * width, base - height, width - ui->cell_width / 2, height};
        Colour colour = ui_ink(ui, step == (int)reached  ? INK_ACCENT
                                   : step < (int)reached ? INK_INFO
                                                         : INK_DIM);
        canvas_fill(&ui->canvas, stair, colour_fade(colour, 0.12));
        canvas_box(&ui->canvas, stair, colour_fade(colour, step <= (int)reached ? 1 : 0.5));
        if (step == (int)reached)
            hud_draw_ship(ui, (Rect){stair.x, stair.y - ship, stair.width, ship},
                          hull_spec(commander->hull)->type);
        fine.area = (Rect){stair.x, base, stair.width, 2 * fine.cell_height};
        if (ui_columns(&fine) >= (int)sizeof "Competent" - 1) /* the longest word */
            ui_text(&fine, step == (int)reached ? INK_ACCENT : INK_DIM, ALIGN_LEFT, "%s",
                    rank_name((Rank)step));
    }
}
