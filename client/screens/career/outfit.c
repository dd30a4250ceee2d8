#include "client/screens/career/outfit.h"

#include "client/render/camera.h"
#include "client/render/space.h"
#include "common/base/util.h"
#include "common/rules/career/equipment.h"

enum { SIDES_MAX = 8, MISSILES_SHOWN_MAX = 8 };

/* A piece of equipment is drawn as a tapering prism. Its sizes are in the hull's radii. */
typedef struct {
    Vec3 place; /* a direction from the hull's centre, as if the hull were a cube */
    int sides;
    double base, tip, length;
    bool upright; /* it stands on the hull; otherwise it lies along the ship */
} Part;

/* Lasers and missiles take their places from their mounts. Equipment with no row is not drawn. */
static const Part PARTS[EQUIPMENT_COUNT] = {
    [EQUIPMENT_MISSILE] = {{0, 0, 0}, 4, 0.03, 0.008, 0.26, false},
    [EQUIPMENT_LARGE_BAY] = {{0, 1, -0.35}, 4, 0.17, 0.13, 0.05, true},
    [EQUIPMENT_ECM] = {{0.36, 1, -0.4}, 8, 0.015, 0.09, 0.09, true},
    [EQUIPMENT_PULSE_LASER] = {{0, 0, 0}, 4, 0.028, 0.014, 0.2, true},
    [EQUIPMENT_BEAM_LASER] = {{0, 0, 0}, 4, 0.034, 0.016, 0.28, true},
    [EQUIPMENT_SCOOPS] = {{0, -1, 0.75}, 8, 0.05, 0.15, 0.3, false},
    [EQUIPMENT_ESCAPE_POD] = {{0, 1, 0.3}, 3, 0.07, 0.02, 0.2, false},
    [EQUIPMENT_ENERGY_BOMB] = {{-0.34, 1, 0.15}, 6, 0.06, 0.035, 0.06, true},
    [EQUIPMENT_IFF] = {{-0.36, 1, -0.4}, 3, 0.03, 0.003, 0.24, true},
    [EQUIPMENT_EXTRA_ENERGY] = {{0.2, 1, -0.95}, 6, 0.05, 0.05, 0.2, false},
    [EQUIPMENT_DOCKING_COMPUTER] = {{0.34, 1, 0.15}, 4, 0.06, 0.06, 0.05, true},
    [EQUIPMENT_GALACTIC_DRIVE] = {{0, 0.1, -1}, 8, 0.06, 0.14, 0.16, true},
    [EQUIPMENT_MILITARY_LASER] = {{0, 0, 0}, 6, 0.04, 0.022, 0.36, true},
    [EQUIPMENT_MINING_LASER] = {{0, 0, 0}, 6, 0.035, 0.06, 0.2, true},
    [EQUIPMENT_NAVAL_ENERGY] = {{0.2, 1, -0.95}, 6, 0.06, 0.06, 0.28, false},
};

typedef struct {
    const Ui *ui;
    Camera camera;
    const Model *model;
    Pose pose;
    Vec3 extent; /* of the hull's corners, along each axis */
    Equipment chosen;
    bool behind; /* this pass draws the parts that the hull may hide */
    Point chosen_at;
} Turntable;

static Vec3 extent_of(const Model *model)
{
    Vec3 extent = {0, 0, 0};
    for (const ModelFace *face = model->faces; face < model->faces + model->face_count; face++)
        for (int i = 0; i < face->corner_count; i++) {
            Vec3 at = model->vertices[face->corners[i]];
            extent = (Vec3){fmax(extent.x, fabs(at.x)), fmax(extent.y, fabs(at.y)),
                            fmax(extent.z, fabs(at.z))};
        }
    return extent;
}

/* Where a ray from the centre leaves the hull, with the nose pointing out of that face. */
static Pose seat_on_hull(const Turntable *turntable, Vec3 place)
{
    const Model *model = turntable->model;
    Vec3 extent = turntable->extent, normal = {0, 1, 0};
    Vec3 ray = {place.x * extent.x, place.y * extent.y, place.z * extent.z};
    double nearest = INFINITY;
    for (const ModelFace *face = model->faces; face < model->faces + model->face_count; face++) {
        double closing = vec_dot(face->normal, ray);
        if (closing > 0 && face->offset / closing < nearest) {
            nearest = face->offset / closing;
            normal = face->normal;
        }
    }
    return pose_facing(vec_scale(ray, nearest), normal, (Vec3){0, 0.01, 1});
}

static void draw_prism(const Turntable *turntable, const Part *part, const Pose *pose,
                       Colour colour)
{
    double scale = turntable->model->radius;
    Vec3 base[SIDES_MAX], tip[SIDES_MAX];
    for (int i = 0; i < part->sides; i++) {
        double angle = 2 * PI * (i + 0.5) / part->sides, x = scale * sin(angle),
               y = scale * cos(angle);
        base[i] = frame_point_out(pose, (Vec3){part->base * x, part->base * y, 0});
        tip[i] = frame_point_out(pose, (Vec3){part->tip * x, part->tip * y, part->length * scale});
    }
    for (int i = 0; i < part->sides; i++) {
        int next = (i + 1) % part->sides;
        camera_fill(&turntable->camera, (Vec3[]){base[i], base[next], tip[next], tip[i]}, 4,
                    colour_fade(colour, 0.14));
        camera_line(&turntable->camera, base[i], base[next], colour);
        camera_line(&turntable->camera, tip[i], tip[next], colour);
        camera_line(&turntable->camera, base[i], tip[i], colour);
    }
}

/* An `aim` of zero leaves the part pointing as its row says. */
static void draw_part(Turntable *turntable, Equipment item, Vec3 place, Vec3 aim)
{
    const Ui *ui = turntable->ui;
    const Part *part = &PARTS[item];
    if (part->sides == 0)
        return;
    double scale = turntable->model->radius;
    Pose seat = seat_on_hull(turntable, place), local = seat;
    if (vec_length(aim) > 0) {
        local = pose_facing(seat.position, aim, (Vec3){0, 1, 0});
    } else if (!part->upright) {
        local = pose_facing(vec_along(seat.position, seat.nose, part->base * scale), seat.roof,
                            seat.nose);
        local.position = vec_along(local.position, local.nose, -part->length * scale / 2);
    }
    Pose pose = frame_pose_out(&turntable->pose, &local),
         seen = frame_pose_out(&turntable->pose, &seat);
    bool chosen = item == turntable->chosen;
    if (turntable->behind != (!chosen && vec_dot(seen.nose, seen.position) > 0))
        return;
    double pulse = 0.7 + 0.3 * style_pulse(&ui->renderer->style, ui_ambient_s(ui), 1);
    draw_prism(turntable, part, &pose,
               chosen ? colour_fade(ui_ink(ui, INK_ACCENT), pulse)
                      : ui_ink(ui, item == EQUIPMENT_MISSILE ? INK_GOOD : INK_INFO));
    if (chosen)
        camera_project(&turntable->camera,
                       vec_along(pose.position, pose.nose, part->length * scale / 2),
                       &turntable->chosen_at);
}

static void draw_lasers(Turntable *turntable, const Commander *commander)
{
    bool trying = turntable->chosen != OUTFIT_NOTHING_CHOSEN &&
                  equipment_spec(turntable->chosen)->laser != LASER_NONE &&
                  equipment_aboard(commander, turntable->chosen) == 0;
    for (View mount = 0; mount < VIEW_COUNT; mount++) {
        Vec3 aim = frame_of_view(mount).nose;
        if (trying && mount == VIEW_FRONT)
            draw_part(turntable, turntable->chosen, aim, aim);
        else if (commander->lasers[mount] != LASER_NONE)
            draw_part(turntable, equipment_for_laser(commander->lasers[mount]), aim, aim);
    }
}

static void draw_parts(Turntable *turntable, const Commander *commander)
{
    const Vec3 as_built = {0, 0, 0};
    draw_lasers(turntable, commander);
    int missiles = max_int(commander->missiles, turntable->chosen == EQUIPMENT_MISSILE);
    for (int i = 0; i < min_int(missiles, MISSILES_SHOWN_MAX); i++) {
        int pair = i / 2;
        Vec3 pylon = {(i % 2 ? -1 : 1) * (0.85 + 0.42 * pair), 1, -0.6 - 0.3 * pair};
        draw_part(turntable, EQUIPMENT_MISSILE, pylon, as_built);
    }
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (equipment_spec(item)->fitting &&
            (item == turntable->chosen || equipment_aboard(commander, item) > 0))
            draw_part(turntable, item, PARTS[item].place, as_built);
}

/* Names the chosen part in the top left corner, with a line to it. */
static void draw_callout(const Turntable *turntable, Rect box)
{
    const Ui *ui = turntable->ui;
    const char *name = equipment_spec(turntable->chosen)->name;
    Colour accent = ui_ink(ui, INK_ACCENT);
    ui_print(ui, (Rect){box.x, box.y, box.width, ui->cell_height}, accent, ALIGN_LEFT, name);
    Point elbow = {text_width(ui->text_size, name), ui->cell_height};
    canvas_line(&turntable->camera.canvas, (Point){0, elbow.y}, elbow, colour_fade(accent, 0.6));
    canvas_line(&turntable->camera.canvas, elbow, turntable->chosen_at, colour_fade(accent, 0.6));
}

static void draw_ship(const Ui *ui, Rect box, const Commander *commander, Equipment chosen,
                      Pose pose)
{
    enum { ROWS_MIN = 3 };
    if (box.height < ROWS_MIN * ui->cell_height || box.width < ROWS_MIN * ui->cell_height)
        return;
    ObjectType type = hull_spec(commander->hull)->type;
    Canvas stage = canvas_part(&ui->canvas, box);
    stage = renderer_canvas(ui->renderer, &stage);
    Turntable turntable = {.ui = ui,
                           .camera = camera_on(&stage),
                           .model = &ui->renderer->models[type],
                           .pose = pose,
                           .extent = extent_of(&ui->renderer->models[type]),
                           .chosen = chosen,
                           .behind = true};
    draw_parts(&turntable, commander);
    space_draw_model(&stage, ui->renderer, type, &turntable.pose);
    turntable.behind = false;
    draw_parts(&turntable, commander);
    if (chosen != OUTFIT_NOTHING_CHOSEN && PARTS[chosen].sides > 0)
        draw_callout(&turntable, box);
}

void outfit_draw(const Ui *ui, Rect box, const Commander *commander, Equipment chosen)
{
    draw_ship(
        ui, box, commander, chosen,
        space_showroom_pose(ui->renderer, hull_spec(commander->hull)->type, ui_ambient_s(ui) / 2));
}

void outfit_draw_from_astern(const Ui *ui, Rect box, const Commander *commander)
{
    const double radii_away = 2.5, looking_down = 0.7;
    double radius = ui->renderer->models[hull_spec(commander->hull)->type].radius;
    double bob = 0.025 * sin(1.3 * ui_ambient_s(ui)), sway = 0.04 * sin(0.7 * ui_ambient_s(ui));
    draw_ship(ui, box, commander, OUTFIT_NOTHING_CHOSEN,
              pose_facing((Vec3){0, bob * radius, radii_away * radius}, (Vec3){0, looking_down, 1},
                          (Vec3){sway, 1, 0}));
}
