#include "client/render/scanner.h"

#include <stdlib.h>

#include "client/render/blip.h"
#include "common/base/util.h"

#define STICK_RADII 1.5     /* the height of a stick at full range, in the ellipse's short radius */
#define MAGNIFIED_FROM 0.04 /* share of the range within which the zoom is a constant 5 */
#define NEEDLE_REACH 0.78   /* of the compass's radius */

/* To keep a crowd readable, blips beyond the nearest few ships are smaller and darker. */
enum { BOLD_SHIPS = 10 };
#define FAINT_SIZE 0.6
#define FAINT_BRIGHTNESS 0.45

Scanner scanner_on(const Canvas *canvas, double range)
{
    double radius_x = 0.43 * canvas->width;
    return (Scanner){.centre = {canvas->width / 2.0, 0.55 * canvas->height},
                     .radius_x = radius_x,
                     .radius_y = fmin(0.34 * canvas->height, 0.36 * radius_x),
                     .range = range};
}

/* `x` and `z` run from -1 to 1. */
static Point on_plane(const Scanner *scanner, double x, double z)
{
    return (Point){scanner->centre.x + x * scanner->radius_x,
                   scanner->centre.y - z * scanner->radius_y};
}

void scanner_draw_grid(const Canvas *canvas, const Renderer *renderer, const Scanner *scanner)
{
    const double view_edge = 0.6; /* radians: about what the front window shows */
    Colour ink = renderer_ink(renderer, INK_SCANNER);
    Colour faint = colour_fade(ink, 0.45);
    for (int y = 0; y < canvas->height; y++) {
        double z = (scanner->centre.y - y - 0.5) / scanner->radius_y;
        double x = sqrt(fmax(1 - z * z, 0));
        canvas_span(canvas, y, on_plane(scanner, -x, z).x, on_plane(scanner, x, z).x,
                    colour_mix(COLOUR_BLACK, ink, 0.08));
    }
    for (int line = -1; line <= 1; line++) {
        double z = line / 2.0;
        double x = sqrt(1 - z * z);
        canvas_line(canvas, on_plane(scanner, -x, z), on_plane(scanner, x, z), faint);
        canvas_line(canvas, line ? scanner->centre : on_plane(scanner, 0, -1),
                    on_plane(scanner, sin(line * view_edge), cos(line * view_edge)), faint);
    }
    canvas_ellipse(canvas, scanner->centre, scanner->radius_x, scanner->radius_y, ink);
    canvas_dot(canvas, scanner->centre, 3, renderer_ink(renderer, INK_TEXT));
}

/* A contact, and where it is in units of the scanner's range. */
typedef struct {
    const Contact *contact;
    Vec3 at;
    double distance;
} ScannedContact;

static int farthest_first(const void *a, const void *b)
{
    return compare_doubles(((const ScannedContact *)b)->distance,
                           ((const ScannedContact *)a)->distance);
}

static void draw_contact(const Canvas *canvas, const Scanner *scanner,
                         const ScannedContact *scanned, Blip blip, double size, Colour colour)
{
    /* A dogfight takes up a small part of the scanner's range, so the middle is magnified. */
    double zoom = scanner->linear ? 1 : 1 / sqrt(clamp(scanned->distance, MAGNIFIED_FROM, 1));
    Vec3 at = vec_scale(scanned->at, zoom);
    /* The scanner reads a cube, whose corners are brought in to the rim. */
    double beyond_rim = fmax(hypot(at.x, at.z), 1);
    Point foot = on_plane(scanner, at.x / beyond_rim, at.z / beyond_rim);
    Point head = {foot.x, clamp(foot.y - at.y * STICK_RADII * scanner->radius_y, 2 * size,
                                canvas->height - 2 * size)};
    const Rect *corner;
    while ((corner = occupancy_obstacle(&scanner->corners, rect_around(head, 2 * size))))
        head.y = corner->y + corner->height + 2 * size + 1;
    canvas_stroke(canvas, foot, head, 1.2, colour_fade(colour, 0.8));
    blip_draw(canvas, scanner->linear && blip != BLIP_IDENTIFIED ? BLIP_TRAFFIC : blip, head, size,
              colour);
}

void scanner_draw_contacts(const Canvas *canvas, const Renderer *renderer, const Scanner *scanner,
                           const ViewState *view_state, Colour colour)
{
    ScannedContact *scanned = allocate(view_state->contact_count + 1, sizeof *scanned);
    int count = 0;
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        Vec3 at = vec_scale(contact->pose.position, 1 / scanner->range);
        if (contact_scans(contact) && vec_in_box(at, 1))
            scanned[count++] = (ScannedContact){contact, at, vec_length(at)};
    }
    qsort(scanned, count, sizeof *scanned, farthest_first);
    int first_bold = count;
    for (int ships = 0; first_bold > 0 && ships < BOLD_SHIPS;)
        ships += object_kind(scanned[--first_bold].contact->type) == KIND_SHIP;

    bool with_iff = view_state->aboard && view_state->cockpit.lamps & LAMP_IFF;
    double size = fmax(0.075 * scanner->radius_y, 3);
    for (int i = 0; i < count; i++) {
        Blip blip = blip_for(scanned[i].contact, with_iff);
        Colour ink = colour ? colour : renderer_ink(renderer, blip_ink(blip));
        bool bold = i >= first_bold || blip == BLIP_STATION || blip == BLIP_FRIEND;
        draw_contact(canvas, scanner, &scanned[i], blip, bold ? size : FAINT_SIZE * size,
                     bold ? ink : colour_mix(COLOUR_BLACK, ink, FAINT_BRIGHTNESS));
    }
    free(scanned);
}

static void draw_needle(const Canvas *canvas, Point centre, double radius, Vec3 target, double size,
                        Colour colour)
{
    Vec3 way = vec_normalize(target);
    Point at = {centre.x + NEEDLE_REACH * radius * way.x, centre.y - NEEDLE_REACH * radius * way.y};
    if (way.z >= 0)
        canvas_disc(canvas, at, size, colour);
    else
        canvas_circle(canvas, at, size, colour);
}

void compass_draw(const Canvas *canvas, const Renderer *renderer, Point centre, double radius,
                  const ViewState *view_state, Colour colour)
{
    Colour faint = renderer_ink(renderer, INK_FAINT);
    canvas_disc(canvas, centre, radius, renderer_ink(renderer, INK_PANEL));
    canvas_line(canvas, (Point){centre.x - radius, centre.y}, (Point){centre.x + radius, centre.y},
                faint);
    canvas_line(canvas, (Point){centre.x, centre.y - radius}, (Point){centre.x, centre.y + radius},
                faint);
    canvas_circle(canvas, centre, radius,
                  colour ? colour_fade(colour, 0.6) : renderer_ink(renderer, INK_SCANNER));
    for (int i = 0; i < view_state->contact_count; i++)
        if (view_state->contacts[i].marks & MARK_FRIEND)
            draw_needle(canvas, centre, radius, view_state->contacts[i].pose.position,
                        0.09 * radius, renderer_ink(renderer, INK_INFO));

    Vec3 target;
    if (!view_state_compass_target(view_state, &target))
        return;
    if (!colour)
        colour = renderer_ink(renderer, target.z >= 0 ? INK_ACCENT : INK_GOOD);
    draw_needle(canvas, centre, radius, target, 0.19 * radius, colour);
}
