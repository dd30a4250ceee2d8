/* The labels and markers that are drawn over objects in the 3D view. */
#include <stdlib.h>

#include "client/render/blip.h"
#include "client/render/render_view.h"
#include "common/base/util.h"

enum {
    LABELS_MAX = 6,      /* more would hide the fight */
    CANDIDATES_MAX = 24, /* only so many ships, nearest to the sights first, are tried */
    TEXT_SIZE_MIN = 13,
    TEXT_PENS = 14,
};

/* In pens. */
#define MARK_SIZE 3.5
#define HULL_MARGIN 6.0
#define KEPT_CLEAR_MAX 40.0 /* labels may overlap a hull beyond this radius */

/* A contact that is in view. */
typedef struct {
    const Contact *contact;
    Point centre;
    double radius; /* in pixels, with a margin */
    double off_centre;
} VisibleContact;

/* What labels must keep clear of. */
typedef struct {
    Occupancy *taken;
    const VisibleContact *contacts;
    int contact_count;
} Layout;

static int text_size(const RenderView *render_view)
{
    return max_int(TEXT_SIZE_MIN, (int)(TEXT_PENS * render_view->camera.canvas.pen));
}

/* Draws one line of text in the middle of `row`, on a dark box that keeps it legible against the
 * sun. */
static void draw_label_line(const RenderView *render_view, Rect row, Colour colour,
                            const char *text)
{
    const Canvas *canvas = &render_view->camera.canvas;
    int size = text_size(render_view);
    int width = text_width(size, text);
    int x = row.x + (row.width - width) / 2;
    canvas_fill(canvas, (Rect){x - size / 6, row.y, width + size / 3, size},
                colour_fade(COLOUR_BLACK, 0.8));
    text_draw(canvas, render_view->renderer->font, x, row.y, (TextStyle){size, colour, ALIGN_LEFT},
              text);
}

static void draw_range(const RenderView *render_view, Rect row, Colour colour, Vec3 position)
{
    draw_label_line(render_view, row, colour, format_range(vec_length(position)).text);
}

/* The rectangle for a name and a range. Its top is centred on `top`, unless that would cross a side
 * of the view. */
static Rect label_area(const RenderView *render_view, Point top, const char *name, int lines)
{
    int size = text_size(render_view);
    int width = max_int(text_width(size, name), text_width(size, "00.0 km")) + size;
    int x = clamp_int((int)top.x - width / 2, 0, render_view->camera.canvas.width - width);
    return (Rect){x, (int)top.y, width, lines * size};
}

static bool project_contact(const RenderView *render_view, const Contact *contact,
                            VisibleContact *visible)
{
    const Camera *camera = &render_view->camera;
    Vec3 at = frame_point_in(&render_view->eye, contact->pose.position);
    Point centre;
    if (object_is_body(contact->type) || !(vec_length(at) < SIGHT_RANGE) ||
        !camera_sees(camera, at, 0) || !camera_project(camera, at, &centre))
        return false;
    double hull = 0.85 * render_view->renderer->models[contact->type].radius / at.z;
    *visible = (VisibleContact){contact, centre,
                                fmin(hull, 0.3) * camera->focal + HULL_MARGIN * camera->canvas.pen,
                                hypot(at.x, at.y) / at.z};
    return true;
}

static void draw_lock(const RenderView *render_view, const VisibleContact *target)
{
    const Canvas *canvas = &render_view->camera.canvas;
    Colour colour = render_view_ink(render_view, INK_WARNING);
    double reach = target->radius + 2 * canvas->pen;
    for (int corner = 0; corner < 4; corner++) {
        Point out = {corner & 1 ? reach : -reach, corner & 2 ? reach : -reach};
        Point at = {target->centre.x + out.x, target->centre.y + out.y};
        canvas_stroke(canvas, at, (Point){at.x - 0.4 * out.x, at.y}, 1.4, colour);
        canvas_stroke(canvas, at, (Point){at.x, at.y - 0.4 * out.y}, 1.4, colour);
    }
}

/* A broken ring round the target, which loses its pieces as the ship loses energy. */
static void draw_hull_ring(const RenderView *render_view, const VisibleContact *target)
{
    const Canvas *canvas = &render_view->camera.canvas;
    double share = view_state_hull_share(render_view->view_state, target->contact);
    double radius = fmax(target->radius, 1.3 * SIGHTS_RADIANS * render_view->camera.focal);
    double step = 2 * PI / READING_STEPS;
    for (int i = 0; i < READING_STEPS; i++) {
        bool left = i < share * READING_STEPS;
        Colour colour = render_view_ink(render_view, left ? hull_ink(share) : INK_FAINT);
        overlay_draw_arc(canvas, target->centre, radius, (i + 0.5) * step - PI / 2, 0.34 * step,
                         left ? 1.6 : 1, colour_fade(colour, 0.8));
    }
}

static void draw_allegiance(const RenderView *render_view, const VisibleContact *visible)
{
    const Canvas *canvas = &render_view->camera.canvas;
    Blip blip = blip_for(visible->contact, false);
    if (blip != BLIP_HOSTILE && blip != BLIP_FRIEND && blip != BLIP_MISSILE)
        return;
    double size = MARK_SIZE * canvas->pen;
    Point above = {visible->centre.x, visible->centre.y - visible->radius - 2 * size};
    blip_draw(canvas, blip, above, size, render_view_ink(render_view, blip_ink(blip)));
}

/* The rectangle that covers a hull and the marker above it. */
static Rect contact_area(const RenderView *render_view, const VisibleContact *visible,
                         double radius_max)
{
    double radius = fmin(visible->radius, radius_max);
    double mark = 3 * MARK_SIZE * render_view->camera.canvas.pen;
    return (Rect){(int)(visible->centre.x - radius), (int)(visible->centre.y - radius - mark),
                  (int)(2 * radius), (int)(2 * radius + mark)};
}

static bool is_free(const RenderView *render_view, const Layout *layout, Rect area)
{
    return rect_contains(canvas_bounds(&render_view->camera.canvas), area) &&
           !occupancy_obstacle(layout->taken, area);
}

static bool covers_a_ship(const RenderView *render_view, const Layout *layout, Rect area)
{
    double radius_max = KEPT_CLEAR_MAX * render_view->camera.canvas.pen;
    for (int i = 0; i < layout->contact_count; i++)
        if (rects_meet(area, contact_area(render_view, &layout->contacts[i], radius_max)))
            return true;
    return false;
}

/* Puts a label below or above its ship, wherever it hides nothing. The ship being aimed at is
 * always labelled if possible, so its label may move below the sights and may cover other ships. */
static bool place_label(const RenderView *render_view, const Layout *layout,
                        const VisibleContact *visible, Rect *label)
{
    Rect ship = contact_area(render_view, visible, INFINITY);
    Rect sights = overlay_sights_area(&render_view->camera);
    *label = label_area(render_view, (Point){visible->centre.x, 0},
                        view_state_name_of(render_view->view_state, visible->contact), 2);
    const int tops[] = {ship.y + ship.height + 1, ship.y - label->height - 1};
    bool aimed_at = visible == layout->contacts && rects_meet(ship, sights);
    for (int i = 0; i < COUNT_OF(tops); i++) {
        label->y = aimed_at && i == 0 ? max_int(tops[i], sights.y + sights.height) : tops[i];
        if (is_free(render_view, layout, *label) &&
            (aimed_at || !covers_a_ship(render_view, layout, *label)))
            return true;
    }
    return false;
}

/* Labels as many contacts as there is room for, nearest to the centre first. */
static void draw_names(const RenderView *render_view, Layout *layout)
{
    int placed = 0, tried = 0;
    for (int i = 0; i < layout->contact_count && placed < LABELS_MAX && tried < CANDIDATES_MAX;
         i++) {
        const Contact *contact = layout->contacts[i].contact;
        Rect label;
        const char *name = view_state_name_of(render_view->view_state, contact);
        if (!name[0])
            continue;
        tried++;
        if (!place_label(render_view, layout, &layout->contacts[i], &label))
            continue;
        placed++;
        occupancy_reserve(layout->taken, label);
        Colour colour = render_view_ink(render_view, blip_ink(blip_for(contact, false)));
        draw_label_line(render_view, label,
                        colour_mix(colour, render_view_ink(render_view, INK_TEXT), 0.3), name);
        label.y += text_size(render_view);
        draw_range(render_view, label, render_view_ink(render_view, INK_DIM),
                   contact->pose.position);
    }
}

/* It is notched, so that its point cannot be mistaken. */
static void draw_arrowhead(const Canvas *canvas, Point centre, Point way, double size,
                           Colour colour)
{
    Point along = {size * way.x, size * way.y}, across = {-0.75 * along.y, 0.75 * along.x};
    Point outline[] = {{centre.x + 1.2 * along.x, centre.y + 1.2 * along.y},
                       {centre.x - along.x + across.x, centre.y - along.y + across.y},
                       {centre.x - 0.4 * along.x, centre.y - 0.4 * along.y},
                       {centre.x - along.x - across.x, centre.y - along.y - across.y}};
    for (int barb = 1; barb <= 3; barb += 2)
        canvas_fill_convex(canvas, (Point[]){outline[0], outline[barb], outline[2]}, 3,
                           colour_fade(colour, 0.6));
    canvas_polygon(canvas, outline, COUNT_OF(outline), colour);
}

/* On the first side of `head` that is free: below, above, right or left. */
static void draw_range_beside(const RenderView *render_view, Layout *layout, Rect head,
                              Colour colour, Vec3 position)
{
    Rect label = label_area(render_view, (Point){head.x + head.width / 2.0, 0}, "", 1);
    int level = head.y + (head.height - label.height) / 2;
    const int corners[][2] = {{label.x, head.y + head.height},
                              {label.x, head.y - label.height},
                              {head.x + head.width, level},
                              {head.x - label.width, level}};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        label = (Rect){corners[i][0], corners[i][1], label.width, label.height};
        if (is_free(render_view, layout, label)) {
            occupancy_reserve(layout->taken, label);
            draw_range(render_view, label, colour, position);
            return;
        }
    }
}

/* If `position` is out of view, draws an arrow to it and its range, as near to the edge as there is
 * room for. */
static void draw_arrow(const RenderView *render_view, Layout *layout, Vec3 position, double scale,
                       Colour colour)
{
    enum { STEPS = 24 };
    const Camera *camera = &render_view->camera;
    Vec3 at = frame_point_in(&render_view->eye, position);
    if (camera_sees(camera, at, 0))
        return;
    double bearing = atan2(-at.y, at.x), size = scale * text_size(render_view);
    Point way = {cos(bearing), sin(bearing)};
    for (int step = STEPS - 1; step > 0; step--) {
        Point centre = {camera->centre.x * (1 + way.x * step / STEPS),
                        camera->centre.y * (1 + way.y * step / STEPS)};
        Rect head = rect_around(centre, 1.2 * size);
        if (!is_free(render_view, layout, head))
            continue;
        occupancy_reserve(layout->taken, head);
        draw_arrowhead(&camera->canvas, centre, way, size, colour);
        draw_range_beside(render_view, layout, head, colour, position);
        return;
    }
}

/* A goal that is also the nearest threat gets only the goal's larger arrow. */
static void draw_arrows(const RenderView *render_view, Layout *layout, const Vec3 *goal)
{
    const double goal_scale = 1.1, threat_scale = 0.6, same_place = 200;
    const ViewState *view_state = render_view->view_state;
    const Contact *threat = view_state_nearest_ship(view_state, MARK_HOSTILE);
    double pulse = style_pulse(&render_view->renderer->style, view_state->time_s, 1);
    if (goal)
        draw_arrow(render_view, layout, *goal, goal_scale,
                   colour_fade(render_view_ink(render_view, INK_ACCENT), 0.7 + 0.3 * pulse));
    if (threat && !(goal && vec_within(*goal, threat->pose.position, same_place)))
        draw_arrow(render_view, layout, threat->pose.position, threat_scale,
                   colour_mix(render_view_ink(render_view, INK_HOSTILE),
                              render_view_ink(render_view, INK_TEXT), 0.3));
}

static int most_central_first(const void *a, const void *b)
{
    return compare_doubles(((const VisibleContact *)a)->off_centre,
                           ((const VisibleContact *)b)->off_centre);
}

void target_marks_draw(const RenderView *render_view, const Contact *target)
{
    const ViewState *view_state = render_view->view_state;
    bool locked = view_state->aboard && view_state->cockpit.missile_state == MISSILE_LOCKED;
    for (int i = 0; i < view_state->contact_count; i++) {
        VisibleContact visible;
        if (!project_contact(render_view, &view_state->contacts[i], &visible))
            continue;
        draw_allegiance(render_view, &visible);
        if (visible.contact == target &&
            sensors_find(&view_state->sensors, target->slot, target->type))
            draw_hull_ring(render_view, &visible);
        if (locked && visible.contact->slot == view_state->cockpit.lock)
            draw_lock(render_view, &visible);
    }
}

void target_labels_draw(const RenderView *render_view, const Vec3 *goal, Occupancy *taken)
{
    const ViewState *view_state = render_view->view_state;
    VisibleContact *contacts = allocate(view_state->contact_count + 1, sizeof *contacts);
    int count = 0;
    for (int i = 0; i < view_state->contact_count; i++)
        count += project_contact(render_view, &view_state->contacts[i], &contacts[count]);
    qsort(contacts, count, sizeof *contacts, most_central_first);

    Layout layout = {taken, contacts, count};
    if (view_state->aboard)
        draw_arrows(render_view, &layout, goal);
    draw_names(render_view, &layout);
    free(contacts);
}
