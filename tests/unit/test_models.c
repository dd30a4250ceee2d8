#include "tests/support/check.h"
#include "tests/support/reference.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/models/shape.h"

static const double EXACT = 1e-5;

static double height_above_hull(const Model *model, Vec3 point)
{
    double height = -INFINITY;
    for (int f = 0; f < model->face_count; f++)
        height = fmax(height, model_face_height(&model->faces[f], point));
    return height;
}

static int count_lines(const Model *model, ModelLineKind kind)
{
    int count = 0;
    for (int i = 0; i < model->line_count; i++)
        count += model->lines[i].kind == kind;
    return count;
}

static bool face_runs(const ModelFace *face, int from, int to)
{
    for (int i = 0; i < face->corner_count; i++)
        if (face->corners[i] == from && face->corners[(i + 1) % face->corner_count] == to)
            return true;
    return false;
}

static Vec3 extend(Vec3 extent, Vec3 point)
{
    return (Vec3){fmax(extent.x, fabs(point.x)), fmax(extent.y, fabs(point.y)),
                  fmax(extent.z, fabs(point.z))};
}

static void for_each_model(void (*check)(const Model *, ObjectType))
{
    for (ObjectType type = 0; type < TYPE_COUNT; type++) {
        if (!object_has_model(type))
            continue;
        Model model;
        model_build(&model, type);
        check(&model, type);
    }
}

static void check_closed(const Model *model, ObjectType type)
{
    bool is_corner[MODEL_VERTICES_MAX] = {false};
    int corners = 0, sides = 0, edges = count_lines(model, LINE_EDGE);
    for (int f = 0; f < model->face_count; f++)
        for (int i = 0; i < model->faces[f].corner_count; i++, sides++) {
            corners += !is_corner[model->faces[f].corners[i]];
            is_corner[model->faces[f].corners[i]] = true;
        }
    if (corners - edges + model->face_count != 2 || sides != 2 * edges)
        fail_msg("%s is not closed", object_spec(type)->name);
    for (int i = 0; i < model->line_count; i++) {
        const ModelLine *line = &model->lines[i];
        if (line->kind != LINE_EDGE)
            continue;
        assert_true(face_runs(&model->faces[line->faces[0]], line->from, line->to));
        assert_true(face_runs(&model->faces[line->faces[1]], line->to, line->from));
    }
}

TEST(every_hull_is_closed)
{
    for_each_model(check_closed);
}

static void check_convex(const Model *model, ObjectType type)
{
    for (int f = 0; f < model->face_count; f++) {
        const ModelFace *face = &model->faces[f];
        assert_near(vec_length(face->normal), 1, EXACT);
        for (int i = 0; i < face->corner_count; i++)
            assert_near(model_face_height(face, model->vertices[face->corners[i]]), 0, EXACT);
    }
    ShapePoints corners = shape_of(type)->corners;
    for (int i = 0; i < corners.count; i++)
        if (fabs(height_above_hull(model, corners.items[i])) > EXACT)
            fail_msg("corner %d of %s is not on its hull", i, object_spec(type)->name);
    if (height_above_hull(model, (Vec3){0, 0, 0}) >= 0)
        fail_msg("%s does not hold its own centre", object_spec(type)->name);
}

TEST(every_hull_is_convex_with_flat_faces_and_no_buried_corner)
{
    for_each_model(check_convex);
}

static void check_lines(const Model *model, ObjectType type)
{
    for (int i = 0; i < model->line_count; i++) {
        const ModelLine *line = &model->lines[i];
        Vec3 from = model->vertices[line->from], to = model->vertices[line->to];
        assert_true(fmax(vec_length(from), vec_length(to)) <= model->radius);
        if (line->kind == LINE_SPAR) {
            assert_int_equal(line->faces[0], MODEL_NO_FACE);
            assert_true(height_above_hull(model, vec_lerp(from, to, 0.5)) > 0);
            continue;
        }
        for (int side = 0; side < 2; side++) {
            assert_near(model_face_height(&model->faces[line->faces[side]], from), 0, EXACT);
            assert_near(model_face_height(&model->faces[line->faces[side]], to), 0, EXACT);
        }
        if (fmax(height_above_hull(model, from), height_above_hull(model, to)) > EXACT)
            fail_msg("line %d of %s overhangs its face", i, object_spec(type)->name);
    }
}

TEST(markings_lie_on_their_faces_and_spars_stand_clear)
{
    for_each_model(check_lines);
}

static void check_ship(const Model *model, ObjectType type)
{
    if (object_kind(type) != KIND_SHIP || type == TYPE_ROCK_HERMIT)
        return;
    assert_true(count_lines(model, LINE_EXHAUST) >= 3);
    for (int i = 0; i < model->vertex_count; i++)
        assert_true(model->vertices[i].z <= model->muzzle.z + EXACT);
}

TEST(ships_have_engines_and_fire_from_the_front)
{
    for_each_model(check_ship);
}

static void check_slot(ObjectType type, double length, double width)
{
    Model model;
    model_build(&model, type);
    assert_int_equal(count_lines(&model, LINE_MARKING), 4);
    for (int i = 0; i < model.line_count; i++) {
        const ModelLine *line = &model.lines[i];
        if (line->kind != LINE_MARKING)
            continue;
        assert_vec_near(model.faces[line->faces[0]].normal, ((Vec3){0, 0, 1}), EXACT);
        assert_near(fabs(model.vertices[line->from].x), width / 2, EXACT);
        assert_near(fabs(model.vertices[line->from].y), length / 2, EXACT);
    }
}

TEST(station_slots_face_ahead_and_run_along_the_roof)
{
    check_slot(TYPE_CORIOLIS, 60, 20);
    check_slot(TYPE_DODO, 64, 32);
}

TEST(coplanar_triangles_merge_into_one_face)
{
    Model model;
    model_build(&model, TYPE_CORIOLIS);
    assert_int_equal(model.face_count, 14);
    model_build(&model, TYPE_DODO);
    assert_int_equal(model.face_count, 12);
    model_build(&model, TYPE_ALLOY_PLATE);
    assert_int_equal(model.face_count, 6);
}

TEST(extents_agree_with_the_classic_stats)
{
    Reference row;
    for (reference_open(&row, "ship_sizes.csv"); reference_next(&row);) {
        ObjectType type = (ObjectType)reference_number(&row, "type");
        Model model;
        model_build(&model, type);
        Vec3 extent = {0, 0, 0};
        for (int i = 0; i < model.vertex_count; i++)
            extent = extend(extent, model.vertices[i]);
        Vec3 listed = {reference_number(&row, "half_x"), reference_number(&row, "half_y"),
                       reference_number(&row, "half_z")};
        if (!vec_in_box(vec_sub(extent, listed), 1.5))
            fail_msg("%s measures %g, %g, %g", object_spec(type)->name, extent.x, extent.y,
                     extent.z);
    }
    assert_int_equal(row.rows_read, TYPE_DODO); /* the last of the classic types */
}

TEST(a_gun_is_behind_its_hull_from_astern_and_clear_of_it_from_ahead)
{
    Model cobra;
    model_build(&cobra, TYPE_COBRA_MK3);
    const ModelLine *gun = &cobra.lines[cobra.line_count - 1];
    assert_int_equal(gun->kind, LINE_SPAR);
    ModelInterval astern = model_spar_behind(&cobra, gun, (Vec3){0, 0, -500});
    ModelInterval ahead = model_spar_behind(&cobra, gun, (Vec3){0, 0, 500});
    assert_near(astern.end - astern.start, 1, EXACT);
    assert_near(ahead.end - ahead.start, 0, EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_hull_is_closed),
        cmocka_unit_test(every_hull_is_convex_with_flat_faces_and_no_buried_corner),
        cmocka_unit_test(markings_lie_on_their_faces_and_spars_stand_clear),
        cmocka_unit_test(ships_have_engines_and_fire_from_the_front),
        cmocka_unit_test(station_slots_face_ahead_and_run_along_the_roof),
        cmocka_unit_test(coplanar_triangles_merge_into_one_face),
        cmocka_unit_test(extents_agree_with_the_classic_stats),
        cmocka_unit_test(a_gun_is_behind_its_hull_from_astern_and_clear_of_it_from_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
