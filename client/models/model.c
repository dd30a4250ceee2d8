#include "client/models/model.h"

#include <assert.h>

#include "client/models/shape.h"

/* Points this close are one point, and a point this close to a plane is on it. */
static const double TOUCHING = 1e-6;

enum { MIRRORINGS = (MIRROR_X | MIRROR_Y | MIRROR_Z) + 1 };

static Vec3 mirrored(Vec3 v, int mirrors)
{
    return (Vec3){mirrors & MIRROR_X ? -v.x : v.x, mirrors & MIRROR_Y ? -v.y : v.y,
                  mirrors & MIRROR_Z ? -v.z : v.z};
}

/* The index of a point, which is added if it is new. */
static uint8_t vertex_add(Model *model, Vec3 point)
{
    for (int i = 0; i < model->vertex_count; i++)
        if (vec_within(model->vertices[i], point, TOUCHING))
            return (uint8_t)i;
    assert(model->vertex_count < MODEL_VERTICES_MAX);
    model->vertices[model->vertex_count] = point;
    model->radius = fmax(model->radius, vec_length(point));
    return (uint8_t)model->vertex_count++;
}

/* Adds a line. If it exists already, `face` becomes its second face. */
static void line_add(Model *model, Vec3 start, Vec3 end, int face, ModelLineKind kind)
{
    uint8_t from = vertex_add(model, start), to = vertex_add(model, end);
    for (int i = 0; i < model->line_count; i++) {
        ModelLine *line = &model->lines[i];
        if ((line->from == from && line->to == to) || (line->from == to && line->to == from)) {
            line->faces[1] = (uint8_t)face;
            return;
        }
    }
    assert(model->line_count < MODEL_LINES_MAX);
    model->lines[model->line_count++] = (ModelLine){from, to, {(uint8_t)face, (uint8_t)face}, kind};
}

/* Sorts a face's corners by their angle about the first. The face is convex, so this puts them in
 * order around it. */
static void face_order_corners(ModelFace *face, const Vec3 *vertices)
{
    uint8_t *corners = face->corners;
    Vec3 pivot = vertices[corners[0]];
    for (int i = 1; i < face->corner_count; i++)
        for (int j = i + 1; j < face->corner_count; j++) {
            Vec3 turn = vec_cross(vec_sub(vertices[corners[i]], pivot),
                                  vec_sub(vertices[corners[j]], pivot));
            if (vec_dot(turn, face->normal) < 0) {
                uint8_t earlier = corners[j];
                corners[j] = corners[i];
                corners[i] = earlier;
            }
        }
}

/* Adds the plane as a face if it is new and no vertex is outside it. The vertices on it are its
 * corners. */
static void face_try(Model *model, Vec3 normal, Vec3 through)
{
    ModelFace face = {.normal = normal, .offset = vec_dot(normal, through)};
    for (int i = 0; i < model->face_count; i++)
        if (vec_within(model->faces[i].normal, normal, TOUCHING))
            return;
    for (int i = 0; i < model->vertex_count; i++) {
        double height = model_face_height(&face, model->vertices[i]);
        if (height > TOUCHING)
            return;
        if (height > -TOUCHING) {
            assert(face.corner_count < MODEL_FACE_CORNERS_MAX);
            face.corners[face.corner_count++] = (uint8_t)i;
        }
    }
    face_order_corners(&face, model->vertices);
    assert(model->face_count < MODEL_FACES_MAX);
    model->faces[model->face_count++] = face;
}

/* With twenty corners at most, trying the plane through every three is quick enough. */
static void find_faces(Model *model)
{
    const Vec3 *vertices = model->vertices;
    for (int a = 0; a < model->vertex_count; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++) {
                Vec3 across =
                    vec_cross(vec_sub(vertices[b], vertices[a]), vec_sub(vertices[c], vertices[a]));
                face_try(model, vec_normalize(across), vertices[a]);
                face_try(model, vec_scale(vec_normalize(across), -1), vertices[a]);
            }
}

static void find_edges(Model *model)
{
    for (int f = 0; f < model->face_count; f++) {
        const ModelFace *face = &model->faces[f];
        for (int i = 0; i < face->corner_count; i++)
            line_add(model, model->vertices[face->corners[i]],
                     model->vertices[face->corners[(i + 1) % face->corner_count]], f, LINE_EDGE);
    }
}

/* Shortens a segment to its part in or on the hull, and says whether any is left. */
static bool clip_to_hull(const Model *model, Vec3 *start, Vec3 *end)
{
    for (int f = 0; f < model->face_count; f++) {
        double from = model_face_height(&model->faces[f], *start);
        double to = model_face_height(&model->faces[f], *end);
        if (from > TOUCHING && to > TOUCHING)
            return false;
        if (from > TOUCHING || to > TOUCHING)
            *(from > to ? start : end) = vec_lerp(*start, *end, from / (from - to));
    }
    return !vec_within(*start, *end, TOUCHING);
}

static Vec3 slide_onto(const ModelFace *face, Vec3 point, Vec3 direction)
{
    return vec_along(point, direction,
                     -model_face_height(face, point) / vec_dot(face->normal, direction));
}

/* Projects a segment onto the faces that point towards `outward`, as one line for each face that it
 * crosses. */
static void paint_segment(Model *model, Vec3 start, Vec3 end, Vec3 outward, ModelLineKind kind)
{
    for (int f = 0; f < model->face_count; f++) {
        const ModelFace *face = &model->faces[f];
        if (vec_dot(face->normal, outward) < TOUCHING)
            continue;
        Vec3 from = slide_onto(face, start, outward), to = slide_onto(face, end, outward);
        if (clip_to_hull(model, &from, &to))
            line_add(model, from, to, f, kind);
    }
}

static void paint_decal(Model *model, const Decal *decal, int mirrors)
{
    static const struct {
        Vec3 u, v, outward;
    } plans[] = {
        [FROM_ABOVE] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        [FROM_BELOW] = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        [FROM_AHEAD] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        [FROM_ASTERN] = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
        [FROM_RIGHT] = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}},
        [FROM_LEFT] = {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
    };
    Vec3 u = mirrored(plans[decal->side].u, mirrors), v = mirrored(plans[decal->side].v, mirrors);
    Vec3 outward = mirrored(plans[decal->side].outward, mirrors);
    int segments = decal->closed ? decal->count : decal->count - 1;
    for (int i = 0; i < segments; i++) {
        DecalPoint a = decal->vertices[i], b = decal->vertices[(i + 1) % decal->count];
        paint_segment(model, vec_along(vec_scale(u, a.u), v, a.v),
                      vec_along(vec_scale(u, b.u), v, b.v), outward, decal->kind);
    }
}

static void add_spar(Model *model, ShapePoints spar, int mirrors)
{
    for (int i = 1; i < spar.count; i++)
        line_add(model, mirrored(spar.items[i - 1], mirrors), mirrored(spar.items[i], mirrors),
                 MODEL_NO_FACE, LINE_SPAR);
}

/* The tip of the gun, or else the middle of the nose. */
static Vec3 find_muzzle(const Shape *shape)
{
    if (shape->gun.count > 0)
        return shape->gun.items[shape->gun.count - 1];
    Vec3 nose = shape->corners.items[0];
    for (int i = 1; i < shape->corners.count; i++)
        if (shape->corners.items[i].z > nose.z)
            nose = shape->corners.items[i];
    return vec_lerp(nose, mirrored(nose, shape->mirrors & ~MIRROR_Z), 0.5);
}

void model_build(Model *model, ObjectType type)
{
    const Shape *shape = shape_of(type);
    *model = (Model){.muzzle = find_muzzle(shape)};

    for (int image = 0; image < MIRRORINGS; image++)
        for (int i = 0; i < shape->corners.count; i++)
            vertex_add(model, mirrored(shape->corners.items[i], image & shape->mirrors));
    find_faces(model);
    find_edges(model);

    for (int i = 0; i < shape->decals.count; i++) {
        paint_decal(model, &shape->decals.items[i], 0);
        paint_decal(model, &shape->decals.items[i], shape->mirrors & MIRROR_X);
    }
    for (int image = 0; image < MIRRORINGS; image++)
        add_spar(model, shape->spar, image & shape->mirrors);
    add_spar(model, shape->gun, 0);
}

/* A point is in plain sight if it is outside any face that points towards the eye. */
ModelInterval model_spar_behind(const Model *model, const ModelLine *spar, Vec3 eye)
{
    ModelInterval behind = {0, 1};
    for (const ModelFace *face = model->faces; face < model->faces + model->face_count; face++) {
        if (model_face_height(face, eye) <= 0)
            continue;
        double from = model_face_height(face, model->vertices[spar->from]);
        double to = model_face_height(face, model->vertices[spar->to]);
        if (from >= 0 && to >= 0)
            return (ModelInterval){0, 0};
        if (from >= 0)
            behind.start = fmax(behind.start, from / (from - to));
        else if (to >= 0)
            behind.end = fmin(behind.end, from / (from - to));
    }
    return behind.start < behind.end ? behind : (ModelInterval){0, 0};
}
