#include <string.h>

#include "client/render/camera.h"
#include "client/render/space.h"
#include "common/base/rng.h"
#include "common/base/util.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

enum { WIDTH = 800, HEIGHT = 400 };

#define MIDDLE ((Point){WIDTH / 2.0, HEIGHT / 2.0})

static Canvas picture_of(const Renderer *renderer, ViewState view_state)
{
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    space_draw(&canvas, renderer, &view_state, &(SpaceView){0});
    return canvas;
}

static int difference(const Renderer *renderer, ViewState first, ViewState second)
{
    Canvas a = picture_of(renderer, first);
    Canvas b = picture_of(renderer, second);
    int count = pixels_differing(&a, &b);
    canvas_destroy(&a);
    canvas_destroy(&b);
    return count;
}

static void the_far_side_of_a_hull_is_hidden(void **state)
{
    const Renderer *renderer = *state;
    const Model *model = &renderer->models[TYPE_CORIOLIS];
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    Camera camera = camera_on(&canvas);
    Pose pose = space_showroom_pose(renderer, TYPE_CORIOLIS, 0);
    space_draw_model(&canvas, renderer, TYPE_CORIOLIS, &pose);

    /* An edge is on the far side if the hull is just in front of it. */
    int hidden = 0;
    int hidden_but_lit = 0;
    for (int i = 0; i < model->line_count; i++) {
        const ModelLine *line = &model->lines[i];
        if (line->kind != LINE_EDGE)
            continue;
        Vec3 middle = frame_point_out(
            &pose, vec_lerp(model->vertices[line->from], model->vertices[line->to], 0.5));
        Vec3 nearer = frame_point_in(&pose, vec_scale(middle, 0.999));
        bool behind = true;
        for (int face = 0; face < model->face_count; face++)
            behind &= vec_dot(model->faces[face].normal, nearer) < model->faces[face].offset;
        Point pixel;
        assert_true(camera_project(&camera, middle, &pixel));
        bool lit = pixels_peak(&canvas, pixel, 1) > PIXEL_LIT;
        assert_true(behind || lit);
        hidden += behind;
        hidden_but_lit += behind && lit;
    }
    assert_true(hidden >= 6);
    assert_true(hidden_but_lit <= 2); /* where a near edge happens to cross */
    canvas_destroy(&canvas);
}

static void near_things_hide_far_ones_in_any_order(void **state)
{
    Contact station = contact_at(TYPE_CORIOLIS, (Vec3){0, 0, 900});
    Contact ship = contact_at(TYPE_COBRA_MK3, (Vec3){0, 0, 3000});
    Contact all[] = {station, ship, station};
    assert_true(difference(*state, view_state_with(&ship, 1), view_state_with(NULL, 0)) > 50);
    assert_int_equal(difference(*state, view_state_with(all, 2), view_state_with(all, 1)), 0);
    assert_int_equal(difference(*state, view_state_with(all + 1, 2), view_state_with(all, 1)), 0);
}

static void a_planet_hides_only_what_is_beyond_its_horizon(void **state)
{
    Contact all[] = {contact_at(TYPE_PLANET_CRATER, (Vec3){0, -25000, 9000}),
                     contact_at(TYPE_ANACONDA, (Vec3){0, -1500, 4000})};
    assert_true(difference(*state, view_state_with(all, 2), view_state_with(all, 1)) > 10);
    all[1].pose.position = (Vec3){0, -7000, 25000}; /* nearer than the centre, yet behind */
    assert_int_equal(difference(*state, view_state_with(all, 2), view_state_with(all, 1)), 0);
}

static void ships_near_and_far_show_against_black_and_against_the_sun(void **state)
{
    Contact all[] = {contact_at(TYPE_SUN, (Vec3){0, 0, 100000}),
                     contact_at(TYPE_COBRA_MK3, (Vec3){0, 0, 2000})};
    assert_true(difference(*state, view_state_with(all, 2), view_state_with(all, 1)) > 200);
    all[1].pose.position.z = SIGHT_RANGE - 1;
    assert_true(difference(*state, view_state_with(all, 2), view_state_with(all, 1)) >= 8);
    assert_true(difference(*state, view_state_with(all + 1, 1), view_state_with(NULL, 0)) >= 8);
    all[1].pose.position.z = SIGHT_RANGE + 1;
    assert_int_equal(difference(*state, view_state_with(all + 1, 1), view_state_with(NULL, 0)), 0);
}

static void a_sun_is_round_at_the_edge_and_right_when_its_centre_is_behind(void **state)
{
    Contact sun = contact_at(TYPE_SUN, (Vec3){120000, 0, 200000});
    Canvas canvas = picture_of(*state, view_state_with(&sun, 1));
    int x = (int)(MIDDLE.x + 0.6 * camera_on(&canvas).focal);
    assert_near(pixels_lit(&canvas, (Rect){WIDTH / 2, HEIGHT / 2, WIDTH / 2 - 2, 1}),
                pixels_lit(&canvas, (Rect){x, 2, 1, HEIGHT - 4}), 9);
    canvas_destroy(&canvas);

    sun.pose.position = (Vec3){26000, 0, -1000};
    canvas = picture_of(*state, view_state_with(&sun, 1));
    assert_true(pixel_grey(&canvas, WIDTH - 20, HEIGHT / 2) > 30);
    assert_true(pixels_lit(&canvas, (Rect){2, 2, WIDTH / 2, HEIGHT - 4}) < 500);
    canvas_destroy(&canvas);
}

static void each_window_shows_its_own_side(void **state)
{
    static const Vec3 places[VIEW_COUNT] = {{0, 0, 900}, {0, 0, -900}, {-900, 0, 0}, {900, 0, 0}};
    for (View view = 0; view < VIEW_COUNT; view++) {
        for (View side = 0; side < VIEW_COUNT; side++) {
            Contact ship = contact_at(TYPE_COBRA_MK3, places[side]);
            ViewState with = view_state_with(&ship, 1);
            ViewState without = view_state_with(NULL, 0);
            with.view = without.view = view;
            assert_int_equal(difference(*state, with, without) > 0, view == side);
        }
    }
}

static void dust_stands_still_while_the_ship_moves_and_turns(void **state)
{
    ViewState ahead = view_state_with(NULL, 0);
    ViewState moved = ahead;
    moved.viewer.position.z = 50;
    assert_true(difference(*state, ahead, moved) > 50);

    ViewState turned_about = ahead;
    turned_about.viewer = frame_of_view(VIEW_REAR);
    turned_about.view = VIEW_REAR;
    assert_int_equal(difference(*state, ahead, turned_about), 0);
}

static void every_mark_shows_and_differs_in_greyscale(void **state)
{
    static const uint8_t marks[] = {0,           MARK_HOSTILE, MARK_FRIEND,
                                    MARK_STRUCK, MARK_FIRING,  MARK_PROTECTED};
    Contact a = contact_at(TYPE_COBRA_MK3, (Vec3){400, 300, 1500});
    Contact b = a;
    for (int i = 0; i < COUNT_OF(marks); i++) {
        for (int j = 0; j < i; j++) {
            a.marks = marks[i];
            b.marks = marks[j];
            assert_true(difference(*state, view_state_with(&a, 1), view_state_with(&b, 1)) > 15);
        }
    }
}

static void a_beam_aimed_dead_at_the_eye_still_shows(void **state)
{
    Contact ships[] = {contact_at(TYPE_COBRA_MK3, (Vec3){0, 0, 9000}), {0}};
    ships[0].view = VIEW_REAR;
    ships[1] = ships[0];
    ships[1].marks = MARK_FIRING;
    assert_true(difference(*state, view_state_with(ships, 1), view_state_with(ships + 1, 1)) >
                HEIGHT / 3);
}

static void the_cockpit_shows_sights_hits_beam_lock_and_ecm(void **state)
{
    Contact ship = contact_at(TYPE_KRAIT, (Vec3){500, 0, 3000});
    ViewState before = view_state_with(&ship, 1);
    before.time_s = 0.5;
    for (int change = 0; change < 7; change++) {
        ViewState after = before;
        Contact named = ship;
        named.name = "Jameson";
        after.cockpit.lasers[VIEW_FRONT] = change > 0 ? LASER_MILITARY : LASER_PULSE;
        after.cockpit.hits = change > 1;
        after.firing = change > 2;
        after.cockpit.missile_state = change > 3 ? MISSILE_LOCKED : MISSILE_STOWED;
        after.cockpit.lock = ship.slot;
        after.cockpit.lamps = change > 4 ? LAMP_ECM : 0;
        if (change > 5)
            after.contacts = &named;
        assert_true(difference(*state, before, after) > 20);
        after.contacts = &ship;
        before = after;
    }
}

static void an_arrow_points_to_a_hostile_that_is_out_of_view(void **state)
{
    Contact ship = contact_at(TYPE_KRAIT, (Vec3){-3000, 0, -500});
    ship.marks = MARK_HOSTILE;
    Canvas canvas = picture_of(*state, view_state_with(&ship, 1));
    assert_true(pixels_lit(&canvas, (Rect){10, HEIGHT / 2 - 10, 45, 20}) > 25);
    assert_true(pixels_lit(&canvas, (Rect){WIDTH - 55, HEIGHT / 2 - 10, 45, 20}) < 10);
    canvas_destroy(&canvas);
}

static void a_nearer_cloaked_ship_does_not_take_the_arrow_away(void **state)
{
    Contact ships[] = {contact_at(TYPE_KRAIT, (Vec3){-3000, 0, -500}),
                       contact_at(TYPE_COUGAR, (Vec3){0, 0, -500})};
    ships[0].marks = ships[1].marks = MARK_HOSTILE;
    assert_int_equal(difference(*state, view_state_with(ships, 2), view_state_with(ships, 1)), 0);
    assert_int_equal(difference(*state, view_state_with(ships + 1, 1), view_state_with(NULL, 0)),
                     0);
}

static void names_in_a_crowd_hide_no_ship_and_no_mark(void **state)
{
    enum { SHIPS = 30 };
    Rng rng = {5};
    for (int round = 0; round < 8; round++) {
        Contact nameless[SHIPS], named[SHIPS];
        for (int i = 0; i < SHIPS; i++) {
            Vec3 at = {rng_real(&rng, 800, 4500), 0, 6000}; /* clear of the sights */
            at.y = rng_real(&rng, -2300, 2300);
            nameless[i] = contact_at(TYPE_COBRA_MK3, at);
            nameless[i].marks = MARK_HOSTILE;
            named[i] = nameless[i];
            named[i].name = "Commander Jameson";
        }
        Canvas empty = picture_of(*state, view_state_with(NULL, 0));
        Canvas before = picture_of(*state, view_state_with(nameless, SHIPS));
        Canvas after = picture_of(*state, view_state_with(named, SHIPS));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                if (pixel_grey(&before, x, y) > pixel_grey(&empty, x, y) + PIXEL_LIT / 2)
                    assert_int_equal(pixel_grey(&after, x, y), pixel_grey(&before, x, y));
        assert_true(pixels_differing(&before, &after) > 300);
        canvas_destroy(&empty);
        canvas_destroy(&before);
        canvas_destroy(&after);
    }
}

static void the_ship_in_the_sights_is_named_however_thick_the_crowd(void **state)
{
    Contact nameless[25], named[25];
    for (int i = 0; i < COUNT_OF(named); i++) {
        int column = i % 5 - 2, row = i / 5 - 2;
        nameless[i] = named[i] = contact_at(TYPE_COBRA_MK3, (Vec3){300 * column, 300 * row, 6000});
    }
    named[12].name = "Jameson";
    assert_true(difference(*state, view_state_with(named, 25), view_state_with(nameless, 25)) >
                100);
}

static void damage_flashes_on_the_side_that_was_hit_and_fades(void **state)
{
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    DamageFlash flash = {0};
    SpaceView view = {.damage = &flash};
    ViewState view_state = view_state_with(NULL, 0);
    space_draw(&canvas, *state, &view_state, &view);
    view_state.cockpit.aft_shield -= 9;
    space_draw(&canvas, *state, &view_state, &view);
    assert_true(pixel_grey(&canvas, 100, HEIGHT - 4) > 30);
    assert_int_equal(pixel_grey(&canvas, 100, 4), 0);
    view_state.time_s += 1;
    space_draw(&canvas, *state, &view_state, &view);
    assert_int_equal(pixel_grey(&canvas, 100, HEIGHT - 4), 0);
    canvas_destroy(&canvas);
}

static void an_explosion_shows_and_burns_out(void **state)
{
    Blast blast = {TYPE_VIPER, contact_at(TYPE_VIPER, (Vec3){0, 0, 2000}).pose, 0.5, 1};
    ViewState view_state = view_state_with(NULL, 0);
    view_state.blasts = &blast;
    view_state.blast_count = 1;
    assert_true(difference(*state, view_state, view_state_with(NULL, 0)) > 300);
    blast.age_s = BLAST_SECONDS;
    assert_int_equal(difference(*state, view_state, view_state_with(NULL, 0)), 0);
}

static void reduced_flashing_stops_the_suns_shimmer(void **state)
{
    Renderer *renderer = *state;
    Contact sun = contact_at(TYPE_SUN, (Vec3){0, 0, 100000});
    ViewState now = view_state_with(&sun, 1);
    ViewState later = now;
    later.time_s = 0.1;
    assert_true(difference(renderer, now, later) > 100);
    renderer->style.reduced_flashing = true;
    int changed = difference(renderer, now, later);
    renderer->style = (DisplayStyle){0};
    assert_int_equal(changed, 0);
}

static void every_look_changes_the_picture(void **state)
{
    static const DisplayStyle looks[] = {
        {0},
        {.theme = THEME_WHITE},
        {.theme = THEME_PHOSPHOR},
        {.beam = BEAM_RAY},
        {.beam = BEAM_LINE},
        {.sights = SIGHTS_CROSS},
        {.border = BORDER_WHITE},
        {.border = BORDER_NONE},
        {.colour_blind = true},
    };
    Renderer *renderer = *state;
    ViewState view_state = view_state_with(NULL, 0);
    view_state.cockpit.lasers[VIEW_FRONT] = LASER_MILITARY;
    view_state.firing = true;
    Canvas pictures[COUNT_OF(looks)];
    for (int i = 0; i < COUNT_OF(looks); i++) {
        renderer->style = looks[i];
        pictures[i] = picture_of(renderer, view_state);
    }
    renderer->style = (DisplayStyle){0};
    for (int i = 0; i < COUNT_OF(looks); i++) {
        for (int j = i + 1; j < COUNT_OF(looks); j++)
            assert_true(memcmp(canvas_row(&pictures[i], 0), canvas_row(&pictures[j], 0),
                               sizeof(uint32_t) * WIDTH * HEIGHT) != 0);
        canvas_destroy(&pictures[i]);
    }
}

static void the_chase_camera_shows_the_ship_and_tunnels_end_in_the_open(void **state)
{
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    ViewState view_state = view_state_with(NULL, 0);
    SpaceView view = {
        .outside = true, .eye = space_chase_eye(*state, view_state.type), .bare = true};
    space_draw(&canvas, *state, &view_state, &view);
    assert_true(pixels_lit(&canvas, (Rect){300, HEIGHT / 2, 200, HEIGHT / 2}) > 500);
    for (Tunnel tunnel = TUNNEL_LAUNCH; tunnel <= TUNNEL_HYPERSPACE; tunnel++) {
        space_draw_tunnel(&canvas, *state, tunnel, 0.3);
        assert_true(pixels_lit(&canvas, canvas_bounds(&canvas)) > 3000);
        space_draw_tunnel(&canvas, *state, tunnel, 1);
        assert_int_equal(pixels_lit(&canvas, canvas_bounds(&canvas)), 0);
    }
    canvas_destroy(&canvas);
}

static void nothing_crosses_the_divide_of_a_split_screen(void **state)
{
    static const double ranges[] = {0, 60, 400, 5000, BODY_RADIUS, 1e5, 1e300, NAN};
    Canvas canvas = canvas_create(160, 180);
    Canvas half = canvas_part(&canvas, (Rect){0, 60, 160, 60});
    Rng rng = {3};
    for (int round = 0; round < 600; round++) {
        Contact contact = contact_at(rng_between(&rng, 1, TYPE_COUNT - 1), (Vec3){0});
        Vec3 at = vec_scale(rng_direction(&rng), ranges[round % COUNT_OF(ranges)]);
        contact.pose = pose_facing(at, rng_direction(&rng), (Vec3){0, 1, 0});
        contact.marks = (uint8_t)rng_below(&rng, 1 << MARK_BITS);
        contact.name = "Jameson";
        ViewState view_state = view_state_with(&contact, 1);
        view_state.firing = true;
        view_state.blasts = &(Blast){TYPE_PYTHON, contact.pose, 0.1, round};
        view_state.blast_count = 1;
        space_draw(&half, *state, &view_state, &(SpaceView){.zoom = 2});
    }
    assert_int_equal(pixels_lit(&canvas, canvas_bounds(&canvas)),
                     pixels_lit(&half, canvas_bounds(&half)));
    canvas_destroy(&canvas);
}

/* The pixels that a contact changes in the top `rows` of a view. */
static int marks_of(const Renderer *renderer, Contact contact, SpaceView view, int rows)
{
    Canvas canvases[2], tops[2];
    for (int count = 0; count < 2; count++) {
        ViewState view_state = view_state_with(&contact, count);
        canvases[count] = canvas_create(WIDTH, HEIGHT);
        space_draw(&canvases[count], renderer, &view_state, &view);
        tops[count] = canvas_part(&canvases[count], (Rect){0, 0, WIDTH, rows});
    }
    int differing = pixels_differing(&tops[0], &tops[1]);
    canvas_destroy(&canvases[0]);
    canvas_destroy(&canvases[1]);
    return differing;
}

static void the_threat_arrow_keeps_below_a_panel(void **state)
{
    enum { PANEL = HEIGHT / 3 };
    Contact above = contact_at(TYPE_COBRA_MK3, (Vec3){0, 3000, 0});
    above.marks = MARK_HOSTILE;
    assert_true(marks_of(*state, above, (SpaceView){0}, PANEL) > 0);
    ViewState view_state = view_state_with(&above, 1);
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    Occupancy taken = {{{0, 0, WIDTH, PANEL}}, 1};
    space_draw_labels(&canvas, *state, &view_state, &(SpaceView){0}, &taken);
    assert_int_equal(pixels_lit(&canvas, (Rect){0, 0, WIDTH, PANEL}), 0);
    assert_true(pixels_lit(&canvas, canvas_bounds(&canvas)) > 0);
    canvas_destroy(&canvas);
}

static void the_outside_view_looks_through_a_station_astern_but_not_one_ahead(void **state)
{
    SpaceView view = {
        .outside = true, .eye = space_chase_eye(*state, TYPE_COBRA_MK3), .bare = true};
    for (int z = -100; z >= -1000; z -= 100)
        assert_int_equal(marks_of(*state, contact_at(TYPE_CORIOLIS, (Vec3){0, 0, z}), view, HEIGHT),
                         0);
    assert_true(marks_of(*state, contact_at(TYPE_CORIOLIS, (Vec3){0, 0, 200}), view, HEIGHT) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_far_side_of_a_hull_is_hidden),
        cmocka_unit_test(near_things_hide_far_ones_in_any_order),
        cmocka_unit_test(a_planet_hides_only_what_is_beyond_its_horizon),
        cmocka_unit_test(ships_near_and_far_show_against_black_and_against_the_sun),
        cmocka_unit_test(a_sun_is_round_at_the_edge_and_right_when_its_centre_is_behind),
        cmocka_unit_test(each_window_shows_its_own_side),
        cmocka_unit_test(dust_stands_still_while_the_ship_moves_and_turns),
        cmocka_unit_test(every_mark_shows_and_differs_in_greyscale),
        cmocka_unit_test(a_beam_aimed_dead_at_the_eye_still_shows),
        cmocka_unit_test(the_cockpit_shows_sights_hits_beam_lock_and_ecm),
        cmocka_unit_test(an_arrow_points_to_a_hostile_that_is_out_of_view),
        cmocka_unit_test(a_nearer_cloaked_ship_does_not_take_the_arrow_away),
        cmocka_unit_test(names_in_a_crowd_hide_no_ship_and_no_mark),
        cmocka_unit_test(the_ship_in_the_sights_is_named_however_thick_the_crowd),
        cmocka_unit_test(damage_flashes_on_the_side_that_was_hit_and_fades),
        cmocka_unit_test(an_explosion_shows_and_burns_out),
        cmocka_unit_test(reduced_flashing_stops_the_suns_shimmer),
        cmocka_unit_test(every_look_changes_the_picture),
        cmocka_unit_test(the_chase_camera_shows_the_ship_and_tunnels_end_in_the_open),
        cmocka_unit_test(nothing_crosses_the_divide_of_a_split_screen),
        cmocka_unit_test(the_threat_arrow_keeps_below_a_panel),
        cmocka_unit_test(the_outside_view_looks_through_a_station_astern_but_not_one_ahead),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
