#include "client/input/keylog.h"

#include <math.h>
#include <string.h>

#include "common/util.h"

static const double REPEAT_DELAY_S = 0.35, REPEAT_PERIOD_S = 0.06;
/* An axis counts as a button from one deflection until it falls below a smaller one. */
static const double AXIS_DOWN = 0.55, AXIS_UP = 0.4;
static const double MOUSE_FULL_TILT_PX = 160, MOUSE_RETURN_PER_S = 4;

void keylog_init(KeyLog *log, Scheme scheme)
{
    *log = (KeyLog){.feel = FEEL_STANDARD, .pad = KEYLOG_ANY_PAD};
    bindings_init(&log->bindings, scheme);
    log->pad_in_use = log->bindings.pad_first;
}

static bool heard(const KeyLog *log, Action action)
{
    return action_spec(action)->when & log->when;
}

/* The right-hand Ctrl, Shift and Alt follow the left-hand ones by four scancodes. */
static bool modifier_down(const KeyLog *log, Control modifier)
{
    bool has_twin = modifier >= SDL_SCANCODE_LCTRL && modifier <= SDL_SCANCODE_LALT;
    return log->down[modifier] ||
           (has_twin && log->down[modifier + SDL_SCANCODE_RCTRL - SDL_SCANCODE_LCTRL]);
}

/* The held modifier that gives `control` another meaning just now, if any. */
static Control find_chord(const KeyLog *log, Control control)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; i < BINDINGS_PER_ACTION; i++) {
            Binding binding = log->bindings.of[action][i];
            if (binding.control == control && binding.modifier && heard(log, action) &&
                modifier_down(log, binding.modifier))
                return binding.modifier;
        }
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
    if (action >= ACTION_VIEW_FRONT && action <= ACTION_VIEW_RIGHT)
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
    if (!down)
        return;
    log->pad_in_use = control_on_pad(control);
    Control chord = log->chord[control] = find_chord(log, control);
    if (log->typing && !chord && control_types(control))
        return;
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; i < BINDINGS_PER_ACTION; i++) {
            Binding binding = log->bindings.of[action][i];
            if (binding.control == control && binding.modifier == chord && heard(log, action))
                keylog_press(log, action);
        }
}

static void move_axis(KeyLog *log, int axis, double tilt)
{
    if (axis == SDL_CONTROLLER_AXIS_LEFTX)
        log->stick_x = tilt;
    if (axis == SDL_CONTROLLER_AXIS_LEFTY)
        log->stick_y = tilt;
    for (int positive = 0; positive < 2; positive++) {
        Control control = (Control)(CONTROL_FIRST_AXIS + 2 * axis + positive);
        keylog_set(log, control,
                   (positive ? tilt : -tilt) > (log->down[control] ? AXIS_UP : AXIS_DOWN));
    }
}

static void move_mouse(KeyLog *log, int right_px, int back_px)
{
    if (!log->bindings.mouse_flight || !(log->when & WHEN_FLYING))
        return;
    /* The nose follows the pointer, so pushing the mouse away climbs. */
    double per_px = log->feel.mouse_gain / MOUSE_FULL_TILT_PX;
    log->mouse_x = clamp(log->mouse_x + right_px * per_px, -1, 1);
    log->mouse_y = clamp(log->mouse_y - back_px * per_px, -1, 1);
}

static void release_from(KeyLog *log, Control first)
{
    memset(&log->down[first], 0, (CONTROL_COUNT - first) * sizeof log->down[0]);
    log->stick_x = log->stick_y = log->mouse_x = log->mouse_y = 0;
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
        move_mouse(log, event->motion.xrel, event->motion.yrel);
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
            move_axis(log, event->caxis.axis, (double)event->caxis.value / SDL_JOYSTICK_AXIS_MAX);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        if (listens_to(log, event->cdevice.which))
            release_from(log, CONTROL_FIRST_PAD);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            release_from(log, CONTROL_NONE);
        break;
    default:
        break;
    }
}

void keylog_begin_frame(KeyLog *log, double elapsed_s)
{
    memset(log->presses, 0, sizeof log->presses);
    log->repeat_in_s -= elapsed_s;
    if (!keylog_held(log, log->repeating)) {
        log->repeating = ACTION_NONE;
    } else if (log->repeat_in_s <= 0) {
        log->presses[log->repeating] = 1;
        log->repeat_in_s = REPEAT_PERIOD_S;
    }
    double kept = exp(-MOUSE_RETURN_PER_S * elapsed_s);
    log->mouse_x *= kept;
    log->mouse_y *= kept;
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
    for (int i = 0; i < BINDINGS_PER_ACTION && heard(log, action); i++) {
        Binding binding = log->bindings.of[action][i];
        if (log->down[binding.control] && log->chord[binding.control] == binding.modifier &&
            !(log->typing && control_types(binding.control)))
            return true;
    }
    return false;
}

static int8_t shape_axis(const Feel *feel, double stick, double mouse)
{
    double live = clamp((fabs(stick) - feel->dead_zone) / (1 - feel->dead_zone), 0, 1);
    double curved = (1 - feel->curve) * live + feel->curve * live * live * live;
    return (int8_t)lround(clamp(copysign(curved, stick) + mouse, -1, 1) * AXIS_MAX);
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
    if (!keys->feel.damping)
        input.held |= HELD_NO_DAMPING;
    if (!keys->feel.recentre)
        input.held |= HELD_NO_RECENTRE;
    if (keys->when & WHEN_FLYING) {
        int8_t back = shape_axis(&keys->feel, keys->stick_y, keys->mouse_y);
        input.roll_axis = shape_axis(&keys->feel, keys->stick_x, keys->mouse_x);
        input.pitch_axis = (int8_t)(keys->feel.invert_pitch ? back : -back);
        /* A centred stick stops the turn at once, unless the keyboard is doing the flying. */
        if (input.roll_axis || input.pitch_axis || keys->pad_in_use)
            input.held |= HELD_STICK;
    }
    return input;
}
