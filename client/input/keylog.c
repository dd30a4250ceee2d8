#include "client/input/keylog.h"

#include <string.h>

static const double REPEAT_DELAY_S = 0.35, REPEAT_PERIOD_S = 0.06;
/* An axis acts as a button, with hysteresis between these two deflections. */
static const double AXIS_DOWN = 0.55, AXIS_UP = 0.4;

void keylog_init(KeyLog *log, Scheme scheme)
{
    *log = (KeyLog){.input_settings = {.mouse_gain = 1, .damping = true, .recentre = true},
                    .pad = KEYLOG_ANY_PAD};
    bindings_init(&log->bindings, scheme);
    log->pad_in_use = log->bindings.pad_first;
}

void keylog_set_contexts(KeyLog *log, unsigned contexts)
{
    for (int button = CONTROL_FIRST_MOUSE; button < CONTROL_FIRST_PAD && contexts != log->contexts;
         button++)
        log->down[button] = false;
    log->contexts = contexts;
}

static bool is_active(const KeyLog *log, Action action)
{
    const ActionSpec *spec = action_spec(action);
    return (spec->contexts & log->contexts) || (spec->held && (log->contexts & CONTEXT_STEERING));
}

/* Whether a control flies the ship while a menu is open, and so must not work the menu too. */
static bool steers_under_menu(const KeyLog *log, Control control)
{
    if (!(log->contexts & CONTEXT_STEERING))
        return false;
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; action_spec(action)->held && i < BINDINGS_PER_ACTION; i++)
            if (log->bindings.of[action][i].control == control)
                return true;
    return control_axis(control) >= 0;
}

/* The right-hand Ctrl, Shift and Alt follow the left-hand ones by four scancodes. */
static bool modifier_down(const KeyLog *log, Control modifier)
{
    bool has_twin = modifier >= SDL_SCANCODE_LCTRL && modifier <= SDL_SCANCODE_LALT;
    return log->down[modifier] ||
           (has_twin && log->down[modifier + SDL_SCANCODE_RCTRL - SDL_SCANCODE_LCTRL]);
}

/* The held modifier that forms a chord with `control` in the active contexts, or CONTROL_NONE. */
static Control find_chord(const KeyLog *log, Control control)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; i < BINDINGS_PER_ACTION; i++) {
            Binding binding = log->bindings.of[action][i];
            if (binding.control == control && binding.modifier && is_active(log, action) &&
                modifier_down(log, binding.modifier))
                return binding.modifier;
        }
    return CONTROL_NONE;
}

static bool is_bound_alone(const KeyLog *log, Control control)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; i < BINDINGS_PER_ACTION; i++)
            if (log->bindings.of[action][i].control == control)
                return true;
    return false;
}

/* A Ctrl, Shift, Alt or system key that is down, and so keeps `key` from acting as the bare key; or
 * CONTROL_NONE. One that the player has made a control in its own right does not count. */
static Control find_held_modifier(const KeyLog *log, Control key)
{
    if (key >= CONTROL_FIRST_MOUSE || log->bindings.shared_keyboard || log->typing)
        return CONTROL_NONE;
    for (int held = SDL_SCANCODE_LCTRL; held <= SDL_SCANCODE_RGUI; held++)
        if (log->down[held] && held != key && !is_bound_alone(log, (Control)held))
            return (Control)held;
    return CONTROL_NONE;
}

static void count(uint8_t *counter)
{
    if (*counter < UINT8_MAX)
        ++*counter;
}

void keylog_press(KeyLog *log, Action action)
{
    const ActionSpec *spec = action_spec(action);
    count(&log->presses[action]);
    if (spec->press)
        count(&log->unsent[action]);
    if (spec->held)
        log->unsent[action] = 1;
    if (action_picks_view(action))
        log->view = (View)(action - ACTION_VIEW_FRONT);
    if (spec->repeats) {
        log->repeating = action;
        log->repeat_in_s = REPEAT_DELAY_S;
    }
}

void keylog_set(KeyLog *log, Control control, bool down)
{
    if (control == CONTROL_NONE || control >= CONTROL_COUNT || log->down[control] == down)
        return;
    log->down[control] = down;
    if (log->capture.state == CAPTURE_LISTENING) {
        capture_button(&log->capture, control, down);
        return;
    }
    if (!down)
        return;
    log->pad_in_use = control_device(control) == DEVICE_PAD;
    Control chord = find_chord(log, control);
    if (!chord)
        chord = find_held_modifier(log, control);
    log->chord[control] = chord;
    if (log->typing && !chord && control_is_printable(control))
        return;
    log->last_pressed = control;
    bool only_held = steers_under_menu(log, control);
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; i < BINDINGS_PER_ACTION && (action_spec(action)->held || !only_held); i++) {
            Binding binding = log->bindings.of[action][i];
            if (binding.control == control && binding.modifier == chord && is_active(log, action))
                keylog_press(log, action);
        }
}

void keylog_move_axis(KeyLog *log, int axis, Sint16 position)
{
    double tilt = (double)position / SDL_JOYSTICK_AXIS_MAX;
    analog_input_move_axis(&log->analog_input, axis, tilt);
    for (int positive = 0; positive < 2; positive++) {
        Control half = control_of_axis(axis, positive);
        keylog_set(log, half, (positive ? tilt : -tilt) > (log->down[half] ? AXIS_UP : AXIS_DOWN));
    }
    if (log->capture.state == CAPTURE_LISTENING)
        capture_axis(&log->capture, axis, tilt);
}

void keylog_unplug(KeyLog *log, Device device, int stick)
{
    for (int i = 0; i < CONTROL_COUNT; i++) {
        Control control = (Control)i;
        if (control_device(control) != device || control_stick(control) != stick)
            continue;
        log->down[control] = false;
        if (control_axis(control) >= 0)
            log->analog_input.axes[control_axis(control)] = (Axis){0};
    }
}

/* Setting `steering` stops the ship's turn at once, instead of letting it decay as after a key. */
static void release_all(KeyLog *log)
{
    memset(log->down, 0, sizeof log->down);
    log->analog_input = (AnalogInput){.steering = true};
}

static bool listens_to(const KeyLog *log, SDL_JoystickID pad)
{
    return log->pad == KEYLOG_ANY_PAD || log->pad == pad;
}

void keylog_event(KeyLog *log, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat)
            keylog_set(log, (Control)event->key.keysym.scancode, event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button <= SDL_BUTTON_X2)
            keylog_set(log, (Control)(CONTROL_FIRST_MOUSE + event->button.button - SDL_BUTTON_LEFT),
                       event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION:
        if (keylog_steers_by_mouse(log))
            analog_input_move_mouse(&log->analog_input, &log->input_settings, event->motion.xrel,
                                    event->motion.yrel);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (listens_to(log, event->cbutton.which) &&
            event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            keylog_set(log, (Control)(CONTROL_FIRST_PAD + event->cbutton.button),
                       event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (listens_to(log, event->caxis.which))
            keylog_move_axis(log, event->caxis.axis, event->caxis.value);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        if (listens_to(log, event->cdevice.which))
            keylog_unplug(log, DEVICE_PAD, -1);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            release_all(log);
        break;
    default:
        break;
    }
}

void keylog_begin_frame(KeyLog *log, double elapsed_s)
{
    memset(log->presses, 0, sizeof log->presses);
    log->last_pressed = CONTROL_NONE;
    log->repeat_in_s -= elapsed_s;
    if (!keylog_held(log, log->repeating)) {
        log->repeating = ACTION_NONE;
    } else if (log->repeat_in_s <= 0) {
        log->presses[log->repeating] = 1;
        log->repeat_in_s = REPEAT_PERIOD_S;
    }
}

bool keylog_take(KeyLog *log, Action action)
{
    if (!log->presses[action])
        return false;
    log->presses[action]--;
    return true;
}

bool keylog_held(const KeyLog *log, Action action)
{
    for (int i = 0; i < BINDINGS_PER_ACTION && is_active(log, action); i++) {
        Binding binding = log->bindings.of[action][i];
        if (log->down[binding.control] && log->chord[binding.control] == binding.modifier &&
            !(log->typing && control_is_printable(binding.control)))
            return true;
    }
    return false;
}

void keylog_drop_unsent(KeyLog *log)
{
    memset(log->unsent, 0, sizeof log->unsent);
}

Input keylog_read(void *log)
{
    KeyLog *keys = log;
    Input input = {.view = keys->view};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const ActionSpec *spec = action_spec(action);
        if (keys->unsent[action]) {
            keys->unsent[action]--;
            input.pressed |= spec->press;
            input.held |= spec->held;
        } else if (spec->held && keylog_held(keys, action)) {
            input.held |= spec->held;
        }
    }
    if (!keys->input_settings.damping)
        input.held |= HELD_NO_DAMPING;
    if (!keys->input_settings.recentre)
        input.held |= HELD_NO_RECENTRE;
    if (keys->contexts & CONTEXT_AT_CONTROLS)
        analog_input_steer(&keys->analog_input, &keys->input_settings, &input);
    /* With mouse flight, releasing a key should stop the turn at once too. */
    if (keys->bindings.mouse_flight && keys->input_settings.damping)
        input.held |= HELD_STICK;
    return input;
}
