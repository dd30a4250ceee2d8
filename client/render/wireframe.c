/* Wireframe models. Faces that point towards the eye are filled nearly black, to hide what is
 * behind them. Then the lines that belong to those faces are drawn. */
#include "client/render/render_view.h"
#include "common/base/util.h"

/* Levels of detail, by a hull's radius on the canvas in pens. */
#define DOT_BELOW 2.5
#define MARKINGS_FROM 12.0
#define FULL_LINES_FROM 30.0
#define HALO_FROM 45.0

#define FULL_THRUST_SPEED 450.0 /* units per second */

/* A model transformed into the eye's frame. */
typedef struct {
    const Model *model;
    Vec3 vertices[MODEL_VERTICES_MAX];
    Vec3 eye; /* in the model's frame */
    bool facing[MODEL_FACES_MAX];
    double size;  /* its radius on the canvas, in pens */
    double flash; /* how brightly a laser is lighting it, from 0 to 1 */
} TransformedModel;

static void draw_faces(const RenderView *render_view, const TransformedModel *transformed,
                       const Pose *pose)
{
    const Vec3 lamp = {-0.48, 0.64, -0.6};
    Colour tint = render_view_ink(render_view, INK_FAINT);
    Colour scorch = render_view_ink(render_view, INK_CAUTION);
    for (int i = 0; i < transformed->model->face_count; i++) {
        const ModelFace *face = &transformed->model->faces[i];
        if (!transformed->facing[i])
            continue;
        Vec3 corners[MODEL_FACE_CORNERS_MAX];
        for (int corner = 0; corner < face->corner_count; corner++)
            corners[corner] = transformed->vertices[face->corners[corner]];
        double lit = fmax(vec_dot(frame_direction_out(pose, face->normal), lamp), 0);
        Colour shade = colour_mix(COLOUR_BLACK, tint, 0.1 + 0.5 * lit * lit);
        camera_fill(&render_view->camera, corners, face->corner_count,
                    colour_mix(shade, scorch, transformed->flash * (0.35 + 0.35 * lit)));
    }
}

static bool line_shows(const TransformedModel *transformed, const ModelLine *line)
{
    if (line->kind == LINE_MARKING && transformed->size < MARKINGS_FROM)
        return false;
    for (int i = 0; i < COUNT_OF(line->faces); i++)
        if (line->faces[i] != MODEL_NO_FACE && transformed->facing[line->faces[i]])
            return true;
    return false;
}

/* On a small hull, haloes would only merge into a smudge. */
static Camera line_camera(const RenderView *render_view, const TransformedModel *transformed)
{
    Camera camera = render_view->camera;
    camera.canvas.glow &= transformed->size >= HALO_FROM;
    return camera;
}

static double line_pens(const TransformedModel *transformed)
{
    return clamp(transformed->size / FULL_LINES_FROM, 0.65, 1);
}

/* Draws the parts of the spars that the faces may cover if `behind`, and otherwise the rest. */
static void draw_spars(const RenderView *render_view, const TransformedModel *transformed,
                       bool behind)
{
    Camera camera = line_camera(render_view, transformed);
    for (int i = 0; i < transformed->model->line_count; i++) {
        const ModelLine *line = &transformed->model->lines[i];
        if (line->kind != LINE_SPAR)
            continue;
        Vec3 from = transformed->vertices[line->from], to = transformed->vertices[line->to];
        ModelInterval middle = model_spar_behind(transformed->model, line, transformed->eye);
        const double cuts[] = {0, middle.start, middle.end, 1};
        for (int part = behind; part < COUNT_OF(cuts) - 1; part += 2)
            if (cuts[part] < cuts[part + 1])
                camera_stroke(&camera, vec_lerp(from, to, cuts[part]),
                              vec_lerp(from, to, cuts[part + 1]), line_pens(transformed),
                              render_view_ink(render_view, INK_HULL));
    }
}

static void draw_lines(const RenderView *render_view, const TransformedModel *transformed,
                       double thrust)
{
    Camera camera = line_camera(render_view, transformed);
    Colour hull = render_view_ink(render_view, INK_HULL);
    Colour exhaust = render_view_ink(render_view, INK_EXHAUST);
    double pens = line_pens(transformed);
    for (int i = 0; i < transformed->model->line_count; i++) {
        const ModelLine *line = &transformed->model->lines[i];
        if (!line_shows(transformed, line))
            continue;
        Vec3 from = transformed->vertices[line->from];
        Vec3 to = transformed->vertices[line->to];
        if (line->kind == LINE_EXHAUST) {
            double halo = clamp(transformed->size / 14, 1.5, 5);
            camera_stroke(&camera, from, to, halo, colour_fade(exhaust, 0.3 * thrust));
            camera_stroke(&camera, from, to, pens, colour_mix(exhaust, hull, 0.3 * thrust));
        } else {
            camera_stroke(&camera, from, to, pens,
                          line->kind == LINE_MARKING ? colour_fade(hull, 0.7) : hull);
        }
    }
}

/* A rotating dashed ring marks a ship that has spawn protection. */
static void draw_protection(const RenderView *render_view, Point centre, double radius)
{
    enum { DASHES = 16 };
    Colour colour = colour_fade(render_view_ink(render_view, INK_INFO), 0.7);
    for (int i = 0; i < DASHES; i++) {
        double start = 2 * PI * i / DASHES + 0.5 * render_view->view_state->time_s;
        double end = start + PI / DASHES;
        canvas_line(&render_view->camera.canvas,
                    (Point){centre.x + radius * cos(start), centre.y + radius * sin(start)},
                    (Point){centre.x + radius * cos(end), centre.y + radius * sin(end)}, colour);
    }
}

void wireframe_draw(const RenderView *render_view, const Contact *contact, const Pose *pose)
{
    const Camera *camera = &render_view->camera;
    const Canvas *canvas = &camera->canvas;
    const Model *model = &render_view->renderer->models[contact->type];
    if (!camera_sees(camera, pose->position, model->radius))
        return;
    TransformedModel transformed = {.model = model};
    transformed.size = camera->focal * model->radius / vec_length(pose->position) / canvas->pen;
    if (contact->marks & MARK_STRUCK)
        transformed.flash = render_view->renderer->style.reduced_flashing ? 0.35 : 1;

    Point centre;
    bool ahead = camera_project(camera, pose->position, &centre);
    if (ahead && contact->marks & MARK_PROTECTED)
        draw_protection(render_view, centre, (1.15 * transformed.size + 4) * canvas->pen);
    if (ahead && transformed.size < DOT_BELOW) {
        canvas_dot(canvas, centre, 5.5, COLOUR_BLACK); /* to show against the sun */
        canvas_dot(canvas, centre, 3.2,
                   colour_mix(render_view_ink(render_view, INK_HULL),
                              render_view_ink(render_view, INK_CAUTION), transformed.flash));
        return;
    }

    transformed.eye = frame_point_in(pose, (Vec3){0, 0, 0});
    for (int i = 0; i < model->face_count; i++)
        transformed.facing[i] = model_face_height(&model->faces[i], transformed.eye) > 0;
    for (int i = 0; i < model->vertex_count; i++)
        transformed.vertices[i] = frame_point_out(pose, model->vertices[i]);
    draw_spars(render_view, &transformed, true);
    draw_faces(render_view, &transformed, pose);
    if (object_kind(contact->type) == KIND_STATION && transformed.size >= MARKINGS_FROM)
        station_slot_draw(render_view, model, pose);
    draw_spars(render_view, &transformed, false);
    draw_lines(render_view, &transformed, clamp(contact->speed / FULL_THRUST_SPEED, 0, 1));
}
