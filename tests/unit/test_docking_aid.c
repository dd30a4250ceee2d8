#include "client/render/camera.h"
#include "client/render/docking_aid.h"
#include "common/rules/flight/approach.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

/* Whether a pointer shows on the dial at `angle`, clockwise from the right wing, with the slot's
 * right-hand end `rolled` below that wing. */
static bool pointer_at(const Renderer *renderer, double rolled, double angle, double range,
                       uint8_t lamps)
{
    Contact station = contact_at(TYPE_CORIOLIS, (Vec3){0, 0, range});
    station.pose =
        pose_facing(station.pose.position, (Vec3){0, 0, -1}, (Vec3){cos(rolled), -sin(rolled), 0});
    assert_near(approach_roll_error(&station.pose), rolled, 1e-9);
    ViewState view_state = view_state_with(&station, 1);
    view_state.cockpit.lamps = lamps;
    Canvas canvas = canvas_create(800, 400);
    space_draw(&canvas, renderer, &view_state, &(SpaceView){0});
    Camera camera = camera_on(&canvas);
    double out = 0.18 * camera.focal;
    int grey = pixel_grey(&canvas, (int)(camera.centre.x + out * cos(angle)),
                          (int)(camera.centre.y + out * sin(angle)));
    canvas_destroy(&canvas);
    return grey > PIXEL_LIT;
}

static void the_pointers_follow_the_slot(void **state)
{
    assert_true(pointer_at(*state, 0.9, 0.9, 2200, 0));
    assert_false(pointer_at(*state, 0.9, -0.9, 2200, 0));
    assert_true(pointer_at(*state, -0.3, -0.3, 2200, 0));
}

static void the_dial_shows_only_near_the_slot_and_by_hand(void **state)
{
    assert_false(pointer_at(*state, 0.9, 0.9, 4000, 0));
    assert_false(pointer_at(*state, 0.9, 0.9, 2200, LAMP_AUTOPILOT));
}

static const char *advice(Vec3 position, Vec3 nose, double rolled, int stick)
{
    Contact station = contact_at(TYPE_DODO, position);
    station.pose = pose_facing(position, nose, (Vec3){cos(rolled), -sin(rolled), 0});
    ViewState view_state = view_state_with(&station, 1);
    view_state.motion.roll = (int16_t)stick;
    return docking_aid_advice(&view_state);
}

TEST(the_advice_names_the_first_fault_and_allows_for_a_roll_under_way)
{
    const Vec3 ahead = {0, 0, 1000}, facing = {0, 0, -1};
    assert_string_equal(advice(ahead, (Vec3){0, 0.6, -0.8}, 1, 0), "LINE UP WITH THE GATES");
    assert_string_equal(advice((Vec3){150, 0, 1000}, facing, 1, 0), "CENTRE THE SLOT");
    assert_string_equal(advice(ahead, facing, -1, 0), "ROLL LEFT");
    assert_string_equal(advice(ahead, facing, 0.4, 0), "ROLL RIGHT");
    assert_string_equal(advice(ahead, facing, 0.4, 300), "ON COURSE");
    assert_string_equal(advice(ahead, (Vec3){0, 0, 1}, 0, 0), "THE SLOT IS ON THE FAR SIDE");
    assert_string_equal(advice((Vec3){0, 0, -1000}, (Vec3){0, 0, 1}, 0, 0), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pointers_follow_the_slot),
        cmocka_unit_test(the_dial_shows_only_near_the_slot_and_by_hand),
        cmocka_unit_test(the_advice_names_the_first_fault_and_allows_for_a_roll_under_way),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
