#include "client/script/runner.h"

#include <stdio.h>

#include "client/script/state_json.h"
#include "common/base/text.h"
#include "common/platform/clock.h"

static void print_state(const ScreenContext *context, const Canvas *canvas)
{
    cJSON *state = state_describe(context, canvas);
    char *text = cJSON_PrintUnformatted(state);
    puts(text);
    fflush(stdout);
    cJSON_free(text);
    cJSON_Delete(state);
}

static bool check_until(ScriptRunner *runner, const ScreenContext *context, const Canvas *canvas,
                        Error *error)
{
    Step *step = &runner->step;
    cJSON *state = state_describe(context, canvas);
    const cJSON *field = script_field(state, step->field);
    bool matches = script_matches(field, step->text);
    bool failed = !matches && context->now_s >= runner->until_s;
    if (matches)
        step->kind = STEP_NOTHING;
    if (failed) {
        char *actual = field ? cJSON_PrintUnformatted(field) : NULL;
        error_set(error, "%s did not become %s within %g s; it is %s", step->field, step->text,
                  step->seconds, actual ? actual : "not in the state");
        cJSON_free(actual);
    }
    cJSON_Delete(state);
    return !failed;
}

static bool plug_in_gamepad(ScriptRunner *runner, Error *error)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS,
                "1"); /* a headless window has no focus */
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    runner->gamepad = device < 0 ? NULL : SDL_JoystickOpen(device);
    return runner->gamepad || error_set(error, "cannot plug in a gamepad: %s", SDL_GetError());
}

static void set_gamepad_control(SDL_Joystick *gamepad, Control control, bool down)
{
    int axis = control_axis(control);
    Sint16 rest = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? SDL_JOYSTICK_AXIS_MIN : 0;
    Sint16 end = control_is_positive(control) ? SDL_JOYSTICK_AXIS_MAX : SDL_JOYSTICK_AXIS_MIN;
    if (axis >= 0)
        SDL_JoystickSetVirtualAxis(gamepad, axis, (Sint16)(down ? end : rest));
    else
        SDL_JoystickSetVirtualButton(gamepad, control - CONTROL_FIRST_PAD, down);
    SDL_JoystickUpdate();
}

static void set_control(const ScriptRunner *runner, KeyLog *keys, Split *split, Control control,
                        bool down)
{
    if (runner->gamepad && control_device(control) == DEVICE_PAD) {
        set_gamepad_control(runner->gamepad, control, down);
        return;
    }
    keylog_set(keys, control, down);
    split_set(split, control, down);
}

static void send_input(const ScriptRunner *runner, ScreenContext *context, const Canvas *canvas,
                       UiEvents *events)
{
    const Step *step = &runner->step;
    context->last_input_s = context->now_s;
    context->attended = true;
    if (step->kind == STEP_TYPE) {
        text_make_plain(step->text, events->typed, sizeof events->typed);
        return;
    }
    if (step->kind == STEP_CLICK) {

        events->pointer = (Point){step->across * canvas->width, step->down * canvas->height};
        events->clicked = true;
        return;
    }
    set_control(runner, context->keys, context->split, step->control, step->kind != STEP_UP);
    if (step->kind == STEP_PRESS)
        set_control(runner, context->keys, context->split, step->control, false);
}

static bool run_step(ScriptRunner *runner, ScreenContext *context, const Window *window,
                     UiEvents *events, Error *error)
{
    Step *step = &runner->step;
    switch (step->kind) {
    case STEP_DOWN:
    case STEP_UP:
    case STEP_PRESS:
    case STEP_CLICK:
    case STEP_TYPE:
        send_input(runner, context, &window->canvas, events);
        /* One more frame, so that a screen which this opens has been drawn. */
        *step = (Step){.kind = STEP_WAIT};
        return true;
    case STEP_DROP:
        /* Whoever takes the event frees its text. */
        SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(step->text)}});
        *step = (Step){.kind = STEP_WAIT}; /* NOLINT(clang-analyzer-unix.Malloc) */
        return true;
    case STEP_PLUG:
        *step = (Step){.kind = STEP_WAIT};
        return plug_in_gamepad(runner, error);
    case STEP_WAIT:
        if (context->now_s < runner->until_s)
            return true;
        break;
    case STEP_TIME:
        if (context->now_s < runner->until_s || runner->frames == 0)
            return true;
        printf("%.2f\n", 1000.0 * (process_cpu_s() - runner->began_cpu_s) / runner->frames);
        fflush(stdout);
        break;
    case STEP_IDLE:
        context->last_input_s = context->now_s - step->seconds;
        context->attended = false;
        break;
    case STEP_UNTIL:
        return check_until(runner, context, &window->canvas, error);
    case STEP_SHOT:
        if (!window_holds_frame(window))
            return true;
        if (!canvas_save_png(&window->canvas, step->text))
            return error_set(error, "cannot write %s: %s", step->text, SDL_GetError());
        break;
    case STEP_STATE:
        print_state(context, &window->canvas);
        break;
    case STEP_QUIT:
        context->quitting = true;
        break;
    case STEP_NOTHING:
        break;
    }
    step->kind = STEP_NOTHING;
    return true;
}

static void begin_step(ScriptRunner *runner, double now_s)
{
    runner->until_s = now_s + runner->step.seconds;
    runner->began_cpu_s = process_cpu_s();
    runner->frames = 0;
}

void script_runner_give(ScriptRunner *runner, const char *line, double now_s)
{
    runner->failure = (Error){0};
    if (!script_parse(line, &runner->step, &runner->failure))
        runner->step.kind = STEP_NOTHING;
    begin_step(runner, now_s);
}

static bool advance(ScriptRunner *runner, ScreenContext *context, const Window *window,
                    UiEvents *events, Error *error)
{
    runner->frames++;
    while (runner->step.kind == STEP_NOTHING) {
        ScriptStatus status = script_next(runner->script, &runner->step, error);
        if (status == SCRIPT_FAILED)
            return false;
        context->quitting |= status == SCRIPT_ENDED;
        if (status != SCRIPT_STEP)
            return true;
        begin_step(runner, context->now_s);
    }
    return run_step(runner, context, window, events, error);
}

bool script_runner_step(ScriptRunner *runner, ScreenContext *context, const Window *window,
                        UiEvents *events, Error *error)
{
    if (!runner->script) {
        if (!run_step(runner, context, window, events, &runner->failure))
            runner->step.kind = STEP_NOTHING;
        runner->frames++;
        return true;
    }
    return advance(runner, context, window, events, error) ||
           error_set(error, "script line %d: %s", script_line(runner->script), error->text);
}
