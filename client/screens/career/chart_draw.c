#include "client/screens/career/chart_draw.h"

#include <math.h>
#include <stdlib.h>

#include "client/screens/career/chart_marks.h"
#include "common/base/util.h"

enum { LABELS_MAX = 2 * GALAXY_SYSTEMS, LABEL_PERCENT = 80, RADIUS_KM_TYPICAL = 4800 };

typedef struct {
    const Ui *ui;
    Canvas canvas;
    ChartMap map; /* in that canvas */
    const CareerState *career_state;
    bool close;
    SDL_Rect taken[LABELS_MAX]; /* the areas that labels must not cover */
    int taken_count;
} Picture;

Ink chart_government_ink(Government government)
{
    return government <= GOVERNMENT_FEUDAL         ? INK_WARNING
           : government <= GOVERNMENT_DICTATORSHIP ? INK_CAUTION
                                                   : INK_GOOD;
}

typedef struct {
    Ink ink;
    const char *meaning;
} Swatch;

enum { SWATCHES = 3 };

static const Swatch GOVERNMENT_SWATCHES[SWATCHES] = {
    {INK_WARNING, "Lawless"}, {INK_CAUTION, "Risky"}, {INK_GOOD, "Safe"}};
static const Swatch ECONOMY_SWATCHES[SWATCHES] = {
    {INK_INFO, "Industry"}, {INK_TEXT, "Mixed"}, {INK_ACCENT, "Farms"}};

static Ink sun_ink(const CareerState *career_state, const StarSystem *system)
{
    if (!career_state->chart_by_economy)
        return chart_government_ink(system->government);
    return ECONOMY_SWATCHES[(system->economy >= ECONOMY_MAINLY_INDUSTRIAL) +
                            (system->economy > ECONOMY_MAINLY_AGRICULTURAL)]
        .ink;
}

int chart_draw_legend(const Ui *ui, Rect row, const CareerState *career_state)
{
    const Swatch *swatches =
        career_state->chart_by_economy ? ECONOMY_SWATCHES : GOVERNMENT_SWATCHES;
    Ui fine = ui_scaled(ui, LABEL_PERCENT);
    int used = 0;
    for (int i = 0; i < SWATCHES; i++) {
        Colour colour = ui_ink(ui, swatches[i].ink);
        canvas_disc(&ui->canvas,
                    (Point){row.x + used + fine.cell_width / 2.0, row.y + row.height / 2.0},
                    fine.cell_width * 0.4, colour);
        used += fine.cell_width * 3 / 2;
        ui_print(&fine, (Rect){row.x + used, row.y, row.width - used, row.height}, colour,
                 ALIGN_LEFT, swatches[i].meaning);
        used += text_width(fine.text_size, swatches[i].meaning) + fine.cell_width * 3 / 2;
    }
    return used;
}

static Point point_of(const Picture *picture, int index)
{
    return chart_map_point(&picture->map, picture->career_state->galaxy.systems[index].place);
}

static double radius_of(const Picture *picture, int index)
{
    double size =
        (double)picture->career_state->galaxy.systems[index].radius_km / RADIUS_KM_TYPICAL;
    return fmax(size * fmin(picture->map.scale * 0.62, 0.25 * picture->ui->cell_height), 1.2);
}

static bool reserve_area(Picture *picture, SDL_Rect room)
{
    if (room.x < 0 || room.y < 0 || room.x + room.w > picture->canvas.width ||
        room.y + room.h > picture->canvas.height || picture->taken_count == LABELS_MAX)
        return false;
    for (int i = 0; i < picture->taken_count; i++)
        if (SDL_HasIntersection(&room, &picture->taken[i]))
            return false;
    picture->taken[picture->taken_count++] = room;
    return true;
}

/* Writes beside a system, on the first side that is free. With none free it writes nothing. */
static void label(Picture *picture, int index, Ink ink, const char *text)
{
    int size = picture->ui->text_size * LABEL_PERCENT / 100, width = text_width(size, text);
    Point at = point_of(picture, index);
    int x = (int)at.x, y = (int)at.y, gap = (int)radius_of(picture, index) + size / 2;
    if (index == picture->career_state->chosen ||
        index == picture->career_state->commander.system.index)
        gap += size / 2; /* clear of the cross */
    const SDL_Point corners[] = {{x + gap, y - size / 2},
                                 {x - gap - width, y - size / 2},
                                 {x - width / 2, y - gap - size},
                                 {x - width / 2, y + gap},
                                 {x + gap, y - size},
                                 {x + gap, y},
                                 {x - gap - width, y - size},
                                 {x - gap - width, y},
                                 {x + gap, y + size / 2},
                                 {x + gap, y - size * 3 / 2}};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        if (!reserve_area(picture, (SDL_Rect){corners[i].x, corners[i].y, width, size}))
            continue;
        canvas_fill(&picture->canvas, (Rect){corners[i].x, corners[i].y, width, size},
                    colour_fade(COLOUR_BLACK, picture->close ? 0.45 : 0.7));
        text_draw(&picture->canvas, picture->ui->renderer->font, corners[i].x, corners[i].y,
                  (TextStyle){size, ui_ink(picture->ui, ink), ALIGN_LEFT}, text);
        return;
    }
}

/* Whether some third system makes a shorter step from each of the two. Leaving such links out keeps
 * every cluster joined, with about a third of the lines. */
static bool has_stepping_stone(const StarSystem *systems, int from, int to, int distance)
{
    for (int i = 0; i < GALAXY_SYSTEMS; i++)
        if (abs(systems[i].place.x - systems[from].place.x) * TENTHS_PER_STEP < distance &&
            chart_distance(systems[i].place, systems[from].place) < distance &&
            chart_distance(systems[i].place, systems[to].place) < distance)
            return true;
    return false;
}

/* Joins neighbours that are one jump apart on a full tank. The chosen system shows all its jumps.
 */
static void draw_links(const Picture *picture)
{
    const CareerState *career_state = picture->career_state;
    const StarSystem *systems = career_state->galaxy.systems;
    int tank = hull_spec(career_state->commander.hull)->tank_tenths;
    Colour link = colour_fade(ui_ink(picture->ui, INK_INFO), 0.32);
    Canvas canvas = picture->canvas;
    canvas.glow = false;
    for (int from = 0; from < GALAXY_SYSTEMS; from++)
        for (int to = from + 1; to < GALAXY_SYSTEMS; to++) {
            if (abs(systems[from].place.x - systems[to].place.x) * TENTHS_PER_STEP > tank)
                continue;
            int distance = chart_distance(systems[from].place, systems[to].place);
            bool chosen = from == career_state->chosen || to == career_state->chosen;
            if (distance <= tank && (chosen || !has_stepping_stone(systems, from, to, distance)))
                canvas_line(&canvas, point_of(picture, from), point_of(picture, to),
                            chosen ? colour_fade(ui_ink(picture->ui, INK_INFO), 0.42) : link);
        }
}

static void draw_reach_and_route(const Picture *picture)
{
    const CareerState *career_state = picture->career_state;
    const Commander *commander = &career_state->commander;
    Point from = chart_map_point(&picture->map, commander_chart_place(commander));
    Colour good = ui_ink(picture->ui, INK_GOOD), accent = ui_ink(picture->ui, INK_ACCENT);
    double fuel = chart_map_pixels(&picture->map, commander->fuel_tenths);
    canvas_circle(&picture->canvas, from,
                  chart_map_pixels(&picture->map, hull_spec(commander->hull)->tank_tenths),
                  ui_ink(picture->ui, INK_FAINT));
    canvas_disc(&picture->canvas, from, fuel, colour_fade(good, 0.07));
    canvas_circle(&picture->canvas, from, fuel, good);
    for (int i = 0; i < career_state->route.jumps; i++) {
        Point to = point_of(picture, career_state->route.stops[i]);
        canvas_stroke(&picture->canvas, from, to, 1.8, colour_fade(accent, i == 0 ? 1 : 0.75));
        from = to;
    }
}

static void draw_suns(Picture *picture)
{
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        const StarSystem *system = &picture->career_state->galaxy.systems[i];
        if (!chart_map_shows(&picture->map, system->place))
            continue;
        Point at = point_of(picture, i);
        double radius = radius_of(picture, i);
        Colour colour = ui_ink(picture->ui, sun_ink(picture->career_state, system));
        canvas_disc(&picture->canvas, at, 1.8 * radius, colour_fade(colour, 0.14));
        canvas_disc(&picture->canvas, at, radius, colour);
        if (picture->close)
            reserve_area(picture, (SDL_Rect){(int)(at.x - radius), (int)(at.y - radius),
                                             (int)(2 * radius), (int)(2 * radius)});
    }
}

static void draw_cross(const Picture *picture, Point at, double inner, double outer, Ink ink)
{
    static const Point WAYS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < COUNT_OF(WAYS); i++)
        canvas_line(&picture->canvas, (Point){at.x + WAYS[i].x * inner, at.y + WAYS[i].y * inner},
                    (Point){at.x + WAYS[i].x * outer, at.y + WAYS[i].y * outer},
                    ui_ink(picture->ui, ink));
}

static void draw_shape(const Picture *picture, const ChartMark *mark)
{
    enum { CORNERS_MAX = 16 };
    static const struct {
        int corners;
        double cells;  /* from the sun's edge to a corner */
        double turned; /* from having a corner at the bottom, in corners */
        double dent;   /* how far every other corner is pulled in */
    } SHAPES[CHART_SHAPE_COUNT] = {
        [CHART_RING] = {CORNERS_MAX, 0.22, 0, 0}, [CHART_TRIANGLE] = {3, 0.8, 0, 0},
        [CHART_DIAMOND] = {4, 0.8, 0, 0},         [CHART_SQUARE] = {4, 0.8, 0.5, 0},
        [CHART_HEXAGON] = {6, 0.7, 0, 0},         [CHART_STAR] = {12, 1.1, 0, 0.42},
    };
    int count = SHAPES[mark->shape].corners;
    Point at = point_of(picture, mark->system.index), corners[CORNERS_MAX];
    double radius = radius_of(picture, mark->system.index) +
                    picture->ui->cell_width * SHAPES[mark->shape].cells;
    for (int i = 0; i < count; i++) {
        double angle = 2 * PI * (i + SHAPES[mark->shape].turned) / count;
        double reach = radius * (1 - i % 2 * SHAPES[mark->shape].dent);
        corners[i] = (Point){at.x + reach * sin(angle), at.y + reach * cos(angle)};
    }
    canvas_polygon(&picture->canvas, corners, count, ui_ink(picture->ui, mark->ink));
}

static void draw_marks(Picture *picture, const ServerState *server_state)
{
    ChartMarks *marks = allocate(1, sizeof *marks);
    chart_marks_collect(marks, server_state);
    for (const ChartMark *mark = marks->marks; mark < marks->marks + marks->count; mark++) {
        if (mark->system.galaxy != picture->career_state->commander.system.galaxy)
            continue;
        draw_shape(picture, mark);
        if (mark->label[0])
            label(picture, mark->system.index, mark->ink, mark->label);
    }
    free(marks);
}

void chart_draw(const Ui *ui, const ChartMap *map, const ServerState *server_state, bool close)
{
    const CareerState *career_state = &server_state->career_state;
    const StarSystem *systems = career_state->galaxy.systems;
    Picture picture = {.ui = ui,
                       .canvas = canvas_part(&ui->canvas, map->box),
                       .map = {{0, 0, map->box.width, map->box.height},
                               {map->origin.x - map->box.x, map->origin.y - map->box.y},
                               map->scale},
                       .career_state = career_state,
                       .close = close};
    draw_links(&picture);
    draw_reach_and_route(&picture);
    draw_suns(&picture);
    Point ship = chart_map_point(&picture.map, commander_chart_place(&career_state->commander));
    draw_cross(&picture, ship, 0, ui->cell_height * (close ? 0.6 : 0.4), INK_TEXT);
    Point cursor = point_of(&picture, career_state->chosen);
    double ring = radius_of(&picture, career_state->chosen) + ui->cell_width * 0.35;
    canvas_circle(&picture.canvas, cursor, ring, ui_ink(ui, INK_ACCENT));
    draw_cross(&picture, cursor, ring, ring + ui->cell_width * 0.5, INK_ACCENT);

    label(&picture, career_state->chosen, INK_ACCENT, systems[career_state->chosen].name);
    draw_marks(&picture, server_state);
    int pointed = ui_pointing_at(ui, map->box)
                      ? chart_map_pick(map, &career_state->galaxy, ui->events.pointer)
                      : -1;
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        bool named = close || i == pointed || i == career_state->commander.system.index;
        bool reached =
            career_state_distance(career_state, i) <= career_state->commander.fuel_tenths;
        if (named && i != career_state->chosen && chart_map_shows(map, systems[i].place))
            label(&picture, i, reached || i == pointed ? INK_TEXT : INK_DIM, systems[i].name);
    }
}

void chart_draw_inset(const Ui *ui, Rect box, const ServerState *server_state)
{
    enum { ROWS_MIN = 7 };
    ChartMap map = chart_map_of_galaxy(box);
    if (box.height >= ROWS_MIN * ui->cell_height)
        chart_draw(ui, &map, server_state, false);
}
