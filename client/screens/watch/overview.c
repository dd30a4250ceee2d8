#include "client/screens/watch/overview.h"

#include "client/render/blip.h"
#include "client/render/camera.h"
#include "client/render/space.h"
#include "client/screens/match/match.h"
#include "common/base/util.h"

static const double TRAIL_STEP_S = 0.125, TRAIL_LEAP_UNITS = 1000, TIME_LEAP_S = 1;
static const double FRAMED_WITHIN = 20000, RADIUS_MIN = 1800, FRAMING_LAG_S = 1.2;
static const double EYE_RADII = 3.1, TILT = 0.62, TILT_REACH = 0.6, MAGNIFY_REACH = 1.5;
static const double SHIP_PENS = 17, BEAM_UNITS = 2500;
enum { RING_SIDES = 72, SPOKES = 12, TEXT_PENS = 14, TEXT_SIZE_MIN = 13 };

static bool leaves_trail(const Contact *contact)
{
    return object_kind(contact->type) == KIND_SHIP || contact->type == TYPE_MISSILE;
}

static int find_trail(const Overview *overview, const Contact *contact)
{
    for (int i = 0; i < TRAILS_MAX; i++) {
        const Trail *trail = &overview->trails[i];
        if (trail->count > 0 && trail->slot == contact->slot && trail->type == contact->type)
            return i;
    }
    return -1;
}

static Vec3 trail_point(const Trail *trail, int age)
{
    return trail->points[(trail->count - 1 - age) % TRAIL_POINTS];
}

static void extend_trail(Overview *overview, const Contact *contact)
{
    int place = find_trail(overview, contact);
    for (int i = 0; place < 0 && i < TRAILS_MAX; i++)
        if (overview->trails[i].count == 0)
            place = i;
    if (place < 0)
        return;
    Trail *trail = &overview->trails[place];
    Vec3 at = contact->pose.position;
    if (trail->count > 0 && !vec_within(at, trail_point(trail, 0), TRAIL_LEAP_UNITS))
        trail->count = 0;
    if (trail->count == 0 || overview->time_s - trail->added_s >= TRAIL_STEP_S) {
        trail->points[trail->count++ % TRAIL_POINTS] = at;
        trail->added_s = overview->time_s;
    }
    trail->slot = contact->slot;
    trail->type = contact->type;
    trail->seen_s = overview->time_s;
}

static bool framed(const Contact *contact, Vec3 around)
{
    return contact->marks & (MARK_PILOT | MARK_HOSTILE) && contact->type != TYPE_MISSILE &&
           vec_within(contact->pose.position, around, FRAMED_WITHIN);
}

static void frame_ships(Overview *overview, const ViewState *plot, Vec3 around, double share)
{
    Vec3 centre = around;
    int count = 0;
    for (int i = 0; i < plot->contact_count; i++)
        if (framed(&plot->contacts[i], around))
            centre = vec_lerp(centre, plot->contacts[i].pose.position, 1.0 / ++count);
    double radius = RADIUS_MIN;
    for (int i = 0; i < plot->contact_count; i++)
        if (framed(&plot->contacts[i], around))
            radius = fmax(radius, vec_distance(plot->contacts[i].pose.position, centre));
    if (overview->radius == 0 || !vec_within(centre, overview->centre, FRAMED_WITHIN))
        share = 1;
    overview->centre = vec_lerp(overview->centre, centre, share);
    overview->radius += (radius - overview->radius) * share;
}

void overview_update(Overview *overview, const ViewState *plot, Vec3 around)
{
    double elapsed_s = plot->time_s - overview->time_s;
    bool leapt = fabs(elapsed_s) > TIME_LEAP_S;
    overview->time_s = plot->time_s;
    for (int i = 0; i < TRAILS_MAX; i++)
        if (fabs(plot->time_s - overview->trails[i].seen_s) > TIME_LEAP_S)
            overview->trails[i].count = 0;
    for (int i = 0; i < plot->contact_count; i++)
        if (leaves_trail(&plot->contacts[i]))
            extend_trail(overview, &plot->contacts[i]);
    frame_ships(overview, plot, around, leapt ? 1 : 1 - exp(-fabs(elapsed_s) / FRAMING_LAG_S));
}

void overview_steer(Overview *overview, CameraInput input, double elapsed_s)
{
    overview->turned += input.right * elapsed_s;
    overview->tilted = clamp(overview->tilted + input.up * elapsed_s, -TILT_REACH, TILT_REACH);
    overview->magnified =
        clamp(overview->magnified + input.ahead * elapsed_s, -MAGNIFY_REACH, MAGNIFY_REACH);
}

typedef struct {
    const Overview *overview;
    const Renderer *renderer;
    Camera camera;
    Pose eye;
    double radius; /* of the space that is in view */
    int text_size;
    bool teams;
    Ink friend_ink, foe_ink;
} OverviewPainter;

static void plot_line(const OverviewPainter *painter, Vec3 from, Vec3 to, double pens,
                      Colour colour)
{
    camera_stroke(&painter->camera, frame_point_in(&painter->eye, from),
                  frame_point_in(&painter->eye, to), pens, colour);
}

static Vec3 project_to_plane(const OverviewPainter *painter, double radius, double bearing)
{
    return vec_add(painter->overview->centre,
                   (Vec3){radius * sin(bearing), 0, radius * cos(bearing)});
}

static double ring_spacing(double radius)
{
    return UNITS_PER_KM * exp2(round(log2(radius / 3 / UNITS_PER_KM)));
}

static int ring_count(double radius)
{
    return (int)ceil(1.2 * radius / ring_spacing(radius));
}

static void draw_grid(const OverviewPainter *painter)
{
    Colour faint = renderer_ink(painter->renderer, INK_FAINT);
    double step = ring_spacing(painter->radius);
    int rings = ring_count(painter->radius);
    for (int ring = 1; ring <= rings; ring++)
        for (int side = 0; side < RING_SIDES; side++)
            plot_line(painter, project_to_plane(painter, ring * step, 2 * PI * side / RING_SIDES),
                      project_to_plane(painter, ring * step, 2 * PI * (side + 1) / RING_SIDES), 1,
                      faint);
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        double bearing = 2 * PI * spoke / SPOKES;
        plot_line(painter, project_to_plane(painter, step, bearing),
                  project_to_plane(painter, rings * step, bearing), 1, colour_fade(faint, 0.6));
    }
}

/* In a free-for-all, each pilot has their own colour. Otherwise each side has. */
static Colour colour_of(const OverviewPainter *painter, const Contact *contact, Slot followed)
{
    static const Ink INKS[] = {INK_PLAYER_1, INK_PLAYER_2, INK_GOOD,
                               INK_WARNING,  INK_TEXT,     INK_MINING_LASER};
    Ink ink = blip_ink(blip_for(contact, false));
    if (painter->teams && (contact->slot == followed || contact->marks & MARK_FRIEND))
        ink = painter->friend_ink;
    else if (painter->teams && contact->marks & MARK_PILOT)
        ink = painter->foe_ink;
    else if (contact->marks & MARK_PILOT)
        ink = INKS[contact->slot % COUNT_OF(INKS)];
    return renderer_ink(painter->renderer, ink);
}

static void draw_trail(const OverviewPainter *painter, const Contact *contact, Colour colour)
{
    int place = find_trail(painter->overview, contact);
    if (place < 0)
        return;
    const Trail *trail = &painter->overview->trails[place];
    Vec3 from = contact->pose.position;
    for (int age = 0; age < min_int(trail->count, TRAIL_POINTS); age++) {
        Vec3 to = trail_point(trail, age);
        plot_line(painter, from, to, contact->type == TYPE_MISSILE ? 1 : 1.8,
                  colour_fade(colour, 1 - (double)age / TRAIL_POINTS));
        from = to;
    }
}

/* Labels the place `position`, `drop` pixels below it. A label that would cover other text moves a
 * line or two down, or else is left out. */
static void draw_label(const OverviewPainter *painter, Occupancy *taken, Vec3 position, double drop,
                       Colour colour, const char *text)
{
    enum { TRIES = 3 };
    const Canvas *canvas = &painter->camera.canvas;
    Vec3 seen = frame_point_in(&painter->eye, position);
    Point at;
    if (!*text || !camera_sees(&painter->camera, seen, 0) ||
        !camera_project(&painter->camera, seen, &at))
        return;
    int width = text_width(painter->text_size, text);
    Rect box = {(int)at.x - width / 2, (int)(at.y + drop), width, painter->text_size};
    for (int i = 0; i < TRIES; i++, box.y += box.height) {
        if (!rect_contains(canvas_bounds(canvas), box) || occupancy_obstacle(taken, box))
            continue;
        occupancy_reserve(taken, box);
        canvas_fill(canvas, box, colour_fade(COLOUR_BLACK, 0.7));
        text_draw(canvas, painter->renderer->font, box.x, box.y,
                  (TextStyle){painter->text_size, colour, ALIGN_LEFT}, text);
        return;
    }
}

static void draw_ship(const OverviewPainter *painter, const Contact *contact, Colour colour,
                      bool ringed)
{
    const Canvas *canvas = &painter->camera.canvas;
    Pose pose = frame_pose_in(&painter->eye, &contact->pose);
    Point at;
    if (!camera_sees(&painter->camera, pose.position, 0) ||
        !camera_project(&painter->camera, pose.position, &at))
        return;
    ObjectKind kind = object_kind(contact->type);
    if (kind != KIND_SHIP && kind != KIND_STATION) {
        blip_draw(canvas, blip_for(contact, false), at, 3 * canvas->pen, colour);
        return;
    }
    Vec3 ship = contact->pose.position, foot = {ship.x, painter->overview->centre.y, ship.z};
    plot_line(painter, ship, foot, 1, colour_fade(colour, 0.35));
    Point base;
    if (camera_project(&painter->camera, frame_point_in(&painter->eye, foot), &base))
        canvas_ellipse(canvas, base, 4 * canvas->pen, 2 * canvas->pen, colour_fade(colour, 0.5));
    if (contact->marks & MARK_FIRING) {
        Vec3 aim = frame_direction_out(&contact->pose, frame_of_view(contact->view).nose);
        plot_line(painter, ship, vec_along(ship, aim, BEAM_UNITS), 1,
                  renderer_ink(painter->renderer, INK_CAUTION));
    }
    /* Every model is drawn at the same size, large enough for its heading to be seen. */
    double size = SHIP_PENS * canvas->pen;
    double depth = painter->renderer->models[contact->type].radius * painter->camera.focal / size;
    pose.position = vec_scale(pose.position, depth / pose.position.z);
    space_draw_model(canvas, painter->renderer, contact->type, &pose);
    if (ringed)
        canvas_circle(canvas, at, 1.25 * size, colour);
}

static void draw_blast(const OverviewPainter *painter, const Blast *blast)
{
    const Canvas *canvas = &painter->camera.canvas;
    double spent = blast->age_s / BLAST_SECONDS;
    double size = (blast->type == TYPE_MISSILE ? 0.6 : 2.5) * SHIP_PENS * canvas->pen * sqrt(spent);
    Colour colour = colour_fade(renderer_ink(painter->renderer, INK_CAUTION), 1 - spent);
    Point at;
    if (!camera_project(&painter->camera, frame_point_in(&painter->eye, blast->pose.position), &at))
        return;
    canvas_circle(canvas, at, size, colour);
    canvas_circle(canvas, at, size / 2, colour);
}

static OverviewPainter painter_for(const Overview *overview, const Canvas *canvas,
                                   const Renderer *renderer, const ViewState *plot, Team team)
{
    double radius = overview->radius * exp(-overview->magnified), tilt = TILT + overview->tilted;
    Vec3 down = {cos(tilt) * sin(overview->turned), -sin(tilt), cos(tilt) * cos(overview->turned)};
    Canvas styled = renderer_canvas(renderer, canvas);
    OverviewPainter painter = {
        overview,
        renderer,
        camera_on(&styled),
        pose_facing(vec_along(overview->centre, down, -EYE_RADII * radius), down, (Vec3){0, 1, 0}),
        .radius = radius,
        .text_size = max_int(TEXT_SIZE_MIN, (int)(TEXT_PENS * canvas->pen)),
        .teams = team != NO_TEAM,
        .friend_ink = team == NO_TEAM ? INK_FRIEND : team_ink(team),
        .foe_ink = team == NO_TEAM ? INK_PILOT : team_ink(team_opposite(team))};
    for (int i = 0; i < plot->contact_count; i++)
        painter.teams |= (plot->contacts[i].marks & MARK_FRIEND) != 0;
    return painter;
}

void overview_draw(const Overview *overview, const Canvas *canvas, const Renderer *renderer,
                   const ViewState *plot, Slot followed, Team team)
{
    OverviewPainter painter = painter_for(overview, canvas, renderer, plot, team);
    canvas_clear(canvas);
    draw_grid(&painter);
    for (int i = 0; i < plot->contact_count; i++)
        draw_trail(&painter, &plot->contacts[i], colour_of(&painter, &plot->contacts[i], followed));
    for (int i = 0; i < plot->blast_count; i++)
        draw_blast(&painter, &plot->blasts[i]);
    for (int i = 0; i < plot->contact_count; i++) {
        const Contact *contact = &plot->contacts[i];
        if (!object_is_body(contact->type))
            draw_ship(&painter, contact, colour_of(&painter, contact, followed),
                      contact->slot == followed);
    }
    canvas_box(canvas, canvas_bounds(canvas), style_border(&renderer->style));
}

void overview_draw_labels(const Overview *overview, const Canvas *canvas, const Renderer *renderer,
                          const ViewState *plot, Slot followed, Team team, Occupancy *taken)
{
    OverviewPainter painter = painter_for(overview, canvas, renderer, plot, team);
    for (const Contact *ship = plot->contacts; ship < plot->contacts + plot->contact_count; ship++)
        draw_label(&painter, taken, ship->pose.position, 1.4 * SHIP_PENS * canvas->pen,
                   colour_of(&painter, ship, followed), ship->name);
    painter.text_size = painter.text_size * 4 / 5;
    for (int ring = 1; ring <= ring_count(painter.radius); ring++) {
        double radius = ring * ring_spacing(painter.radius);
        draw_label(&painter, taken, project_to_plane(&painter, radius, overview->turned + PI / 2),
                   0, renderer_ink(renderer, INK_DIM),
                   format_text("%g km", radius / UNITS_PER_KM).text);
    }
}
