/* What the ship's computer writes over the things outside. */
#include <stdio.h>
#include <stdlib.h>

#include "client/render/blip.h"
#include "client/render/outlook.h"
#include "common/util.h"

enum {
    LABELS_MAX = 8, /* more would hide the fight */
    TEXT_SIZE_MIN = 13,
    TEXT_PENS = 14,
};

/* A contact that is in view. */
typedef struct {
    const Contact *contact;
    Point centre;
    double radius; /* in pixels, with a margin */
    double off_centre;
} Sighting;

static int text_size(const Outlook *outlook)
{
    return max_int(TEXT_SIZE_MIN, (int)(TEXT_PENS * outlook->camera.canvas.pen));
}

/* The shadow keeps it legible against the sun. */
static void draw_label(const Outlook *outlook, Point top, Colour colour, const char *text)
{
    const Canvas *canvas = &outlook->camera.canvas;
    int size = text_size(outlook);
    int width = text_width(size, text);
    int x = (int)clamp(top.x - width / 2.0, size / 2.0, canvas->width - width - size / 2.0);
    int y = (int)clamp(top.y, -size, canvas->height);
    canvas_fill(canvas, (Rect){x - size / 6, y, width + size / 3, size},
                colour_fade(COLOUR_BLACK, 0.8));
    text_draw(canvas, outlook->renderer->font, x, y, (TextStyle){size, colour, ALIGN_LEFT}, text);
}

static void draw_range(const Outlook *outlook, Point top, Colour colour, const Contact *contact)
{
    char text[32];
    snprintf(text, sizeof text, "%.1f km", vec_length(contact->pose.position) / UNITS_PER_KM);
    draw_label(outlook, top, colour, text);
}

static bool sight(const Outlook *outlook, const Contact *contact, Sighting *sighting)
{
    const Camera *camera = &outlook->camera;
    Vec3 at = frame_point_in(&outlook->eye, contact->pose.position);
    Point centre;
    if (object_is_body(contact->type) || !(vec_length(at) < SIGHT_RANGE) ||
        !camera_sees(camera, at, 0) || !camera_project(camera, at, &centre))
        return false;
    double hull = 0.85 * outlook->renderer->models[contact->type].radius / at.z;
    *sighting =
        (Sighting){contact, centre, fmin(hull, 0.3) * camera->focal + 6 * camera->canvas.pen,
                   hypot(at.x, at.y) / at.z};
    return true;
}

static void draw_lock(const Outlook *outlook, const Sighting *target)
{
    const Canvas *canvas = &outlook->camera.canvas;
    Colour colour = outlook_ink(outlook, INK_WARNING);
    double reach = target->radius + 2 * canvas->pen;
    for (int corner = 0; corner < 4; corner++) {
        Point out = {corner & 1 ? reach : -reach, corner & 2 ? reach : -reach};
        Point at = {target->centre.x + out.x, target->centre.y + out.y};
        canvas_stroke(canvas, at, (Point){at.x - 0.4 * out.x, at.y}, 1.4, colour);
        canvas_stroke(canvas, at, (Point){at.x, at.y - 0.4 * out.y}, 1.4, colour);
    }
}

static void draw_allegiance(const Outlook *outlook, const Sighting *sighting)
{
    const Canvas *canvas = &outlook->camera.canvas;
    Blip blip = blip_for(sighting->contact, false);
    if (blip != BLIP_HOSTILE && blip != BLIP_FRIEND && blip != BLIP_MISSILE)
        return;
    double size = 3.5 * canvas->pen;
    Point above = {sighting->centre.x, sighting->centre.y - sighting->radius - 2 * size};
    blip_draw(canvas, blip, above, size, outlook_ink(outlook, blip_ink(blip)));
}

static bool rects_meet(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* Labels the first few named contacts, leaving out any label that would cover an earlier one. */
static void draw_names(const Outlook *outlook, const Sighting *sightings, int count)
{
    int size = text_size(outlook);
    const Camera *camera = &outlook->camera;
    int reach = (int)(1.15 * SIGHTS_RADIANS * camera->focal);
    Rect sights = {(int)camera->centre.x - reach, (int)camera->centre.y - reach, 2 * reach,
                   2 * reach};
    Rect taken[LABELS_MAX];
    int placed = 0;
    for (int i = 0; i < count && placed < LABELS_MAX; i++) {
        const Contact *contact = sightings[i].contact;
        if (!contact->name || !contact->name[0])
            continue;
        Point top = {sightings[i].centre.x,
                     sightings[i].centre.y + sightings[i].radius + size / 3.0};
        int width = max_int(text_width(size, contact->name), text_width(size, "00.0 km"));
        Rect area = {(int)top.x - width / 2, (int)top.y, width, 2 * size};
        if (rects_meet(area, sights))
            top.y = area.y = sights.y + sights.height;
        bool clear = true;
        for (int other = 0; other < placed; other++)
            clear = clear && !rects_meet(area, taken[other]);
        if (!clear)
            continue;
        taken[placed++] = area;
        Colour colour = outlook_ink(outlook, blip_ink(blip_for(contact, false)));
        draw_label(outlook, top, colour_mix(colour, outlook_ink(outlook, INK_TEXT), 0.3),
                   contact->name);
        draw_range(outlook, (Point){top.x, top.y + size}, outlook_ink(outlook, INK_DIM), contact);
    }
}

/* At the edge of the view, pointing the way to turn. */
static void draw_threat_arrow(const Outlook *outlook, int covered_top)
{
    const Camera *camera = &outlook->camera;
    const Contact *threat = blip_nearest_ship(outlook->sky, MARK_HOSTILE);
    if (!threat || threat->type == TYPE_COUGAR)
        return;
    Vec3 at = frame_point_in(&outlook->eye, threat->pose.position);
    if (camera_sees(camera, at, 0))
        return;
    double bearing = atan2(-at.y, at.x);
    Point way = {cos(bearing), sin(bearing)};
    double size = 0.6 * text_size(outlook);
    Point tip = {camera->centre.x + way.x * (camera->centre.x - 4 * size),
                 camera->centre.y + way.y * (camera->centre.y - 4 * size)};
    tip.y = fmax(tip.y, covered_top + size);
    Point base = {tip.x - 2 * size * way.x, tip.y - 2 * size * way.y};
    Point arrow[] = {tip,
                     {base.x - 0.8 * size * way.y, base.y + 0.8 * size * way.x},
                     {base.x + 0.8 * size * way.y, base.y - 0.8 * size * way.x}};
    Colour colour = outlook_ink(outlook, INK_HOSTILE);
    canvas_fill_convex(&camera->canvas, arrow, COUNT_OF(arrow), colour_fade(colour, 0.45));
    canvas_polygon(&camera->canvas, arrow, COUNT_OF(arrow), colour);
    draw_range(outlook, (Point){base.x - 4 * size * way.x, base.y - size * (2 * way.y + 0.8)},
               colour, threat);
}

static int most_central_first(const void *a, const void *b)
{
    double first = ((const Sighting *)a)->off_centre;
    double second = ((const Sighting *)b)->off_centre;
    return (first > second) - (first < second);
}

void tags_draw(const Outlook *outlook, int covered_top)
{
    const Sky *sky = outlook->sky;
    Sighting *sightings = allocate(sky->contact_count + 1, sizeof *sightings);
    int count = 0;
    for (int i = 0; i < sky->contact_count; i++)
        count += sight(outlook, &sky->contacts[i], &sightings[count]);
    qsort(sightings, count, sizeof *sightings, most_central_first);

    draw_names(outlook, sightings, count);
    bool locked = sky->aboard && sky->cockpit.missile_state == MISSILE_LOCKED;
    for (int i = 0; i < count; i++) {
        draw_allegiance(outlook, &sightings[i]);
        if (locked && sightings[i].contact->slot == sky->cockpit.lock)
            draw_lock(outlook, &sightings[i]);
    }
    free(sightings);
    if (sky->aboard)
        draw_threat_arrow(outlook, covered_top);
}
