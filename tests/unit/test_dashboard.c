#include "client/render/dashboard.h"
#include "client/render/scanner.h"
#include "common/base/util.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

enum { WIDTH = 640, HEIGHT = 116 };

static Canvas scan(const Renderer *renderer, ViewState view_state, Colour colour)
{
    Canvas canvas = canvas_create(320, HEIGHT);
    Scanner scanner = scanner_on(&canvas, SCANNER_RANGE);
    scanner_draw_contacts(&canvas, renderer, &scanner, &view_state, colour);
    return canvas;
}

static void a_stick_stands_on_the_plane_and_reaches_to_the_contact(void **state)
{
    for (int up = -1; up <= 1; up += 2) {
        Contact ship =
            contact_at(TYPE_VIPER,
                       (Vec3){6144, up * 6144, 3072}); /* 9/16 of the range away, so drawn at 3/4 */
        ViewState view_state = view_state_with(&ship, 1);
        view_state.view = VIEW_REAR; /* which must make no difference */
        Canvas canvas = scan(*state, view_state, 0);
        Scanner scanner = scanner_on(&canvas, SCANNER_RANGE);
        double x = scanner.centre.x + scanner.radius_x / 2;
        double foot = scanner.centre.y - scanner.radius_y / 4;
        double head = foot - up * 0.75 * scanner.radius_y;
        assert_true(pixels_peak(&canvas, (Point){x, foot}, 1) > PIXEL_LIT);
        assert_true(pixels_peak(&canvas, (Point){x + 3, head}, 0) > PIXEL_LIT);
        assert_int_equal(pixels_peak(&canvas, (Point){x, foot + up * 5}, 1), 0);
        canvas_destroy(&canvas);
    }
}

static void the_scanner_misses_bodies_cougars_and_whatever_is_out_of_range(void **state)
{
    Contact unseen[] = {contact_at(TYPE_COUGAR, (Vec3){0, 0, 1000}),
                        contact_at(TYPE_SUN, (Vec3){0, 0, 1000}),
                        contact_at(TYPE_VIPER, (Vec3){0, SCANNER_RANGE + 1, 0})};
    Canvas canvas = scan(*state, view_state_with(unseen, COUNT_OF(unseen)), 0);
    assert_int_equal(pixels_lit(&canvas, canvas_bounds(&canvas)), 0);
    canvas_destroy(&canvas);
}

static void blips_differ_in_shape_even_in_one_colour(void **state)
{
    static const struct {
        ObjectType type;
        uint8_t marks, lamps;
    } kinds[] = {
        {TYPE_VIPER, 0, 0},
        {TYPE_VIPER, MARK_HOSTILE, 0},
        {TYPE_VIPER, MARK_HOSTILE, LAMP_IFF},
        {TYPE_VIPER, MARK_PILOT, 0},
        {TYPE_VIPER, MARK_FRIEND, 0},
        {TYPE_MISSILE, 0, 0},
        {TYPE_CORIOLIS, 0, 0},
        {TYPE_ASTEROID, 0, 0},
    };
    Canvas pictures[COUNT_OF(kinds)];
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        Contact contact = contact_at(kinds[i].type, (Vec3){0, 6000, 0});
        contact.marks = kinds[i].marks;
        ViewState view_state = view_state_with(&contact, 1);
        view_state.cockpit.lamps = kinds[i].lamps;
        pictures[i] = scan(*state, view_state, COLOUR_WHITE);
        for (int j = 0; j < i; j++)
            assert_true(pixels_differing(&pictures[i], &pictures[j]) >= 10);
    }
    for (int i = 0; i < COUNT_OF(kinds); i++)
        canvas_destroy(&pictures[i]);
}

static Canvas compass_for(const Renderer *renderer, ViewState view_state)
{
    Canvas canvas = canvas_create(100, 100);
    compass_draw(&canvas, renderer, (Point){50, 50}, 40, &view_state, 0);
    return canvas;
}

static void the_compass_prefers_station_then_nearest_hostile_pilot_then_planet(void **state)
{
    Contact all[] = {
        contact_at(TYPE_PLANET_CRATER, (Vec3){0, 90000, 0}),
        contact_at(TYPE_VIPER, (Vec3){0, -10, 0}),
        contact_at(TYPE_KRAIT, (Vec3){900, 0, 0}),
        contact_at(TYPE_KRAIT, (Vec3){-500, 0, 0}),
        contact_at(TYPE_DODO, (Vec3){0, 0, 70000}),
    };
    all[1].marks = MARK_HOSTILE;
    all[2].marks = all[3].marks = MARK_HOSTILE | MARK_PILOT;
    static const Point needles[] = {{50, 19}, {50, 19}, {81, 50}, {19, 50}, {50, 50}};
    for (int count = 1; count <= COUNT_OF(all); count++) {
        Canvas canvas = compass_for(*state, view_state_with(all, count));
        assert_true(pixels_peak(&canvas, needles[count - 1], 0) > PIXEL_LIT);
        canvas_destroy(&canvas);
    }
}

static void in_a_crowd_the_farthest_blips_are_faint_but_still_there(void **state)
{
    Contact ships[20];
    ships[0] = contact_at(TYPE_VIPER, (Vec3){9000, 0, 0});
    int peaks[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        for (int i = 1; i < COUNT_OF(ships); i++) /* cargo makes no crowd */
            ships[i] = contact_at(crowded ? TYPE_VIPER : TYPE_CANISTER, (Vec3){-2000, 0, 0});
        Canvas canvas = scan(*state, view_state_with(ships, COUNT_OF(ships)), 0);
        peaks[crowded] = pixels_peak(&canvas, (Point){canvas.width * 0.85, HEIGHT / 2.0}, 30);
        assert_true(pixels_peak(&canvas, (Point){canvas.width * 0.3, HEIGHT / 2.0}, 30) > 140);
        canvas_destroy(&canvas);
    }
    assert_in_range(peaks[1], peaks[0] / 3, peaks[0] / 2);
}

static void the_needle_is_solid_ahead_and_hollow_behind(void **state)
{
    Point needle = {50 + 0.78 * 40 * 2 / 3, 50 - 0.78 * 40 / 3};
    for (int ahead = -1; ahead <= 1; ahead += 2) {
        Contact station = contact_at(TYPE_CORIOLIS, (Vec3){2000, 1000, ahead * 2000});
        Canvas canvas = compass_for(*state, view_state_with(&station, 1));
        assert_int_equal(pixels_peak(&canvas, needle, 2) > PIXEL_LIT, ahead > 0);
        assert_true(pixels_peak(&canvas, needle, 8) > PIXEL_LIT);
        canvas_destroy(&canvas);
    }
}

/* Asserts which third of the dashboard, from 0 on the left, is the only one that differs. */
static void assert_change_in(const Canvas *a, const Canvas *b, int panel)
{
    static const int edges[] = {0, WIDTH / 4, WIDTH * 3 / 4, WIDTH};
    for (int i = 0; i < 3; i++) {
        Rect area = {edges[i], 0, edges[i + 1] - edges[i], HEIGHT};
        Canvas before = canvas_part(a, area);
        Canvas after = canvas_part(b, area);
        assert_int_equal(pixels_differing(&before, &after) > 0, i == panel);
    }
}

static void every_reading_moves_its_own_instrument(void **state)
{
    enum { LEFT_END = 8, MIDDLE_END = 13, READINGS = 17 };
    Contact station = contact_at(TYPE_CORIOLIS, (Vec3){0, 0, 90000}); /* holds the compass still */
    Contact low[] = {station, contact_at(TYPE_PLANET_CRATER, (Vec3){0, 0, 30000})};
    Contact hot[] = {station, contact_at(TYPE_SUN, (Vec3){0, 0, 40000})};
    Contact farther = contact_at(TYPE_CORIOLIS, (Vec3){0, 0, 91000});
    ViewState usual = view_state_with(&station, 1);
    usual.cockpit.tank_tenths = 70;
    usual.cockpit.missiles = 2;
    ViewState system_range[READINGS];
    for (int i = 0; i < READINGS; i++)
        system_range[i] = usual;
    ViewState *next = system_range;
    next++->cockpit.fore_shield = 100;
    next++->cockpit.aft_shield = 100;
    next++->cockpit.fuel_tenths = 35;
    next++->cockpit.gun.heat = 400;
    next++->cockpit.missiles = 3;
    next++->cockpit.missile_state = MISSILE_SEEKING;
    next->contacts = low;
    next++->contact_count = 2;
    next->contacts = hot;
    next++->contact_count = 2;
    next++->cockpit.lamps = LAMP_ECM;
    next++->cockpit.lamps = LAMP_SAFE_ZONE;
    next++->cockpit.lamps = LAMP_INCOMING;
    next++->sensors.mass_locked = true;
    next++->contacts = &farther;
    next++->motion.speed = 40;
    next++->motion.roll = 200;
    next++->motion.pitch = -200;
    next->cockpit.energy = 200;

    Canvas a = canvas_create(WIDTH, HEIGHT);
    Canvas b = canvas_create(WIDTH, HEIGHT);
    dashboard_draw(&a, *state, &usual);
    for (int i = 0; i < READINGS; i++) {
        dashboard_draw(&b, *state, &system_range[i]);
        assert_change_in(&a, &b, (i >= LEFT_END) + (i >= MIDDLE_END));
    }
    canvas_destroy(&a);
    canvas_destroy(&b);
}

static void twin_dials_belong_to_their_own_players_and_the_scanner_to_both(void **state)
{
    ViewState usual = view_state_with(NULL, 0);
    ViewState hurt = usual;
    hurt.cockpit.energy = 100;
    Contact ship = contact_at(TYPE_VIPER, (Vec3){3000, 2000, 0});
    ViewState in_company = view_state_with(&ship, 1);
    Canvas a = canvas_create(WIDTH, HEIGHT);
    Canvas b = canvas_create(WIDTH, HEIGHT);
    dashboard_draw_twin(&a, *state, &usual, &usual);
    dashboard_draw_twin(&b, *state, &hurt, &usual);
    assert_change_in(&a, &b, 0);
    dashboard_draw_twin(&b, *state, &usual, &hurt);
    assert_change_in(&a, &b, 2);
    dashboard_draw_twin(&a, *state, &in_company, &usual);
    dashboard_draw_twin(&b, *state, &usual, &in_company);
    assert_change_in(&a, &b, 1); /* the same stick, in greys that differ */
    canvas_destroy(&a);
    canvas_destroy(&b);
}

static void the_1984_scanner_is_linear_and_gives_a_rock_a_flag(void **state)
{
    Contact rock = contact_at(TYPE_ASTEROID, (Vec3){SCANNER_RANGE / 4.0, 0, 0});
    ViewState view_state = view_state_with(&rock, 1);
    Canvas canvas = canvas_create(320, HEIGHT);
    Scanner scanner = scanner_on(&canvas, SCANNER_RANGE);
    scanner.linear = true;
    scanner_draw_contacts(&canvas, *state, &scanner, &view_state, COLOUR_WHITE);
    Point flag = {scanner.centre.x + scanner.radius_x / 4 + 3, scanner.centre.y};
    assert_true(pixels_peak(&canvas, flag, 0) > PIXEL_LIT);
    canvas_destroy(&canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stick_stands_on_the_plane_and_reaches_to_the_contact),
        cmocka_unit_test(the_scanner_misses_bodies_cougars_and_whatever_is_out_of_range),
        cmocka_unit_test(blips_differ_in_shape_even_in_one_colour),
        cmocka_unit_test(the_compass_prefers_station_then_nearest_hostile_pilot_then_planet),
        cmocka_unit_test(in_a_crowd_the_farthest_blips_are_faint_but_still_there),
        cmocka_unit_test(the_needle_is_solid_ahead_and_hollow_behind),
        cmocka_unit_test(every_reading_moves_its_own_instrument),
        cmocka_unit_test(twin_dials_belong_to_their_own_players_and_the_scanner_to_both),
        cmocka_unit_test(the_1984_scanner_is_linear_and_gives_a_rock_a_flag),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
