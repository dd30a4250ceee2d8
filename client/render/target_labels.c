/* The labels and markers that are drawn over objects in the 3D view. */
#include <stdio.h>
#include <stdlib.h>

#include "client/render/blip.h"
#include "client/render/render_view.h"
#include "common/base/util.h"

enum {
    LABELS_MAX = 6,      /* more would hide the fight */
    CANDIDATES_MAX = 24, /* only so many ships, nearest to the sights first, are tried */
    TEXT_SIZE_MIN = 13,
    TEXT_PENS = 14,
    RANGE_TEXT_SIZE = 32,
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

/* The area where labels may go, and the rectangles that they must avoid. */
typedef struct {
    Rect room;
    Rect taken[LABELS_MAX + 2]; /* the sights, the threat arrow's range, and each label */
    int taken_count;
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

static void draw_range(const RenderView *render_view, Rect row, Colour colour,
                       const Contact *contact)
{
    char text[RANGE_TEXT_SIZE];
    snprintf(text, sizeof text, "%.1f km", vec_length(contact->pose.position) / UNITS_PER_KM);
    draw_label_line(render_view, row, colour, text);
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

static bool rects_meet(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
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

static Rect sights_area(const Camera *camera)
{
    int reach = (int)(1.15 * SIGHTS_RADIANS * camera->focal);
    return (Rect){(int)camera->centre.x - reach, (int)camera->centre.y - reach, 2 * reach,
                  2 * reach};
}

static bool is_free(const Layout *layout, Rect area)
{
    for (int i = 0; i < layout->taken_count; i++)
        if (rects_meet(area, layout->taken[i]))
            return false;
    return area.y >= layout->room.y && area.y + area.height <= layout->room.y + layout->room.height;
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
    Rect sights = sights_area(&render_view->camera);
    *label = label_area(render_view, (Point){visible->centre.x, 0}, visible->contact->name, 2);
    const int tops[] = {ship.y + ship.height + 1, ship.y - label->height - 1};
    bool aimed_at = visible == layout->contacts && rects_meet(ship, sights);
    for (int i = 0; i < COUNT_OF(tops); i++) {
        label->y = aimed_at && i == 0 ? max_int(tops[i], sights.y + sights.height) : tops[i];
        if (is_free(layout, *label) && (aimed_at || !covers_a_ship(render_view, layout, *label)))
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
        if (!contact->name || !contact->name[0])
            continue;
        tried++;
        if (!place_label(render_view, layout, &layout->contacts[i], &label))
            continue;
        placed++;
        layout->taken[layout->taken_count++] = label;
        Colour colour = render_view_ink(render_view, blip_ink(blip_for(contact, false)));
        draw_label_line(render_view, label,
                        colour_mix(colour, render_view_ink(render_view, INK_TEXT), 0.3),
                        contact->name);
        label.y += text_size(render_view);
        draw_range(render_view, label, render_view_ink(render_view, INK_DIM), contact);
    }
}

/* Draws an arrow at the edge of the view that points to the nearest enemy, if that is out of
 * view. */
static void draw_threat_arrow(const RenderView *render_view, Layout *layout)
{
    const Camera *camera = &render_view->camera;
    const Contact *threat = view_state_nearest_ship(render_view->view_state, MARK_HOSTILE);
    if (!threat)
        return;
    Vec3 at = frame_point_in(&render_view->eye, threat->pose.position);
    if (camera_sees(camera, at, 0))
        return;
    double bearing = atan2(-at.y, at.x);
    Point way = {cos(bearing), sin(bearing)};
    double size = 0.6 * text_size(render_view);
    Point tip = {camera->centre.x + way.x * (camera->centre.x - 4 * size),
                 camera->centre.y + way.y * (camera->centre.y - 4 * size)};
    tip.y = fmax(tip.y, layout->room.y + size);
    Point base = {tip.x - 2 * size * way.x, tip.y - 2 * size * way.y};
    Point arrow[] = {tip,
                     {base.x - 0.8 * size * way.y, base.y + 0.8 * size * way.x},
                     {base.x + 0.8 * size * way.y, base.y - 0.8 * size * way.x}};
    Colour colour = render_view_ink(render_view, INK_HOSTILE);
    canvas_fill_convex(&camera->canvas, arrow, COUNT_OF(arrow), colour_fade(colour, 0.45));
    canvas_polygon(&camera->canvas, arrow, COUNT_OF(arrow), colour);
    Point top = {base.x - 4 * size * way.x, base.y - size * (2 * way.y + 0.8)};
    Rect label = label_area(render_view, top, "", 1);
    layout->taken[layout->taken_count++] = label;
    draw_range(render_view, label, colour, threat);
}

static int most_central_first(const void *a, const void *b)
{
    return compare_doubles(((const VisibleContact *)a)->off_centre,
                           ((const VisibleContact *)b)->off_centre);
}

void target_labels_draw(const RenderView *render_view, int covered_top)
{
    const ViewState *view_state = render_view->view_state;
    VisibleContact *contacts = allocate(view_state->contact_count + 1, sizeof *contacts);
    int count = 0;
    for (int i = 0; i < view_state->contact_count; i++)
        count += project_contact(render_view, &view_state->contacts[i], &contacts[count]);
    qsort(contacts, count, sizeof *contacts, most_central_first);

    const Canvas *canvas = &render_view->camera.canvas;
    Layout layout = {.room = {0, covered_top, canvas->width, canvas->height - covered_top},
                     .taken = {sights_area(&render_view->camera)},
                     .taken_count = 1,
                     .contacts = contacts,
                     .contact_count = count};
    bool locked = view_state->aboard && view_state->cockpit.missile_state == MISSILE_LOCKED;
    for (int i = 0; i < count; i++) {
        draw_allegiance(render_view, &contacts[i]);
        if (locked && contacts[i].contact->slot == view_state->cockpit.lock)
            draw_lock(render_view, &contacts[i]);
    }
    if (view_state->aboard)
        draw_threat_arrow(render_view, &layout);
    draw_names(render_view, &layout);
    free(contacts);
}
