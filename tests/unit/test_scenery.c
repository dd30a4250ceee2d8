#include "client/render/scenery.h"
#include "client/render/space.h"
#include "common/base/util.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

enum { WIDTH = 400, HEIGHT = 300 };

static Canvas picture_of(const Renderer *renderer, const Contact *contacts, int count, int system)
{
    ViewState view_state = view_state_with(contacts, count);
    view_state.system = (SystemId){0, (uint8_t)system};
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    space_draw(&canvas, renderer, &view_state, &(SpaceView){.bare = true});
    return canvas;
}

static int mean_grey(const Canvas *canvas, Rect area)
{
    int sum = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            sum += pixel_grey(canvas, x, y);
    return sum / (area.width * area.height);
}

/* There are more planets here than the cache holds, so the first is traced a second time. */
static void planets_differ_and_each_always_looks_the_same(void **state)
{
    enum { PLANETS = 2 * SURFACES_KEPT };
    Contact planet = contact_at(TYPE_PLANET_CRATER, (Vec3){0, 0, 3 * BODY_RADIUS});
    Canvas pictures[PLANETS + 1];
    for (int i = 0; i <= PLANETS; i++)
        pictures[i] = picture_of(*state, &planet, 1, i % PLANETS);
    for (int i = 0; i < PLANETS; i++)
        for (int other = 0; other < i; other++)
            assert_true(pixels_differing(&pictures[i], &pictures[other]) > 300);
    assert_int_equal(pixels_differing(&pictures[0], &pictures[PLANETS]), 0);
    for (int i = 0; i <= PLANETS; i++)
        canvas_destroy(&pictures[i]);
}

static void some_systems_have_rings_moons_and_another_sun(UNUSED void **state)
{
    int ringed = 0, mooned = 0, like_lave = 0;
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        SystemId id = {0, (uint8_t)i};
        ringed += scenery_planet(id).ring_outer > 0;
        mooned += scenery_planet(id).moon_count > 0;
        like_lave += scenery_sun(id).corona == scenery_sun(SYSTEM_LAVE).corona;
    }
    assert_in_range(ringed, GALAXY_SYSTEMS / 8, GALAXY_SYSTEMS / 2);
    assert_in_range(mooned, GALAXY_SYSTEMS / 4, GALAXY_SYSTEMS * 3 / 4);
    assert_in_range(like_lave, 1, GALAXY_SYSTEMS / 3);
}

static void night_is_on_the_side_away_from_the_sun(void **state)
{
    for (int side = -1; side <= 1; side += 2) {
        Contact bodies[] = {contact_at(TYPE_PLANET_CRATER, (Vec3){0, 0, 3 * BODY_RADIUS}),
                            contact_at(TYPE_SUN, (Vec3){side * 40 * BODY_RADIUS, 0, 0})};
        Canvas canvas = picture_of(*state, bodies, COUNT_OF(bodies), SYSTEM_LAVE.index);
        int day = mean_grey(&canvas, (Rect){WIDTH / 2 + side * 90 - 20, 110, 40, 80});
        int night = mean_grey(&canvas, (Rect){WIDTH / 2 - side * 90 - 20, 110, 40, 80});
        assert_true(day > 3 * night && day > 20);
        canvas_destroy(&canvas);
    }
}

static void a_skimmed_sun_has_a_bright_limb_and_a_corona(void **state)
{
    Contact sun = contact_at(TYPE_SUN, (Vec3){0, -BODY_RADIUS, BODY_RADIUS});
    Canvas canvas = picture_of(*state, &sun, 1, SYSTEM_LAVE.index);
    int limb = mean_grey(&canvas, (Rect){180, HEIGHT / 2 + 1, 40, 3});
    int disc = mean_grey(&canvas, (Rect){180, HEIGHT - 20, 40, 10});
    int corona = mean_grey(&canvas, (Rect){180, HEIGHT / 2 - 20, 40, 10});
    int space = mean_grey(&canvas, (Rect){180, 10, 40, 10});
    assert_true(limb > 2 * disc && limb > corona && corona > space + 10);
    canvas_destroy(&canvas);
}

static void one_colour_themes_have_no_coloured_scenery(void **state)
{
    Renderer *renderer = *state;
    Contact bodies[] = {contact_at(TYPE_PLANET_CRATER, (Vec3){-20000, 0, 80000}),
                        contact_at(TYPE_SUN, (Vec3){30000, 0, 60000})};
    renderer->style.theme = THEME_WHITE;
    Canvas canvas = picture_of(renderer, bodies, COUNT_OF(bodies), 3);
    renderer->style = (DisplayStyle){0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(canvas_row(&canvas, y)[x] & 0xFF,
                             canvas_row(&canvas, y)[x] >> 16 & 0xFF);
    canvas_destroy(&canvas);
}

/* The far end is the brightest part, and it slides across the mouth as the eye moves. */
static void the_slot_has_depth(void **state)
{
    for (int side = -1; side <= 1; side += 2) {
        Contact station = contact_at(TYPE_DODO, (Vec3){0, 0, 0});
        station.pose = pose_facing((Vec3){0, side * 20, 400}, (Vec3){0, 0, -1}, (Vec3){0, 1, 0});
        Canvas canvas = picture_of(*state, &station, 1, 0);
        int far_end = mean_grey(&canvas, (Rect){WIDTH / 2 - 4, HEIGHT / 2 - side * 20 - 4, 8, 8});
        int wall = mean_grey(&canvas, (Rect){WIDTH / 2 - 4, HEIGHT / 2 - side * 105 - 4, 8, 8});
        assert_true(far_end > wall + 10);
        canvas_destroy(&canvas);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planets_differ_and_each_always_looks_the_same),
        cmocka_unit_test(some_systems_have_rings_moons_and_another_sun),
        cmocka_unit_test(night_is_on_the_side_away_from_the_sun),
        cmocka_unit_test(a_skimmed_sun_has_a_bright_limb_and_a_corona),
        cmocka_unit_test(one_colour_themes_have_no_coloured_scenery),
        cmocka_unit_test(the_slot_has_depth),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
