#include "client/connection/connection.h"
#include "client/profile/preferences.h"
#include "tests/support/check.h"

static KeyLog flying(Scheme scheme)
{
    KeyLog log;
    keylog_init(&log, scheme);
    Preferences preferences;
    PreferenceRows rows;
    OptionTable table = preferences_table(rows);
    options_reset(&table, &preferences);
    preferences.scheme = scheme;
    preferences_apply_to_keys(&preferences, BINDING_SET_MAIN, &log);
    log.contexts = CONTEXT_FLYING;
    return log;
}

static void key(KeyLog *log, SDL_Scancode code, bool down)
{
    keylog_event(log, &(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                           .keysym.scancode = code}});
}

static void tap(KeyLog *log, SDL_Scancode code)
{
    key(log, code, true);
    key(log, code, false);
}

static void tilt(KeyLog *log, SDL_JoystickID pad, Uint8 axis, double share)
{
    keylog_event(log, &(SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                             .which = pad,
                                             .axis = axis,
                                             .value = (Sint16)(share * SDL_JOYSTICK_AXIS_MAX)}});
}

static void keys_held_together_all_register(void **state)
{
    (void)state;
    KeyLog log = flying(SCHEME_STANDARD);
    const char *names[] = {"X", ".", "A", "/", "M", "E", "2"};
    for (size_t i = 0; i < SDL_arraysize(names); i++)
        key(&log, SDL_GetScancodeFromName(names[i]), true);
    Input first = keylog_read(&log), second = keylog_read(&log);
    assert_int_equal(first.held, HELD_CLIMB | HELD_ROLL_RIGHT | HELD_FIRE | HELD_SLOWER);
    assert_int_equal(first.pressed, PRESS_FIRE_MISSILE | PRESS_ECM);
    assert_int_equal(first.view, VIEW_REAR);
    assert_int_equal(second.held, first.held);
    assert_int_equal(second.pressed, 0);
}

static void each_tap_acts_once_even_in_a_frame_with_no_tick(void **state)
{
    (void)state;
    KeyLog log = flying(SCHEME_STANDARD);
    tap(&log, SDL_SCANCODE_A);
    tap(&log, SDL_SCANCODE_M);
    tap(&log, SDL_SCANCODE_M);
    keylog_begin_frame(&log, 0.004);
    Input ticks[] = {keylog_read(&log), {0}, {0}};
    ticks[1] = keylog_read(&log);
    ticks[2] = keylog_read(&log);
    assert_int_equal(ticks[0].held, HELD_FIRE);
    assert_int_equal(ticks[1].held, 0);
    assert_int_equal(ticks[0].pressed, PRESS_FIRE_MISSILE);
    assert_int_equal(ticks[1].pressed, PRESS_FIRE_MISSILE);
    assert_int_equal(ticks[2].pressed, 0);
}

static void losing_focus_releases_everything(void **state)
{
    (void)state;
    KeyLog log = flying(SCHEME_STANDARD);
    key(&log, SDL_SCANCODE_LEFT, true);
    key(&log, SDL_SCANCODE_A, true);
    assert_int_equal(keylog_read(&log).held, HELD_ROLL_LEFT | HELD_FIRE);
    keylog_event(&log, &(SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                               .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    Input input = keylog_read(&log);
    assert_int_equal(input.held, HELD_STICK); /* centred, so the roll stops dead */
    assert_int_equal(input.roll_axis, 0);
}

static void a_chord_hides_the_plain_meaning(void **state)
{
    (void)state;
    KeyLog log = flying(SCHEME_STANDARD);
    key(&log, SDL_SCANCODE_RCTRL, true);
    tap(&log, SDL_SCANCODE_E);
    assert_int_equal(keylog_read(&log).pressed, PRESS_ESCAPE_POD);
}

static void menus_and_typing_do_not_fly_the_ship(void **state)
{
    (void)state;
    KeyLog log = flying(SCHEME_STANDARD);
    log.contexts = CONTEXT_MENU;
    log.typing = true;
    key(&log, SDL_SCANCODE_DOWN, true);
    tap(&log, SDL_SCANCODE_SPACE);
    assert_int_equal(keylog_read(&log).held, 0);
    assert_false(keylog_take(&log, ACTION_ALTERNATE));
    assert_true(keylog_take(&log, ACTION_DOWN));
    assert_false(keylog_take(&log, ACTION_DOWN));
    keylog_begin_frame(&log, 0.1);
    assert_false(keylog_take(&log, ACTION_DOWN));
    keylog_begin_frame(&log, 0.5);
    assert_true(keylog_take(&log, ACTION_DOWN));
}

static void a_stick_has_no_drift_and_full_travel(void **state)
{
    (void)state;
    KeyLog log = flying(SCHEME_STANDARD);
    tilt(&log, 0, SDL_CONTROLLER_AXIS_LEFTX, 0.08);
    assert_int_equal(keylog_read(&log).roll_axis, 0);
    tilt(&log, 0, SDL_CONTROLLER_AXIS_LEFTX, 1);
    tilt(&log, 0, SDL_CONTROLLER_AXIS_LEFTY, -1);
    tilt(&log, 0, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    key(&log, SDL_SCANCODE_SPACE, true);
    Input input = keylog_read(&log);
    assert_int_equal(input.roll_axis, AXIS_MAX);
    assert_int_equal(input.pitch_axis, AXIS_MAX);
    assert_int_equal(input.held, HELD_STICK | HELD_FIRE | HELD_FASTER);

    keylog_event(&log, &(SDL_Event){.type = SDL_CONTROLLERDEVICEREMOVED});
    input = keylog_read(&log);
    assert_int_equal(input.held, HELD_STICK | HELD_FASTER);
    assert_true(input.roll_axis == 0 && input.pitch_axis == 0);
}

static void a_logger_hears_only_its_own_gamepad(void **state)
{
    (void)state;
    KeyLog log = flying(SCHEME_GAMEPAD);
    log.pad = 1;
    tilt(&log, 2, SDL_CONTROLLER_AXIS_LEFTX, 1);
    assert_int_equal(keylog_read(&log).roll_axis, 0);
    tilt(&log, 1, SDL_CONTROLLER_AXIS_LEFTX, 1);
    assert_int_equal(keylog_read(&log).roll_axis, AXIS_MAX);
}

/* The whole roll, in ticks at the full rate, and how many ticks it outlasts the hand. */
static double mouse_roll(int frames, int px, int ticks_per_frame, int *late_ticks)
{
    KeyLog log = flying(SCHEME_MODERN);
    int total = 0;
    for (int frame = 0; frame < frames; frame++) {
        keylog_event(&log, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = px}});
        for (int tick = 0; tick < ticks_per_frame; tick++)
            total += keylog_read(&log).roll_axis;
    }
    *late_ticks = 0;
    for (Input input; (input = keylog_read(&log)).roll_axis; total += input.roll_axis)
        *late_ticks += input.roll_axis > AXIS_MAX / 10;
    return (double)total / AXIS_MAX;
}

static void the_ship_turns_as_far_as_the_mouse_went_and_stops_with_it(void **state)
{
    (void)state;
    int late;
    double slowly = mouse_roll(60, 2, 1, &late);
    assert_in_range(late, 0, 3);
    assert_near(mouse_roll(24, 5, 1, &late), slowly, 0.3);
    assert_near(mouse_roll(15, 8, 4, &late), slowly, 0.3);
    assert_true(mouse_roll(1, 5000, 1, &late) > 10);
    assert_in_range(late, 0, 18);

    KeyLog log = flying(SCHEME_MODERN);
    keylog_event(&log, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = 99, .yrel = -99}});
    Input input = keylog_read(&log);
    assert_true(input.roll_axis == AXIS_MAX && input.pitch_axis == -AXIS_MAX);
    keylog_event(&log, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = -3}});
    assert_true(keylog_read(&log).roll_axis < 0);
}

static void every_scheme_binds_every_action_without_conflict(void **state)
{
    (void)state;
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        Bindings sets[BINDING_SET_COUNT] = {0};
        binding_set_init(&sets[BINDING_SET_MAIN], BINDING_SET_MAIN, scheme);
        for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
            Action other = binding_set_first_conflict(sets, BINDING_SET_MAIN, action).action;
            if (!sets[BINDING_SET_MAIN].of[action][0].control || other)
                fail_msg("%s: '%s' is unbound or shares a key with '%s'", SCHEME_NAMES[scheme],
                         action_spec(action)->label, action_spec(other)->label);
        }
    }
}

static void rebinding_is_checked(void **state)
{
    (void)state;
    Bindings bindings;
    bindings_init(&bindings, SCHEME_STANDARD);
    assert_false(bindings_set(&bindings, ACTION_FIRE, "Z|Nonsense"));
    assert_int_equal(bindings.of[ACTION_FIRE][0].control, SDL_SCANCODE_A);
    assert_true(bindings_set(&bindings, ACTION_FIRE, "e|Keypad +|pad lb+pad rt"));
    assert_int_equal(bindings_find_conflict(&bindings, ACTION_FIRE, bindings.of[ACTION_FIRE][0]),
                     ACTION_ECM);
    assert_int_equal(bindings_find_conflict(&bindings, ACTION_FAVOURITE,
                                            (Binding){.control = SDL_SCANCODE_SPACE}),
                     ACTION_ALTERNATE);
    assert_string_equal(bindings_label(&bindings, ACTION_FIRE, DEVICE_PAD, 1).text, "LB+RT");
}

TEST(the_click_that_leaves_a_menu_fires_no_laser)
{
    KeyLog keys;
    Control left = control_from_name("Mouse Left");
    keylog_init(&keys, SCHEME_MODERN);
    keylog_set_contexts(&keys, CONTEXT_MENU);
    keylog_set(&keys, left, true);
    keylog_set_contexts(&keys, CONTEXT_FLYING);
    assert_false(keylog_read(&keys).held & HELD_FIRE);

    keylog_set(&keys, left, false);
    keylog_set(&keys, left, true);
    keylog_read(&keys);
    keylog_set_contexts(&keys, CONTEXT_FLYING);
    assert_true(keylog_read(&keys).held & HELD_FIRE);
}

TEST(a_key_pressed_with_no_ship_does_not_act_on_the_next_one)
{
    KeyLog keys;
    Connection connection;
    keylog_init(&keys, SCHEME_STANDARD);
    connection_init(&connection, NULL, &keys);
    keylog_press(&keys, ACTION_ECM);
    keylog_press(&keys, ACTION_ECM);
    assert_int_equal(keylog_read(&keys).pressed, PRESS_ECM);
    connection_update(&connection, 1);
    assert_int_equal(keylog_read(&keys).pressed, 0);
}

static void assert_avoids_ctrl(BindingSet set, Scheme scheme)
{
    Bindings usual, moved;
    binding_set_init(&usual, set, scheme);
    moved = usual;
    bindings_avoid_ctrl(&moved);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        assert_int_equal(!moved.of[action][0].control, !usual.of[action][0].control);
        for (int i = 0; i < BINDINGS_PER_ACTION && action != ACTION_PASTE; i++) {
            Binding binding = moved.of[action][i];
            assert_int_not_equal(binding.modifier, SDL_SCANCODE_LCTRL);
            assert_int_not_equal(binding.control, SDL_SCANCODE_LCTRL);
            assert_int_not_equal(binding.control, SDL_SCANCODE_RCTRL);
            if (binding.modifier == SDL_SCANCODE_LSHIFT)
                assert_int_equal(bindings_find_conflict(&moved, action, binding), ACTION_NONE);
        }
    }
}

TEST(in_a_browser_only_paste_uses_ctrl_and_every_action_keeps_a_key)
{
    for (BindingSet set = 0; set < BINDING_SET_COUNT; set++)
        for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++)
            assert_avoids_ctrl(set, scheme);
}

TEST(a_key_with_a_modifier_is_not_the_bare_key_unless_the_modifier_is_a_control)
{
    for (SDL_Scancode held = SDL_SCANCODE_LCTRL; held <= SDL_SCANCODE_RGUI; held++) {
        KeyLog keys = flying(SCHEME_STANDARD);
        key(&keys, held, true);
        tap(&keys, SDL_SCANCODE_M);
        assert_int_equal(keylog_read(&keys).pressed, 0);
        bindings_add(&keys.bindings, ACTION_FIRE, (Binding){.control = (Control)held});
        tap(&keys, SDL_SCANCODE_M);
        assert_int_equal(keylog_read(&keys).pressed, PRESS_FIRE_MISSILE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_browser_only_paste_uses_ctrl_and_every_action_keeps_a_key),
        cmocka_unit_test(keys_held_together_all_register),
        cmocka_unit_test(each_tap_acts_once_even_in_a_frame_with_no_tick),
        cmocka_unit_test(losing_focus_releases_everything),
        cmocka_unit_test(a_chord_hides_the_plain_meaning),
        cmocka_unit_test(menus_and_typing_do_not_fly_the_ship),
        cmocka_unit_test(a_stick_has_no_drift_and_full_travel),
        cmocka_unit_test(a_logger_hears_only_its_own_gamepad),
        cmocka_unit_test(the_ship_turns_as_far_as_the_mouse_went_and_stops_with_it),
        cmocka_unit_test(every_scheme_binds_every_action_without_conflict),
        cmocka_unit_test(rebinding_is_checked),
        cmocka_unit_test(the_click_that_leaves_a_menu_fires_no_laser),
        cmocka_unit_test(a_key_pressed_with_no_ship_does_not_act_on_the_next_one),
        cmocka_unit_test(
            a_key_with_a_modifier_is_not_the_bare_key_unless_the_modifier_is_a_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
