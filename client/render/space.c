#include "client/render/space.h"

#include <stdlib.h>

#include "client/render/docking_aid.h"
#include "client/render/render_view.h"
#include "client/render/scenery.h"
#include "common/base/util.h"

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
static double contact_depth(const RenderView *render_view, const Contact *contact)
{
    double distance = vec_distance(contact->pose.position, render_view->eye.position);
    if (!object_is_body(contact->type))
        return distance;
    return sqrt(fmax(distance * distance - (double)BODY_RADIUS * BODY_RADIUS, 0));
}

static Ink beam_ink(const RenderView *render_view, const Contact *contact)
{
    const ViewState *view_state = render_view->view_state;
    if (view_state->aboard && contact->slot == view_state->slot)
        return laser_ink(view_state->cockpit.lasers[view_state->view]);
    if (contact->marks & MARK_FRIEND)
        return INK_FRIEND;
    return contact->marks & MARK_HOSTILE ? INK_HOSTILE : INK_CAUTION;
}

static void draw_firing_ship(const RenderView *render_view, const Contact *contact,
                             const Pose *pose)
{
    const Model *model = &render_view->renderer->models[contact->type];
    Vec3 aim = frame_of_view(contact->view).nose;
    Vec3 mount = contact->view == VIEW_FRONT ? model->muzzle : vec_scale(aim, model->radius / 2);
    Vec3 muzzle = frame_point_out(pose, mount);
    Vec3 direction = frame_direction_out(pose, aim);
    bool approaching = vec_dot(direction, muzzle) < 0;
    if (approaching)
        wireframe_draw(render_view, contact, pose);
    beam_draw(render_view, muzzle, direction, beam_ink(render_view, contact));
    if (!approaching)
        wireframe_draw(render_view, contact, pose);
}

/* The direction of the sun from a planet, in the eye's frame. */
static Vec3 sunlight_at(const RenderView *render_view, const Contact *planet)
{
    const Vec3 without_sun = {0.2, 0.84, -0.5}; /* in the planet's frame */
    const Contact *sun = view_state_first_of_kind(render_view->view_state, KIND_SUN);
    Vec3 light = sun ? vec_normalize(vec_sub(sun->pose.position, planet->pose.position))
                     : frame_direction_out(&planet->pose, without_sun);
    return frame_direction_in(&render_view->eye, light);
}

static void draw_contact(const RenderView *render_view, const Contact *contact)
{
    Pose pose = frame_pose_in(&render_view->eye, &contact->pose);
    if (contact->type == TYPE_SUN)
        sun_draw(render_view, &pose);
    else if (object_is_body(contact->type))
        planet_draw(render_view, &pose, sunlight_at(render_view, contact));
    else if (contact->marks & MARK_FIRING)
        draw_firing_ship(render_view, contact, &pose);
    else
        wireframe_draw(render_view, contact, &pose);
    if (object_kind(contact->type) == KIND_SHIP)
        damage_trail_draw(render_view, contact, &pose);
}

static void draw_layer(const RenderView *render_view, const Layer *layer)
{
    if (layer->contact) {
        draw_contact(render_view, layer->contact);
    } else if (layer->blast) {
        Pose pose = frame_pose_in(&render_view->eye, &layer->blast->pose);
        blast_draw(render_view, layer->blast, &pose);
    } else {
        stars_draw_dust(render_view);
    }
}

Contact space_own_ship(const ViewState *view_state)
{
    return (Contact){
        .slot = view_state->slot,
        .type = view_state->type,
        .pose = POSE_ORIGIN,
        .speed = view_state_speed(view_state),
        .marks = (view_state->firing ? MARK_FIRING : 0) |
                 (view_state->cockpit.lamps & LAMP_PROTECTED ? MARK_PROTECTED : 0),
        .view = view_state->view,
        .name = "",
    };
}

/* Just after a launch, a chase camera is inside the station or behind it. */
static bool hides_own_ship(const RenderView *render_view, const Contact *contact)
{
    Vec3 centre = contact->pose.position, eye = render_view->eye.position;
    double along = vec_dot(centre, vec_normalize(eye));
    if (object_kind(contact->type) != KIND_STATION || along <= 0)
        return false;
    Vec3 nearest = vec_scale(vec_normalize(eye), fmin(along, vec_length(eye)));
    return vec_within(centre, nearest, render_view->renderer->models[contact->type].radius);
}

static void draw_layers(const RenderView *render_view, bool with_own_ship)
{
    const ViewState *view_state = render_view->view_state;
    Layer *layers =
        allocate(view_state->contact_count + view_state->blast_count + 2, sizeof *layers);
    int count = 0;
    layers[count++] = (Layer){.depth = DUST_RANGE};
    Contact own = space_own_ship(view_state);
    if (with_own_ship)
        layers[count++] = (Layer){contact_depth(render_view, &own), &own, NULL};
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        if (with_own_ship && hides_own_ship(render_view, contact))
            continue;
        double depth = contact_depth(render_view, contact);
        if (object_is_body(contact->type) ? isfinite(depth) : depth < SIGHT_RANGE)
            layers[count++] = (Layer){depth, contact, NULL};
    }
    for (int i = 0; i < view_state->blast_count; i++) {
        double depth = vec_distance(view_state->blasts[i].pose.position, render_view->eye.position);
        if (depth < SIGHT_RANGE)
            layers[count++] = (Layer){depth, NULL, &view_state->blasts[i]};
    }
    qsort(layers, count, sizeof *layers, farthest_first);
    for (int i = 0; i < count; i++)
        draw_layer(render_view, &layers[i]);
    free(layers);
}

static RenderView render_view_on(const Canvas *canvas, const Renderer *renderer,
                                 const ViewState *view_state)
{
    Canvas styled = renderer_canvas(renderer, canvas);
    return (RenderView){camera_on(&styled), renderer, view_state, POSE_ORIGIN};
}

static RenderView render_view_for(const Canvas *canvas, const Renderer *renderer,
                                  const ViewState *view_state, const SpaceView *view)
{
    RenderView render_view = render_view_on(canvas, renderer, view_state);
    if (view->zoom > 0)
        render_view.camera.focal *= view->zoom;
    if (view->outside)
        render_view.eye = view->eye;
    else if (view_state->aboard)
        render_view.eye = frame_of_view(view_state->view);
    return render_view;
}

void space_draw(const Canvas *canvas, const Renderer *renderer, const ViewState *view_state,
                const SpaceView *view)
{
    RenderView render_view = render_view_for(canvas, renderer, view_state, view);
    bool flying = view_state_flying(view_state);
    bool at_window = flying && !view->outside;

    canvas_clear(canvas);
    stars_draw(&render_view);
    draw_layers(&render_view, flying && view->outside);
    if (at_window && view_state->firing)
        beam_draw_own(&render_view);
    if (view->bare)
        return;

    if (flying && view_state->cockpit.lamps & LAMP_ECM)
        overlay_draw_ecm(&render_view);
    if (view->damage)
        overlay_draw_damage(&render_view, view->damage);
    target_marks_draw(&render_view, view->target);
    if (at_window) {
        docking_aid_draw(&render_view);
        overlay_draw_sights(&render_view);
    }
    canvas_box(canvas, canvas_bounds(canvas), style_border(&renderer->style));
    if (!view->labels_later) {
        Occupancy taken = space_occupancy(canvas, renderer, view_state, view);
        space_draw_labels(canvas, renderer, view_state, view, &taken);
    }
}

/* Seen from behind, a hull is about twice as wide as it is tall. */
static void reserve_own_ship(const RenderView *render_view, Occupancy *taken)
{
    Vec3 at = frame_point_in(&render_view->eye, (Vec3){0, 0, 0});
    Point centre;
    if (!camera_project(&render_view->camera, at, &centre))
        return;
    double radius = render_view->renderer->models[render_view->view_state->type].radius;
    Rect area = rect_around(centre, radius / at.z * render_view->camera.focal);
    occupancy_reserve(taken, (Rect){area.x, area.y + area.height / 4, area.width, area.height / 2});
}

Occupancy space_occupancy(const Canvas *canvas, const Renderer *renderer,
                          const ViewState *view_state, const SpaceView *view)
{
    RenderView render_view = render_view_for(canvas, renderer, view_state, view);
    Occupancy taken = {0};
    if (view->bare || !view_state_flying(view_state))
        return taken;
    if (view->outside) {
        reserve_own_ship(&render_view, &taken);
    } else {
        occupancy_reserve(&taken, overlay_sights_area(&render_view.camera));
        docking_aid_reserve(&render_view, &taken);
    }
    return taken;
}

void space_draw_labels(const Canvas *canvas, const Renderer *renderer, const ViewState *view_state,
                       const SpaceView *view, Occupancy *taken)
{
    RenderView render_view = render_view_for(canvas, renderer, view_state, view);
    if (!view->bare)
        target_labels_draw(&render_view, view->goal, taken);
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
    ViewState still = {0};
    RenderView render_view = render_view_on(canvas, renderer, &still);
    wireframe_draw(&render_view, &(Contact){.type = type, .speed = cruising_speed}, pose);
}

void space_prepare(const Renderer *renderer, SystemId system)
{
    PlanetScenery planet = scenery_planet(system);
    surface_cache_get(renderer->surfaces, planet.surface, planet.seed);
    surface_cache_get(renderer->surfaces, SURFACE_PLASMA, 0);
}

void space_draw_portrait(const Canvas *canvas, const Renderer *renderer, SystemId system,
                         double time_s)
{
    const double radii_away = 9, light_from = 2.42, spin_up = 3;
    const Vec3 towards = {0.32, 0.32, 0.89}; /* as from the arrival point */
    ViewState view_state = {.time_s = spin_up * time_s, .viewer = POSE_ORIGIN, .system = system};
    RenderView render_view = render_view_on(canvas, renderer, &view_state);
    Camera *camera = &render_view.camera;
    double radii_across = 2.25 * fmax(scenery_planet(system).ring_outer, 1.25);
    double fit = fmin(canvas->width / radii_across, canvas->height / (0.55 * radii_across + 1.1));
    camera->focal = fit * radii_away;
    Pose eye = pose_facing(vec_scale(towards, -radii_away * BODY_RADIUS), towards, (Vec3){0, 1, 0});
    Pose planet = frame_pose_in(&eye, &POSE_ORIGIN);
    planet_draw(&render_view, &planet,
                vec_normalize((Vec3){-sin(light_from), 0.35, cos(light_from)}));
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
    ViewState view_state = {.time_s = time_s};
    view_state.viewer = pose_facing((Vec3){0, 0, drift_speed * time_s}, (Vec3){0, 0, 1},
                                    (Vec3){sin(rolled), cos(rolled), 0});
    space_draw(canvas, renderer, &view_state, &(SpaceView){.bare = true});
}
