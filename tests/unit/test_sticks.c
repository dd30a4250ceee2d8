/* Flight sticks, throttles and pedals, as SDL's virtual joysticks. */
#include "client/profile/preferences.h"
#include "common/rules/flight/flight.h"
#include "tests/support/check.h"

enum { AXES = 3, BUTTONS = 4, TOP_SPEED = 40 * SPEED_STEPS };

typedef struct {
    Preferences preferences;
    KeyLog keys;
    Sticks sticks;
} Rig;

static void pump(Rig *rig)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        keylog_event(&rig->keys, &event);
        sticks_event(&rig->sticks, &rig->preferences.sticks, &rig->keys, &event);
    }
}

static void set_up(Rig *rig)
{
    SDL_Quit();
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    if (SDL_NumJoysticks() > 0)
        skip(); /* a real one would take a number */
    *rig = (Rig){0};
    PreferenceRows rows;
    OptionTable table = preferences_table(rows);
    options_reset(&table, &rig->preferences);
    preferences_apply_to_keys(&rig->preferences, KEY_SET_USUAL, &rig->keys);
    rig->keys.when = WHEN_FLYING;
}

/* Its first axis rests at `rest`. */
static SDL_Joystick *plug(Rig *rig, SDL_JoystickType type, double rest)
{
    int device = SDL_JoystickAttachVirtual(type, AXES, BUTTONS, 1);
    SDL_Joystick *stick = SDL_JoystickOpen(device);
    SDL_JoystickSetVirtualAxis(stick, 0, (Sint16)(rest * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickClose(stick);
    SDL_FlushEvent(SDL_JOYAXISMOTION); /* of the moment before it was put there */
    pump(rig);
    pump(rig); /* what opening it reported */
    stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    assert_non_null(stick);
    return stick;
}

static void move(Rig *rig, SDL_Joystick *stick, int axis, double tilt)
{
    SDL_JoystickSetVirtualAxis(stick, axis, (Sint16)(tilt * SDL_JOYSTICK_AXIS_MAX));
    pump(rig);
}

static void give(Rig *rig, Lever lever, const char *axis)
{
    SDL_strlcpy(rig->preferences.levers[lever].axis, axis, sizeof(ControlText));
    preferences_apply_to_keys(&rig->preferences, KEY_SET_USUAL, &rig->keys);
}

TEST(a_stick_off_centre_does_not_drift_and_full_tilt_is_full_rate)
{
    Rig rig;
    set_up(&rig);
    SDL_Joystick *stick = plug(&rig, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0.08);
    assert_int_equal(keylog_read(&rig.keys).roll_axis, 0);
    SDL_JoystickSetVirtualButton(stick, 0, SDL_PRESSED);
    SDL_JoystickSetVirtualHat(stick, 0, SDL_HAT_LEFT);
    move(&rig, stick, 0, -1);
    move(&rig, stick, 1, 1);
    keylog_set(&rig.keys, SDL_SCANCODE_SPACE, true);
    Input input = keylog_read(&rig.keys);
    assert_true(input.roll_axis == -AXIS_MAX && input.pitch_axis == -AXIS_MAX);
    assert_int_equal(input.held, HELD_STICK | HELD_FIRE | HELD_FASTER);
    assert_int_equal(input.view, VIEW_LEFT);

    SDL_JoystickDetachVirtual(0);
    pump(&rig);
    input = keylog_read(&rig.keys);
    assert_true(input.roll_axis == 0 && input.held == (HELD_STICK | HELD_FASTER));
}

TEST(each_axis_has_its_own_dead_zone_curve_and_direction)
{
    Rig rig;
    set_up(&rig);
    SDL_Joystick *stick = plug(&rig, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
    rig.preferences.levers[LEVER_STICK_ROLL] = (LeverChoices){"Joy1 Axis 1 High", 20, 0, true};
    rig.preferences.levers[LEVER_STICK_PITCH] = (LeverChoices){"Joy1 Axis 2 High", 0, 100, false};
    preferences_apply_to_keys(&rig.preferences, KEY_SET_USUAL, &rig.keys);
    move(&rig, stick, 0, 0.6);
    move(&rig, stick, 1, -0.5);
    Input input = keylog_read(&rig.keys);
    assert_near(input.roll_axis, -AXIS_MAX / 2.0, 1);
    assert_near(input.pitch_axis, AXIS_MAX / 8.0, 1);
}

TEST(binding_picks_the_axis_that_moved_and_not_a_throttle_at_rest)
{
    Rig rig;
    set_up(&rig);
    SDL_Joystick *throttle = plug(&rig, SDL_JOYSTICK_TYPE_THROTTLE, 1);
    assert_int_equal(keylog_read(&rig.keys).roll_axis, 0); /* though it is Joy1's first axis */
    Capture *capture = &rig.keys.capture;
    capture_begin(capture, &rig.keys.analog_input, true);
    move(&rig, throttle, 0, 0.97);
    SDL_Joystick *pedals = plug(&rig, SDL_JOYSTICK_TYPE_WHEEL, -1);
    assert_int_equal(capture->state, CAPTURE_LISTENING);
    move(&rig, pedals, 2, 0.9);
    assert_string_equal(control_name(capture->binding.control).text, "Joy2 Axis 3 High");

    capture_begin(capture, &rig.keys.analog_input, true);
    move(&rig, pedals, 2, 0);
    move(&rig, throttle, 0, -0.8);
    assert_int_equal(capture->state, CAPTURE_CAUGHT);
    assert_string_equal(control_name(capture->binding.control).text, "Joy1 Axis 1 Low");
}

static int fly(Rig *rig, Motion *motion)
{
    Pose pose = POSE_ORIGIN;
    for (int tick = 0; tick < 2 * TOP_SPEED; tick++) {
        if (tick % 3 == 0) /* a slow frame rate */
            rig->keys.analog_input.speed = motion->speed;
        rig->keys.analog_input.top_speed = TOP_SPEED;
        Input input = keylog_read(&rig->keys);
        flight_step_piloted(&pose, motion, &HANDLING_CLASSIC, &input);
    }
    return motion->speed;
}

TEST(a_throttle_sets_the_speed_until_a_key_takes_over)
{
    Rig rig;
    set_up(&rig);
    plug(&rig, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
    SDL_Joystick *throttle = plug(&rig, SDL_JOYSTICK_TYPE_THROTTLE, 1);
    give(&rig, LEVER_THROTTLE, "Joy2 Axis 1 Low");
    Motion motion = {.speed = SPEED_STEPS};
    move(&rig, throttle, 0, -1);
    assert_int_equal(fly(&rig, &motion), TOP_SPEED);
    move(&rig, throttle, 0, 0);
    assert_near(fly(&rig, &motion), (TOP_SPEED + SPEED_STEPS) / 2.0, 2);
    assert_int_equal(keylog_read(&rig.keys).held, 0);

    keylog_set(&rig.keys, SDL_SCANCODE_SPACE, true);
    fly(&rig, &motion);
    keylog_set(&rig.keys, SDL_SCANCODE_SPACE, false);
    assert_int_equal(fly(&rig, &motion), TOP_SPEED);
    move(&rig, throttle, 0, 1);
    assert_int_equal(fly(&rig, &motion), SPEED_STEPS);
}

TEST(a_device_keeps_its_number_in_any_order_of_plugging)
{
    Rig rig;
    set_up(&rig);
    plug(&rig, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
    plug(&rig, SDL_JOYSTICK_TYPE_WHEEL, 0);
    StickModels remembered = rig.preferences.sticks;

    set_up(&rig);
    rig.preferences.sticks = remembered;
    give(&rig, LEVER_PEDALS, "Joy2 Axis 3 High");
    SDL_Joystick *pedals = plug(&rig, SDL_JOYSTICK_TYPE_WHEEL, 0);
    SDL_Joystick *stick = plug(&rig, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
    move(&rig, pedals, 2, 1);
    move(&rig, stick, 1, -1);
    Input input = keylog_read(&rig.keys);
    assert_true(input.roll_axis == AXIS_MAX && input.pitch_axis == AXIS_MAX);
}

TEST(a_combination_is_caught_and_every_control_has_a_name_to_save)
{
    Rig rig;
    set_up(&rig);
    capture_begin(&rig.keys.capture, &rig.keys.analog_input, false);
    keylog_set(&rig.keys, SDL_SCANCODE_LCTRL, true);
    keylog_set(&rig.keys, SDL_SCANCODE_E, true);
    assert_int_equal(keylog_read(&rig.keys).pressed, 0);
    assert_int_equal(rig.keys.capture.binding.modifier, SDL_SCANCODE_LCTRL);
    assert_int_equal(rig.keys.capture.binding.control, SDL_SCANCODE_E);
    for (int control = 1; control < CONTROL_COUNT; control++) {
        ControlText name = control_name((Control)control);
        if (name.text[0]) /* a trigger has no negative half */
            assert_int_equal(control_named(name.text), control);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stick_off_centre_does_not_drift_and_full_tilt_is_full_rate),
        cmocka_unit_test(each_axis_has_its_own_dead_zone_curve_and_direction),
        cmocka_unit_test(binding_picks_the_axis_that_moved_and_not_a_throttle_at_rest),
        cmocka_unit_test(a_throttle_sets_the_speed_until_a_key_takes_over),
        cmocka_unit_test(a_device_keeps_its_number_in_any_order_of_plugging),
        cmocka_unit_test(a_combination_is_caught_and_every_control_has_a_name_to_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
