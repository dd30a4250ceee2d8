#include "client/render/dashboard.h"

#include "client/render/gauges.h"
#include "client/render/scanner.h"
#include "common/base/util.h"
#include "common/rules/flight/bodies.h"

/* A dashboard's width, in its own heights. */
#define ASPECT_MIN 4.4
#define ASPECT_MAX 6.4

#define COMPASS_RADIUS 0.135 /* in dashboard heights */
#define SPEED_ALARM 0.875    /* of top speed */
#define WARNING_HERTZ 2.0

enum {
    ENERGY_BANKS = 4,
    BANK_SIZE = (GAUGE_MAX + 1) / ENERGY_BANKS,
    HEAT_ALARM = 176,
    ALTITUDE_ALARM = 32,
    TWIN_ZOOM = 2,
};

typedef struct {
    Gauges left, right;
    Canvas middle;
} Panels;

int dashboard_height(int window_width, int window_height)
{
    return (int)fmin(0.24 * window_height, window_width / ASPECT_MIN);
}

/* Clears and frames the dashboard, and divides it in three. */
static Panels start_panels(const Canvas *whole, const Renderer *renderer)
{
    Canvas canvas = renderer_canvas(renderer, whole);
    int height = canvas.height;
    int width = (int)fmin(canvas.width, ASPECT_MAX * height);
    int left = (canvas.width - width) / 2;
    int side = width * 25 / 100;
    int margin = height / 22;
    int pen = (int)lround(canvas.pen);
    Rect middle = {left + side, 0, width - 2 * side, height};

    Colour panel = renderer_ink(renderer, INK_PANEL);
    canvas_fill(&canvas, (Rect){0, 0, middle.x, height}, panel);
    canvas_fill(&canvas, middle, COLOUR_BLACK);
    canvas_fill(&canvas, (Rect){middle.x + middle.width, 0, canvas.width, height}, panel);
    /* The top edge is left out, because the 3D view above has drawn it. */
    Colour border = style_border(&renderer->style);
    canvas_box(&canvas, (Rect){middle.x, -pen, middle.width, height + pen},
               colour_fade(border, 0.5));
    canvas_box(&canvas, (Rect){0, -pen, canvas.width, height + pen}, border);

    Rect gauges = {left + margin, margin, side - 3 * margin, height - 2 * margin};
    Panels panels = {.middle = canvas_part(&canvas, middle)};
    panels.left = (Gauges){canvas_part(&canvas, gauges), renderer, false, INK_ACCENT, 0};
    gauges.x = middle.x + middle.width + 2 * margin;
    panels.right = (Gauges){canvas_part(&canvas, gauges), renderer, true, INK_ACCENT, 0};
    return panels;
}

static void draw_level(Gauges *gauges, const char *label, int level, bool alarm)
{
    gauges_bar(gauges, label, (double)level / GAUGE_MAX, alarm);
}

static void draw_shields(Gauges *gauges, const Cockpit *cockpit)
{
    draw_level(gauges, "FORE", cockpit->fore_shield, false);
    draw_level(gauges, "AFT", cockpit->aft_shield, false);
}

static void draw_laser_heat(Gauges *gauges, const Cockpit *cockpit)
{
    int heat = cockpit->gun.heat / HEAT_STEPS;
    draw_level(gauges, "LASER", heat, heat >= HEAT_ALARM);
}

static void draw_speed(Gauges *gauges, const ViewState *view_state)
{
    double share = view_state_throttle(view_state);
    Ink usual = gauges->ink;
    if (share >= SPEED_ALARM && usual == INK_ACCENT)
        gauges->ink = INK_CAUTION;
    gauges_bar(gauges, "SPEED", share, false);
    gauges->ink = usual;
}

static double body_distance(const ViewState *view_state, ObjectKind kind)
{
    const Contact *body = view_state_first_of_kind(view_state, kind);
    return body ? vec_length(body->pose.position) : INFINITY;
}

static void draw_left_gauges(Gauges *gauges, const ViewState *view_state)
{
    const Cockpit *cockpit = &view_state->cockpit;
    int cabin = body_cabin_temperature(body_distance(view_state, KIND_SUN));
    int altitude = body_altitude(body_distance(view_state, KIND_PLANET));
    draw_shields(gauges, cockpit);
    gauges_bar(gauges, "FUEL", (double)cockpit->fuel_tenths / max_int(cockpit->tank_tenths, 1),
               false);
    draw_level(gauges, "CABIN", cabin, cabin >= HEAT_ALARM);
    draw_laser_heat(gauges, cockpit);
    draw_level(gauges, "ALT", altitude, altitude < ALTITUDE_ALARM);
    gauges_missiles(gauges, cockpit);
}

static void draw_right_gauges(Gauges *gauges, const ViewState *view_state)
{
    draw_speed(gauges, view_state);
    gauges_marker(gauges, "ROLL",
                  flight_stick_share(view_state->motion.roll, &view_state->handling));
    gauges_marker(gauges, "PITCH",
                  flight_stick_share(view_state->motion.pitch, &view_state->handling));
    for (int bank = 0; bank < ENERGY_BANKS; bank++) { /* the top one empties first */
        int below = (ENERGY_BANKS - 1 - bank) * BANK_SIZE;
        int charge = clamp_int(view_state->cockpit.energy - below, 0, BANK_SIZE - 1);
        gauges_bar(gauges, bank == 0 ? "ENERGY" : "", charge / (BANK_SIZE - 1.0),
                   view_state->cockpit.energy < BANK_SIZE);
    }
}

static int caption_size(const Canvas *middle)
{
    return max_int(middle->height / 11, 12);
}

/* A lamp in one of the corners of the middle panel. */
static void draw_lamp(const Canvas *middle, const Renderer *renderer, Align side, bool at_top,
                      const char *text, Colour light)
{
    int size = caption_size(middle);
    int margin = size / 2;
    Rect area = {margin, margin, text_width(size, text) + size * 3 / 4, size * 5 / 4};
    if (side != ALIGN_LEFT)
        area.x = side == ALIGN_RIGHT ? middle->width - margin - area.width
                                     : (middle->width - area.width) / 2;
    if (!at_top)
        area.y = middle->height - margin - area.height;
    Colour faint = renderer_ink(renderer, INK_FAINT);
    canvas_fill(middle, area, light);
    canvas_box(middle, area, light ? light : faint);
    text_draw(middle, renderer->font, area.x + area.width / 2, area.y + (area.height - size) / 2,
              (TextStyle){size, light ? COLOUR_BLACK : faint, ALIGN_CENTRE}, text);
}

static void draw_missile_warning(const Canvas *middle, const Renderer *renderer,
                                 const ViewState *view_state, Align side, bool at_top)
{
    if (!(view_state->cockpit.lamps & LAMP_INCOMING))
        return;
    double pulse = style_pulse(&renderer->style, view_state->time_s, WARNING_HERTZ);
    draw_lamp(middle, renderer, side, at_top, "MISSILE",
              colour_mix(COLOUR_BLACK, renderer_ink(renderer, INK_WARNING), 0.6 + 0.4 * pulse));
}

static void draw_ecm_lamp(const Canvas *middle, const Renderer *renderer, Align side, int lamps)
{
    draw_lamp(middle, renderer, side, false, "E",
              lamps & LAMP_ECM ? renderer_ink(renderer, INK_INFO) : 0);
}

static void draw_compass(const Canvas *middle, const Renderer *renderer, Align side,
                         const ViewState *view_state, Colour colour)
{
    double radius = COMPASS_RADIUS * middle->height;
    double inset = 1.3 * radius;
    Point centre = {side == ALIGN_LEFT ? inset : middle->width - inset, inset};
    compass_draw(middle, renderer, centre, radius, view_state, colour);
}

static Scanner start_scanner(const Canvas *middle, const Renderer *renderer, double range)
{
    Scanner scanner = scanner_on(middle, range);
    scanner_draw_grid(middle, renderer, &scanner);
    int size = caption_size(middle);
    if (!renderer->style.tidy_dashboard)
        text_draw(middle, renderer->font, middle->width / 2, middle->height - size * 7 / 5,
                  (TextStyle){size, renderer_ink(renderer, INK_BORDER), ALIGN_CENTRE},
                  "W I T C H S P A C E");
    return scanner;
}

void dashboard_draw(const Canvas *canvas, const Renderer *renderer, const ViewState *view_state)
{
    Panels panels = start_panels(canvas, renderer);
    const Canvas *middle = &panels.middle;
    Scanner scanner = start_scanner(middle, renderer, SCANNER_RANGE);
    draw_compass(middle, renderer, ALIGN_RIGHT, view_state, 0);
    scanner_draw_contacts(middle, renderer, &scanner, view_state, 0);
    if (!view_state->aboard)
        return;
    draw_left_gauges(&panels.left, view_state);
    draw_right_gauges(&panels.right, view_state);
    draw_ecm_lamp(middle, renderer, ALIGN_LEFT, view_state->cockpit.lamps);
    draw_lamp(middle, renderer, ALIGN_RIGHT, false, "S",
              view_state->cockpit.lamps & LAMP_SAFE_ZONE ? renderer_ink(renderer, INK_INFO) : 0);
    draw_missile_warning(middle, renderer, view_state, ALIGN_LEFT, true);
}

static void draw_twin_side(const Canvas *middle, const Scanner *scanner, Gauges *gauges,
                           const ViewState *view_state, Ink ink)
{
    const Renderer *renderer = gauges->renderer;
    Align side = gauges->labels_right ? ALIGN_RIGHT : ALIGN_LEFT;
    draw_compass(middle, renderer, side, view_state, renderer_ink(renderer, ink));
    scanner_draw_contacts(middle, renderer, scanner, view_state, renderer_ink(renderer, ink));
    if (!view_state->aboard)
        return;
    gauges->ink = ink;
    draw_speed(gauges, view_state);
    gauges_markers(gauges, "STICK",
                   flight_stick_share(view_state->motion.roll, &view_state->handling),
                   flight_stick_share(view_state->motion.pitch, &view_state->handling));
    draw_shields(gauges, &view_state->cockpit);
    draw_laser_heat(gauges, &view_state->cockpit);
    draw_level(gauges, "ENERGY", view_state->cockpit.energy,
               view_state->cockpit.energy < BANK_SIZE);
    gauges_missiles(gauges, &view_state->cockpit);
    draw_ecm_lamp(middle, renderer, side, view_state->cockpit.lamps);
    draw_missile_warning(middle, renderer, view_state, side, false);
}

void dashboard_draw_twin(const Canvas *canvas, const Renderer *renderer, const ViewState *first,
                         const ViewState *second)
{
    Panels panels = start_panels(canvas, renderer);
    Scanner scanner = start_scanner(&panels.middle, renderer, (double)SCANNER_RANGE / TWIN_ZOOM);
    draw_twin_side(&panels.middle, &scanner, &panels.left, first, INK_PLAYER_1);
    draw_twin_side(&panels.middle, &scanner, &panels.right, second, INK_PLAYER_2);
}
