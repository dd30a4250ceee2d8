#include "client/render/dashboard.h"

#include "client/render/gauges.h"
#include "client/render/scanner.h"
#include "client/state/format.h"
#include "common/base/util.h"
#include "common/rules/flight/bodies.h"

/* A dashboard's width, in its own heights. */
#define ASPECT_MIN 4.4
#define ASPECT_MAX 6.4

#define COMPASS_RADIUS 0.15 /* in heights of the scanner's panel */
#define SPEED_ALARM 0.875   /* of top speed */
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
    Canvas middle; /* the scanner and the compass */
    Canvas strip;  /* the lamps under them */
    const Renderer *renderer;
    int text_size;
    Scanner scanner;
} Panels;

int dashboard_height(int window_width, int window_height)
{
    return (int)fmin(0.24 * window_height, window_width / ASPECT_MIN);
}

static int caption_size(int dashboard_height)
{
    return max_int(dashboard_height / 12, 11);
}

/* Clears and frames the dashboard, and divides it in three. */
static Panels start_panels(const Canvas *whole, const Renderer *renderer, double range)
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
    canvas_clear(&canvas);
    canvas_fill(&canvas, (Rect){0, 0, middle.x, height}, panel);
    canvas_fill(&canvas, (Rect){middle.x + middle.width, 0, canvas.width, height}, panel);
    /* The top edge is left out, because the 3D view above has drawn it. */
    Colour border = style_border(&renderer->style);
    canvas_box(&canvas, (Rect){middle.x, -pen, middle.width, height + pen},
               colour_fade(border, 0.5));
    canvas_box(&canvas, (Rect){0, -pen, canvas.width, height + pen}, border);

    Rect gauges = {left + margin, margin, side - 3 * margin, height - 2 * margin};
    int strip = caption_size(height) * 15 / 8;
    Panels panels = {
        .middle = canvas_part(&canvas, (Rect){middle.x, 0, middle.width, height - strip}),
        .strip = canvas_part(&canvas, (Rect){middle.x, height - strip, middle.width, strip}),
        .renderer = renderer,
        .text_size = caption_size(height),
    };
    panels.left = (Gauges){canvas_part(&canvas, gauges), renderer, false, INK_ACCENT, 0};
    gauges.x = middle.x + middle.width + 2 * margin;
    panels.right = (Gauges){canvas_part(&canvas, gauges), renderer, true, INK_ACCENT, 0};
    panels.scanner = scanner_on(&panels.middle, range);
    panels.scanner.linear = renderer->style.scanner == SCANNER_1984;
    scanner_draw_grid(&panels.middle, renderer, &panels.scanner);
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
    gauges_bar(gauges, format_text("SPEED %2d", view_state->motion.speed / SPEED_STEPS).text, share,
               false);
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
    double fuel_ly = cockpit->fuel_tenths / 10.0;
    ShortText fuel = format_text("FUEL %.*f", fuel_ly < 10, fuel_ly);
    draw_shields(gauges, cockpit);
    gauges_bar(gauges, fuel.text, (double)cockpit->fuel_tenths / max_int(cockpit->tank_tenths, 1),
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

/* Draws a lamp `offset` pixels in from one end of the strip. A `light` of 0 leaves it unlit. */
static void draw_lamp(const Panels *panels, Align side, int offset, const char *text, Colour light)
{
    const Canvas *canvas = &panels->strip;
    int size = panels->text_size, margin = size / 4;
    Rect area = {offset + 2 * margin, margin, text_width(size, text) + size * 3 / 4, size * 5 / 4};
    if (side == ALIGN_RIGHT)
        area.x = canvas->width - area.x - area.width;
    Colour faint = renderer_ink(panels->renderer, INK_FAINT);
    canvas_fill(canvas, area, light);
    canvas_box(canvas, area, light ? light : faint);
    text_draw(canvas, panels->renderer->font, area.x + area.width / 2,
              area.y + (area.height - size) / 2,
              (TextStyle){size, light ? COLOUR_BLACK : faint, ALIGN_CENTRE}, text);
}

/* A lamp beside the one-letter lamp at that end of the strip. */
static void draw_inner_lamp(const Panels *panels, Align side, const char *text, Colour light)
{
    draw_lamp(panels, side, panels->text_size * 7 / 4, text, light);
}

static Colour light_if(const Panels *panels, bool lit, Ink ink)
{
    return lit ? renderer_ink(panels->renderer, ink) : 0;
}

/* The E.C.M. lamp, and the missile warning beside it. */
static void draw_threat_lamps(const Panels *panels, const ViewState *view_state, Align side)
{
    int lamps = view_state->cockpit.lamps;
    double pulse = style_pulse(&panels->renderer->style, view_state->time_s, WARNING_HERTZ);
    Colour warning = renderer_ink(panels->renderer, INK_WARNING);
    draw_lamp(panels, side, 0, "E", light_if(panels, lamps & LAMP_ECM, INK_INFO));
    draw_inner_lamp(panels, side, "MISSILE",
                    lamps & LAMP_INCOMING ? colour_mix(COLOUR_BLACK, warning, 0.6 + 0.4 * pulse)
                                          : 0);
}

static void draw_travel_lamps(const Panels *panels, const ViewState *view_state)
{
    const Sensors *sensors = &view_state->sensors;
    draw_lamp(panels, ALIGN_RIGHT, 0, sensors->docking_refused ? "X" : "S",
              light_if(panels, view_state->cockpit.lamps & LAMP_SAFE_ZONE,
                       sensors->docking_refused ? INK_WARNING : INK_INFO));
    draw_inner_lamp(panels, ALIGN_RIGHT, "MASS LOCK",
                    light_if(panels, sensors->mass_locked, INK_CAUTION));
}

/* It is spaced out if the lamps leave room for that. */
static void draw_logo(const Panels *panels)
{
    enum { LAMP_COLUMNS = 15 };
    const char *spaced = "W I T C H S P A C E";
    const Canvas *strip = &panels->strip;
    int size = panels->text_size;
    bool roomy = text_width(size, spaced) + 2 * LAMP_COLUMNS * text_advance(size) < strip->width;
    if (!panels->renderer->style.tidy_dashboard)
        text_draw(strip, panels->renderer->font, strip->width / 2, (strip->height - size) / 2,
                  (TextStyle){size, renderer_ink(panels->renderer, INK_BORDER), ALIGN_CENTRE},
                  roomy ? spaced : "WITCHSPACE");
}

/* The compass in a top corner, with the distance to its target beside it. */
static void draw_compass(Panels *panels, Align side, const ViewState *view_state, Colour colour)
{
    const Canvas *middle = &panels->middle;
    double radius = COMPASS_RADIUS * middle->height, inset = 1.3 * radius;
    Point centre = {side == ALIGN_LEFT ? inset : middle->width - inset, inset};
    compass_draw(middle, panels->renderer, centre, radius, view_state, colour);
    occupancy_reserve(&panels->scanner.corners, rect_around(centre, radius));

    Vec3 target;
    if (!view_state_compass_target(view_state, &target))
        return;
    ShortText range = format_range(vec_length(target));
    int size = panels->text_size, width = text_width(size, range.text);
    int x = side == ALIGN_LEFT ? (int)(2 * inset) : middle->width - (int)(2 * inset) - width;
    Rect label = {x, size / 3, width, size};
    text_draw(
        middle, panels->renderer->font, label.x, label.y,
        (TextStyle){size, colour ? colour : renderer_ink(panels->renderer, INK_ACCENT), ALIGN_LEFT},
        range.text);
    occupancy_reserve(&panels->scanner.corners, label);
}

void dashboard_draw(const Canvas *canvas, const Renderer *renderer, const ViewState *view_state)
{
    Panels panels = start_panels(canvas, renderer, SCANNER_RANGE);
    draw_logo(&panels);
    draw_compass(&panels, ALIGN_RIGHT, view_state, 0);
    scanner_draw_contacts(&panels.middle, renderer, &panels.scanner, view_state, 0);
    if (!view_state->aboard)
        return;
    draw_left_gauges(&panels.left, view_state);
    draw_right_gauges(&panels.right, view_state);
    draw_threat_lamps(&panels, view_state, ALIGN_LEFT);
    draw_travel_lamps(&panels, view_state);
}

static void draw_twin_side(const Panels *panels, Gauges *gauges, const ViewState *view_state,
                           Ink ink)
{
    scanner_draw_contacts(&panels->middle, panels->renderer, &panels->scanner, view_state,
                          renderer_ink(panels->renderer, ink));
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
    draw_threat_lamps(panels, view_state, gauges->labels_right ? ALIGN_RIGHT : ALIGN_LEFT);
}

void dashboard_draw_twin(const Canvas *canvas, const Renderer *renderer, const ViewState *first,
                         const ViewState *second)
{
    Panels panels = start_panels(canvas, renderer, (double)SCANNER_RANGE / TWIN_ZOOM);
    draw_logo(&panels);
    draw_compass(&panels, ALIGN_LEFT, first, renderer_ink(renderer, INK_PLAYER_1));
    draw_compass(&panels, ALIGN_RIGHT, second, renderer_ink(renderer, INK_PLAYER_2));
    draw_twin_side(&panels, &panels.left, first, INK_PLAYER_1);
    draw_twin_side(&panels, &panels.right, second, INK_PLAYER_2);
}
