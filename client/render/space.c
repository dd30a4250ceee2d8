#include "client/render/space.h"

#include <stdlib.h>

#include "client/render/docking_aid.h"
#include "client/render/outlook.h"
#include "common/util.h"

/* One item for the painter's algorithm: far items are drawn first, and near ones cover them. */
typedef struct {
    double depth;
    const Contact *contact;
    const Blast *blast; /* with neither, the layer is the stardust */
} Layer;

static int farthest_first(const void *a, const void *b)
{
    return compare_doubles(((const Layer *)b)->depth, ((const Layer *)a)->depth);
}

/* A planet or sun hides only what is beyond its horizon, so its depth is the horizon's distance. */
static double contact_depth(const Outlook *outlook, const Contact *contact)
{
    double distance = vec_distance(contact->pose.position, outlook->eye.position);
    if (!object_is_body(contact->type))
        return distance;
    return sqrt(fmax(distance * distance - (double)BODY_RADIUS * BODY_RADIUS, 0));
}

static Ink beam_ink(const Outlook *outlook, const Contact *contact)
{
    const Sky *sky = outlook->sky;
    if (sky->aboard && contact->slot == sky->slot)
        return laser_ink(sky->cockpit.lasers[sky->view]);
    if (contact->marks & MARK_FRIEND)
        return INK_FRIEND;
    return contact->marks & MARK_HOSTILE ? INK_HOSTILE : INK_CAUTION;
}

static void draw_firing_ship(const Outlook *outlook, const Contact *contact, const Pose *pose)
{
    const Model *model = &outlook->renderer->models[contact->type];
    Vec3 aim = frame_of_view(contact->view).nose;
    Vec3 mount = contact->view == VIEW_FRONT ? model->muzzle : vec_scale(aim, model->radius / 2);
    Vec3 muzzle = frame_point_out(pose, mount);
    Vec3 direction = frame_direction_out(pose, aim);
    bool approaching = vec_dot(direction, muzzle) < 0;
    if (approaching)
        wireframe_draw(outlook, contact, pose);
    beam_draw(outlook, muzzle, direction, beam_ink(outlook, contact));
    if (!approaching)
        wireframe_draw(outlook, contact, pose);
}

static void draw_contact(const Outlook *outlook, const Contact *contact)
{
    Pose pose = frame_pose_in(&outlook->eye, &contact->pose);
    if (object_is_body(contact->type))
        globe_draw(outlook, contact->type, &pose);
    else if (contact->marks & MARK_FIRING)
        draw_firing_ship(outlook, contact, &pose);
    else
        wireframe_draw(outlook, contact, &pose);
}

static void draw_layer(const Outlook *outlook, const Layer *layer)
{
    if (layer->contact) {
        draw_contact(outlook, layer->contact);
    } else if (layer->blast) {
        Pose pose = frame_pose_in(&outlook->eye, &layer->blast->pose);
        blast_draw(outlook, layer->blast, &pose);
    } else {
        stars_draw_dust(outlook);
    }
}

Contact space_own_ship(const Sky *sky)
{
    return (Contact){
        .slot = sky->slot,
        .type = sky->type,
        .pose = POSE_ORIGIN,
        .speed = sky_speed(sky),
        .marks = (sky->firing ? MARK_FIRING : 0) |
                 (sky->cockpit.lamps & LAMP_PROTECTED ? MARK_PROTECTED : 0),
        .view = sky->view,
        .name = "",
    };
}

/* Just after a launch, a chase camera is inside the station or behind it. */
static bool hides_own_ship(const Outlook *outlook, const Contact *contact)
{
    Vec3 centre = contact->pose.position, eye = outlook->eye.position;
    double along = vec_dot(centre, vec_unit(eye));
    if (object_kind(contact->type) != KIND_STATION || along <= 0)
        return false;
    Vec3 nearest = vec_scale(vec_unit(eye), fmin(along, vec_length(eye)));
    return vec_within(centre, nearest, outlook->renderer->models[contact->type].radius);
}

static void draw_layers(const Outlook *outlook, bool with_own_ship)
{
    const Sky *sky = outlook->sky;
    Layer *layers = allocate(sky->contact_count + sky->blast_count + 2, sizeof *layers);
    int count = 0;
    layers[count++] = (Layer){.depth = DUST_RANGE};
    Contact own = space_own_ship(sky);
    if (with_own_ship)
        layers[count++] = (Layer){contact_depth(outlook, &own), &own, NULL};
    for (int i = 0; i < sky->contact_count; i++) {
        const Contact *contact = &sky->contacts[i];
        if (with_own_ship && hides_own_ship(outlook, contact))
            continue;
        double depth = contact_depth(outlook, contact);
        if (object_is_body(contact->type) ? isfinite(depth) : depth < SIGHT_RANGE)
            layers[count++] = (Layer){depth, contact, NULL};
    }
    for (int i = 0; i < sky->blast_count; i++) {
        double depth = vec_distance(sky->blasts[i].pose.position, outlook->eye.position);
        if (depth < SIGHT_RANGE)
            layers[count++] = (Layer){depth, NULL, &sky->blasts[i]};
    }
    qsort(layers, count, sizeof *layers, farthest_first);
    for (int i = 0; i < count; i++)
        draw_layer(outlook, &layers[i]);
    free(layers);
}

static Outlook outlook_on(const Canvas *canvas, const Renderer *renderer, const Sky *sky)
{
    Canvas styled = renderer_canvas(renderer, canvas);
    return (Outlook){camera_on(&styled), renderer, sky, POSE_ORIGIN};
}

void space_draw(const Canvas *canvas, const Renderer *renderer, const Sky *sky,
                const SpaceView *view)
{
    Outlook outlook = outlook_on(canvas, renderer, sky);
    if (view->zoom > 0)
        outlook.camera.focal *= view->zoom;
    if (view->outside)
        outlook.eye = view->eye;
    else if (sky->aboard)
        outlook.eye = frame_of_view(sky->view);
    bool flying = sky_flying(sky);
    bool at_window = flying && !view->outside;

    canvas_clear(canvas);
    stars_draw(&outlook);
    draw_layers(&outlook, flying && view->outside);
    if (at_window && sky->firing)
        beam_draw_own(&outlook);
    if (view->bare)
        return;

    if (flying && sky->cockpit.lamps & LAMP_ECM)
        visor_draw_ecm(&outlook);
    if (view->damage)
        visor_draw_damage(&outlook, view->damage);
    tags_draw(&outlook, view->covered_top);
    if (at_window) {
        docking_aid_draw(&outlook);
        visor_draw_sights(&outlook);
    }
    canvas_box(canvas, canvas_bounds(canvas), look_border(&renderer->look));
}

Pose space_chase_eye(const Renderer *renderer, ObjectType type)
{
    double radius = renderer->models[type].radius;
    Pose eye = POSE_ORIGIN;
    eye.position = (Vec3){0, 1.45 * radius, -5.5 * radius};
    return eye;
}

void space_draw_model(const Canvas *canvas, const Renderer *renderer, ObjectType type,
                      const Pose *pose)
{
    const double cruising_speed = 300;
    Sky still = {0};
    Outlook outlook = outlook_on(canvas, renderer, &still);
    wireframe_draw(&outlook, &(Contact){.type = type, .speed = cruising_speed}, pose);
}

Pose space_showroom_pose(const Renderer *renderer, ObjectType type, double time_s)
{
    const double radii_away = 2.9;
    /* A turntable that rocks, but always leans far enough to show the roof. */
    double lean = 0.6 + 0.25 * sin(0.37 * time_s);
    double turned = 2.5 + 0.7 * time_s;
    Pose table =
        pose_facing((Vec3){0, 0, radii_away * renderer->models[type].radius},
                    (Vec3){0, sin(lean), cos(lean)}, (Vec3){0.3 * sin(0.23 * time_s), 1, 0});
    Pose model = pose_facing((Vec3){0, 0, 0}, (Vec3){sin(turned), 0, cos(turned)}, (Vec3){0, 1, 0});
    return frame_pose_out(&table, &model);
}

void space_draw_backdrop(const Canvas *canvas, const Renderer *renderer, double time_s)
{
    const double drift_speed = 60;
    double rolled = 0.01 * time_s;
    Sky sky = {.time_s = time_s};
    sky.viewer = pose_facing((Vec3){0, 0, drift_speed * time_s}, (Vec3){0, 0, 1},
                             (Vec3){sin(rolled), cos(rolled), 0});
    space_draw(canvas, renderer, &sky, &(SpaceView){.bare = true});
}
