/* Flight sticks, throttles and pedals, as SDL's virtual joysticks. */
#include "client/connection/split_screen.h"
#include "client/profile/preferences.h"
#include "common/rules/flight/flight.h"
#include "tests/support/check.h"

enum { AXES = 3, BUTTONS = 4, TOP_SPEED = 40 * SPEED_STEPS };

typedef struct {
    Preferences preferences;
    KeyLog keys;
    Joysticks sticks;
} Fixture;

static void pump(Fixture *fixture)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        keylog_event(&fixture->keys, &event);
        joysticks_event(&fixture->sticks, &fixture->preferences.sticks, &fixture->keys, &event);
    }
}

static void set_up(Fixture *fixture)
{
    SDL_Quit();
    SDL_SetHint(SDL_HINT_JOYSTICK_RAWINPUT, "0"); /* restarting it can crash under Wine */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    if (SDL_NumJoysticks() > 0)
        skip(); /* a real one would take a number */
    *fixture = (Fixture){0};
    PreferenceRows rows;
    OptionTable table = preferences_table(rows);
    options_reset(&table, &fixture->preferences);
    preferences_apply_to_keys(&fixture->preferences, BINDING_SET_MAIN, &fixture->keys);
    fixture->keys.contexts = CONTEXT_FLYING;
}

/* Its first axis rests at `rest`. */
static SDL_Joystick *plug(Fixture *fixture, SDL_JoystickType type, double rest)
{
    int device = SDL_JoystickAttachVirtual(type, AXES, BUTTONS, 1);
    SDL_Joystick *stick = SDL_JoystickOpen(device);
    SDL_JoystickSetVirtualAxis(stick, 0, (Sint16)(rest * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickClose(stick);
    SDL_FlushEvent(SDL_JOYAXISMOTION); /* of the moment before it was put there */
    pump(fixture);
    pump(fixture); /* what opening it reported */
    stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    assert_non_null(stick);
    return stick;
}

static void move(Fixture *fixture, SDL_Joystick *stick, int axis, double tilt)
{
    SDL_JoystickSetVirtualAxis(stick, axis, (Sint16)(tilt * SDL_JOYSTICK_AXIS_MAX));
    pump(fixture);
}

static void give(Fixture *fixture, AxisRole role, const char *axis)
{
    SDL_strlcpy(fixture->preferences.roles[role].axis, axis, sizeof(ControlText));
    preferences_apply_to_keys(&fixture->preferences, BINDING_SET_MAIN, &fixture->keys);
}

TEST(a_stick_off_centre_does_not_drift_and_full_tilt_is_full_rate)
{
    Fixture fixture;
    set_up(&fixture);
    SDL_Joystick *stick = plug(&fixture, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0.08);
    assert_int_equal(keylog_read(&fixture.keys).roll_axis, 0);
    SDL_JoystickSetVirtualButton(stick, 0, SDL_PRESSED);
    SDL_JoystickSetVirtualHat(stick, 0, SDL_HAT_LEFT);
    move(&fixture, stick, 0, -1);
    move(&fixture, stick, 1, 1);
    keylog_set(&fixture.keys, SDL_SCANCODE_SPACE, true);
    Input input = keylog_read(&fixture.keys);
    assert_true(input.roll_axis == -AXIS_MAX && input.pitch_axis == -AXIS_MAX);
    assert_int_equal(input.held, HELD_STICK | HELD_FIRE | HELD_FASTER);
    assert_int_equal(input.view, VIEW_LEFT);

    SDL_JoystickDetachVirtual(0);
    pump(&fixture);
    input = keylog_read(&fixture.keys);
    assert_true(input.roll_axis == 0 && input.held == (HELD_STICK | HELD_FASTER));
}

TEST(each_axis_has_its_own_dead_zone_curve_and_direction)
{
    Fixture fixture;
    set_up(&fixture);
    SDL_Joystick *stick = plug(&fixture, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
    fixture.preferences.roles[AXIS_ROLE_STICK_ROLL] =
        (AxisChoices){"Joy1 Axis 1 High", 20, 0, true};
    fixture.preferences.roles[AXIS_ROLE_STICK_PITCH] =
        (AxisChoices){"Joy1 Axis 2 High", 0, 100, false};
    preferences_apply_to_keys(&fixture.preferences, BINDING_SET_MAIN, &fixture.keys);
    move(&fixture, stick, 0, 0.6);
    move(&fixture, stick, 1, -0.5);
    Input input = keylog_read(&fixture.keys);
    assert_near(input.roll_axis, -AXIS_MAX / 2.0, 1);
    assert_near(input.pitch_axis, AXIS_MAX / 8.0, 1);
}

TEST(binding_picks_the_axis_that_moved_and_not_a_throttle_at_rest)
{
    Fixture fixture;
    set_up(&fixture);
    SDL_Joystick *throttle = plug(&fixture, SDL_JOYSTICK_TYPE_THROTTLE, 1);
    assert_int_equal(keylog_read(&fixture.keys).roll_axis, 0); /* though it is Joy1's first axis */
    Capture *capture = &fixture.keys.capture;
    capture_begin(capture, &fixture.keys.analog_input, true);
    move(&fixture, throttle, 0, 0.97);
    SDL_Joystick *pedals = plug(&fixture, SDL_JOYSTICK_TYPE_WHEEL, -1);
    assert_int_equal(capture->state, CAPTURE_LISTENING);
    move(&fixture, pedals, 2, 0.9);
    assert_string_equal(control_name(capture->binding.control).text, "Joy2 Axis 3 High");

    capture_begin(capture, &fixture.keys.analog_input, true);
    move(&fixture, pedals, 2, 0);
    move(&fixture, throttle, 0, -0.8);
    assert_int_equal(capture->state, CAPTURE_DONE);
    assert_string_equal(control_name(capture->binding.control).text, "Joy1 Axis 1 Low");
}

static int fly(Fixture *fixture, Motion *motion)
{
    Pose pose = POSE_ORIGIN;
    for (int tick = 0; tick < 2 * TOP_SPEED; tick++) {
        if (tick % 3 == 0) /* a slow frame rate */
            fixture->keys.analog_input.speed = motion->speed;
        fixture->keys.analog_input.top_speed = TOP_SPEED;
        Input input = keylog_read(&fixture->keys);
        flight_step_piloted(&pose, motion, &HANDLING_CLASSIC, &input);
    }
    return motion->speed;
}

TEST(a_throttle_sets_the_speed_until_a_key_takes_over)
{
    Fixture fixture;
    set_up(&fixture);
    plug(&fixture, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
    SDL_Joystick *throttle = plug(&fixture, SDL_JOYSTICK_TYPE_THROTTLE, 1);
    give(&fixture, AXIS_ROLE_THROTTLE, "Joy2 Axis 1 Low");
    Motion motion = {.speed = SPEED_STEPS};
    move(&fixture, throttle, 0, -1);
    assert_int_equal(fly(&fixture, &motion), TOP_SPEED);
    move(&fixture, throttle, 0, 0);
    assert_near(fly(&fixture, &motion), (TOP_SPEED + SPEED_STEPS) / 2.0, 2);
    assert_int_equal(keylog_read(&fixture.keys).held, 0);

    keylog_set(&fixture.keys, SDL_SCANCODE_SPACE, true);
    fly(&fixture, &motion);
    keylog_set(&fixture.keys, SDL_SCANCODE_SPACE, false);
    assert_int_equal(fly(&fixture, &motion), TOP_SPEED);
    move(&fixture, throttle, 0, 1);
    assert_int_equal(fly(&fixture, &motion), SPEED_STEPS);
}

TEST(a_device_keeps_its_number_in_any_order_of_plugging)
{
    Fixture fixture;
    set_up(&fixture);
    plug(&fixture, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
    plug(&fixture, SDL_JOYSTICK_TYPE_WHEEL, 0);
    JoystickModels remembered = fixture.preferences.sticks;

    set_up(&fixture);
    fixture.preferences.sticks = remembered;
    give(&fixture, AXIS_ROLE_PEDALS, "Joy2 Axis 3 High");
    SDL_Joystick *pedals = plug(&fixture, SDL_JOYSTICK_TYPE_WHEEL, 0);
    SDL_Joystick *stick = plug(&fixture, SDL_JOYSTICK_TYPE_FLIGHT_STICK, 0);
    move(&fixture, pedals, 2, 1);
    move(&fixture, stick, 1, -1);
    Input input = keylog_read(&fixture.keys);
    assert_true(input.roll_axis == AXIS_MAX && input.pitch_axis == AXIS_MAX);
}

TEST(a_combination_is_caught_and_every_control_has_a_name_to_save)
{
    Fixture fixture;
    set_up(&fixture);
    capture_begin(&fixture.keys.capture, &fixture.keys.analog_input, false);
    keylog_set(&fixture.keys, SDL_SCANCODE_LCTRL, true);
    keylog_set(&fixture.keys, SDL_SCANCODE_E, true);
    assert_int_equal(keylog_read(&fixture.keys).pressed, 0);
    assert_int_equal(fixture.keys.capture.binding.modifier, SDL_SCANCODE_LCTRL);
    assert_int_equal(fixture.keys.capture.binding.control, SDL_SCANCODE_E);
    for (int control = 1; control < CONTROL_COUNT; control++) {
        ControlText name = control_name((Control)control);
        if (name.text[0]) /* a trigger has no negative half */
            assert_int_equal(control_from_name(name.text), control);
    }
}

static void pump_split(Split *split)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        split_event(split, &event);
}

TEST(each_split_screen_player_flies_the_stick_that_they_chose)
{
    Fixture fixture;
    set_up(&fixture);
    Split split = {0};
    split_apply_preferences(&split, &fixture.preferences);
    split.keys[0].contexts = split.keys[1].contexts = CONTEXT_FLYING;
    SDL_Joystick *stick = SDL_JoystickOpen(
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_FLIGHT_STICK, AXES, BUTTONS, 1));
    pump_split(&split);
    for (int owner = 1; owner >= 0; owner--) {
        assert_string_equal(split_device_name(&split, owner).text, "Stick 1");
        assert_string_equal(split_device_name(&split, 1 - owner).text, "Keyboard");
        for (int pushed = 0; pushed < 2; pushed++) {
            SDL_JoystickSetVirtualAxis(stick, 0, pushed ? SDL_JOYSTICK_AXIS_MAX : 1000);
            SDL_JoystickSetVirtualButton(stick, 0, (Uint8)pushed);
            pump_split(&split);
        }
        Input own = keylog_read(&split.keys[owner]), other = keylog_read(&split.keys[1 - owner]);
        assert_true(own.roll_axis > 0 && (own.held & HELD_FIRE));
        assert_true(other.roll_axis == 0 && !(other.held & HELD_FIRE));
        split_step_device(&split, 0, 1);
    }
    SDL_JoystickClose(stick);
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
        cmocka_unit_test(each_split_screen_player_flies_the_stick_that_they_chose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
