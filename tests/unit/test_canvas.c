#include <SDL_image.h>
#include <float.h>

#include "client/render/camera.h"
#include "common/base/rng.h"
#include "common/base/util.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"
#include "tests/support/scratch.h"

TEST(a_line_covers_the_pixels_that_it_crosses)
{
    Canvas canvas = canvas_create(40, 40);
    canvas_line(&canvas, (Point){5.5, 10.5}, (Point){14.5, 10.5}, COLOUR_WHITE);
    assert_int_equal(pixels_lit(&canvas, canvas_bounds(&canvas)), 10);
    assert_int_equal(pixel_grey(&canvas, 9, 10), 255);

    canvas_line(&canvas, (Point){30, -1e9}, (Point){30, 1e9}, COLOUR_WHITE);
    assert_in_range(pixel_grey(&canvas, 29, 20), 120, 200);
    assert_int_equal(pixel_grey(&canvas, 29, 20), pixel_grey(&canvas, 30, 39));
    canvas_destroy(&canvas);
}

TEST(fills_have_the_right_area_and_opacity)
{
    Canvas canvas = canvas_create(100, 100);
    canvas_disc(&canvas, (Point){50, 50}, 30, COLOUR_WHITE);
    assert_near(pixels_lit(&canvas, canvas_bounds(&canvas)), PI * 30 * 30, 70);
    canvas_clear(&canvas);
    canvas_fill_convex(&canvas, (Point[]){{10, 10}, {90, 10}, {10, 50}}, 3, COLOUR_WHITE);
    assert_near(pixels_lit(&canvas, canvas_bounds(&canvas)), 80 * 40 / 2.0, 20);
    canvas_fill(&canvas, (Rect){0, 90, 7, 1}, colour_fade(COLOUR_WHITE, 0.5));
    assert_near(pixel_grey(&canvas, 0, 90), 127, 2);
    assert_near(pixel_grey(&canvas, 6, 90), 127, 2);
    assert_int_equal(pixel_grey(&canvas, 7, 90), 0);
    canvas_destroy(&canvas);
}

static double wild(Rng *rng)
{
    static const double extremes[] = {NAN, INFINITY, -INFINITY, DBL_MAX, -1e300, 3e9, -3e9, 0};
    return rng_chance(rng, 50) ? extremes[rng_below(rng, COUNT_OF(extremes))]
                               : rng_real(rng, -60, 100);
}

static void nothing_leaves_a_part_whatever_the_coordinates(void **state)
{
    const Renderer *renderer = *state;
    Canvas canvas = canvas_create(100, 100);
    Rect area = {30, 30, 40, 40};
    Canvas part = canvas_part(&canvas, area);
    part.glow = true;
    Camera camera = camera_on(&part);
    Rng rng = {7};
    for (int round = 0; round < 3000; round++) {
        Point at[3];
        Vec3 in_space[3];
        for (int i = 0; i < 3; i++) {
            at[i].x = wild(&rng);
            at[i].y = wild(&rng);
            in_space[i] = (Vec3){at[i].x, at[i].y, wild(&rng)};
        }
        canvas_line(&part, at[0], at[1], COLOUR_WHITE);
        canvas_fill_convex(&part, at, 3, COLOUR_WHITE);
        canvas_disc(&part, at[0], at[1].x, COLOUR_WHITE);
        canvas_ellipse(&part, at[0], at[1].x, at[1].y, COLOUR_WHITE);
        camera_line(&camera, in_space[0], in_space[1], COLOUR_WHITE);
        camera_fill(&camera, in_space, 3, COLOUR_WHITE);
        int x = rng_between(&rng, -60, 60);
        int y = rng_between(&rng, -60, 60);
        canvas_box(&part, (Rect){x, y, 50, 50}, COLOUR_WHITE);
        text_draw(&part, renderer->font, x, y, (TextStyle){30, COLOUR_WHITE, ALIGN_CENTRE}, "Lave");
    }
    assert_int_equal(pixels_lit(&canvas, area), 40 * 40);
    assert_int_equal(pixels_lit(&canvas, canvas_bounds(&canvas)), 40 * 40);
    canvas_destroy(&canvas);
}

TEST(a_line_through_the_eye_plane_keeps_only_the_part_ahead)
{
    Canvas canvas = canvas_create(100, 100);
    Camera camera = camera_on(&canvas);
    camera_line(&camera, (Vec3){10, 0, 100}, (Vec3){10, 0, -100}, COLOUR_WHITE);
    assert_true(pixels_peak(&canvas, (Point){98, 50}, 1) > PIXEL_LIT);
    assert_int_equal(pixels_lit(&canvas, (Rect){0, 0, 60, 100}), 0);
    canvas_destroy(&canvas);
}

TEST(a_wider_or_taller_window_stretches_nothing)
{
    static const Rect windows[] = {{0, 0, 480, 480}, {0, 0, 1200, 480}, {0, 0, 480, 900}};
    for (int i = 0; i < COUNT_OF(windows); i++) {
        Camera camera =
            camera_on(&(Canvas){.width = windows[i].width, .height = windows[i].height});
        double edge = tan(21.5 * PI / 180);
        Point pixel;
        assert_true(camera_project(&camera, (Vec3){100 * edge, 100 * edge, 100}, &pixel));
        assert_near(pixel.x, windows[i].width / 2.0 + 240, 1);
        assert_near(pixel.y, windows[i].height / 2.0 - 240, 1);
    }
}

static void text_is_measured_in_characters_and_aligned(void **state)
{
    const Renderer *renderer = *state;
    assert_int_equal(text_width(20, "Zo\xC3\xAB"), 3 * text_advance(20));
    assert_int_equal(text_width(20, "a\xFF\xE2"), 3 * text_advance(20));
    assert_true(10 * text_advance(text_size_to_fit(40, 10, 100)) <= 100);

    Canvas canvas = canvas_create(200, 60);
    int width = text_width(20, "Diso");
    for (Align align = ALIGN_LEFT; align <= ALIGN_RIGHT; align++) {
        canvas_clear(&canvas);
        text_draw(&canvas, renderer->font, 100, 20, (TextStyle){20, COLOUR_WHITE, align}, "Diso");
        int inside = pixels_lit(&canvas, (Rect){100 - width * (int)align / 2, 20, width, 20});
        assert_true(inside > 80);
        assert_int_equal(pixels_lit(&canvas, canvas_bounds(&canvas)), inside);
    }
    canvas_destroy(&canvas);
}

TEST(a_part_is_saved_as_an_opaque_png_or_the_failure_is_reported)
{
    Canvas canvas = canvas_create(8, 8);
    Canvas part = canvas_part(&canvas, (Rect){2, 2, 3, 4});
    canvas_fill(&part, (Rect){1, 3, 1, 1}, 0xFF102030);
    const char *path = scratch_text("%s/shot.png", scratch_folder());
    assert_true(canvas_save_png(&part, path));
    assert_false(canvas_save_png(&part, scratch_text("%s/inside-a-file.png", path)));

    SDL_Surface *loaded = IMG_Load(path);
    SDL_Surface *picture = SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0);
    assert_int_equal(picture->w, 3);
    assert_int_equal(((const uint32_t *)picture->pixels)[3 * picture->pitch / 4 + 1], 0xFF102030);
    SDL_FreeSurface(picture);
    SDL_FreeSurface(loaded);
    canvas_destroy(&canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_covers_the_pixels_that_it_crosses),
        cmocka_unit_test(fills_have_the_right_area_and_opacity),
        cmocka_unit_test(nothing_leaves_a_part_whatever_the_coordinates),
        cmocka_unit_test(a_line_through_the_eye_plane_keeps_only_the_part_ahead),
        cmocka_unit_test(a_wider_or_taller_window_stretches_nothing),
        cmocka_unit_test(text_is_measured_in_characters_and_aligned),
        cmocka_unit_test(a_part_is_saved_as_an_opaque_png_or_the_failure_is_reported),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
