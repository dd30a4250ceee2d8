#include "client/app/driver.h"

#include <stdio.h>

#include "client/app/state.h"
#include "proto/codec/text.h"

static void print_state(App *app)
{
    cJSON *state = state_describe(app);
    char *text = cJSON_PrintUnformatted(state);
    puts(text);
    fflush(stdout);
    cJSON_free(text);
    cJSON_Delete(state);
}

static bool check_until(Driver *driver, App *app, Error *error)
{
    Step *step = &driver->step;
    cJSON *state = state_describe(app);
    const cJSON *field = script_field(state, step->field);
    bool matches = script_matches(field, step->text);
    bool failed = !matches && app->now_s >= driver->until_s;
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

static bool plug_in_gamepad(Driver *driver, Error *error)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); /* an unseen window has no focus */
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    driver->gamepad = device < 0 ? NULL : SDL_JoystickOpen(device);
    return driver->gamepad || error_set(error, "cannot plug in a gamepad: %s", SDL_GetError());
}

static void work_gamepad(SDL_Joystick *gamepad, Control control, bool down)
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

static void set_control(const Driver *driver, App *app, Control control, bool down)
{
    if (driver->gamepad && control_device(control) == DEVICE_PAD) {
        work_gamepad(driver->gamepad, control, down);
        return;
    }
    keylog_set(&app->keys, control, down);
    split_set(app->split, control, down);
}

static void work_controls(const Driver *driver, App *app)
{
    const Step *step = &driver->step;
    app->touched_s = app->now_s;
    app->attended = true;
    if (step->kind == STEP_TYPE) {
        text_make_plain(step->text, app->events.typed, sizeof app->events.typed);
        return;
    }
    if (step->kind == STEP_CLICK) {
        const Canvas *canvas = &app->window.canvas;
        app->events.pointer = (Point){step->across * canvas->width, step->down * canvas->height};
        app->events.clicked = true;
        return;
    }
    set_control(driver, app, step->control, step->kind != STEP_UP);
    if (step->kind == STEP_PRESS)
        set_control(driver, app, step->control, false);
}

static bool carry_out(Driver *driver, App *app, Error *error)
{
    Step *step = &driver->step;
    switch (step->kind) {
    case STEP_DOWN:
    case STEP_UP:
    case STEP_PRESS:
    case STEP_CLICK:
    case STEP_TYPE:
        work_controls(driver, app);
        /* One more frame, so that a screen which this opens has been drawn. */
        *step = (Step){.kind = STEP_WAIT};
        return true;
    case STEP_PLUG:
        *step = (Step){.kind = STEP_WAIT};
        return plug_in_gamepad(driver, error);
    case STEP_WAIT:
        if (app->now_s < driver->until_s)
            return true;
        break;
    case STEP_TIME:
        if (app->now_s < driver->until_s || driver->frames == 0)
            return true;
        printf("%.2f\n",
               1000.0 * (double)(clock() - driver->began) / CLOCKS_PER_SEC / driver->frames);
        fflush(stdout);
        break;
    case STEP_IDLE:
        app->touched_s = app->now_s - step->seconds;
        app->attended = false;
        break;
    case STEP_UNTIL:
        return check_until(driver, app, error);
    case STEP_SHOT:
        if (!window_holds_frame(&app->window))
            return true;
        if (!canvas_save_png(&app->window.canvas, step->text))
            return error_set(error, "cannot write %s: %s", step->text, SDL_GetError());
        break;
    case STEP_STATE:
        print_state(app);
        break;
    case STEP_QUIT:
        app->quitting = true;
        break;
    case STEP_NOTHING:
        break;
    }
    step->kind = STEP_NOTHING;
    return true;
}

static bool advance(Driver *driver, App *app, Error *error)
{
    driver->frames++;
    while (driver->step.kind == STEP_NOTHING) {
        ScriptStatus status = script_next(driver->script, &driver->step, error);
        if (status == SCRIPT_FAILED)
            return false;
        app->quitting |= status == SCRIPT_ENDED;
        if (status != SCRIPT_STEP)
            return true;
        driver->until_s = app->now_s + driver->step.seconds;
        driver->began = clock();
        driver->frames = 0;
    }
    return carry_out(driver, app, error);
}

bool driver_run(Driver *driver, App *app, Error *error)
{
    return advance(driver, app, error) ||
           error_set(error, "script line %d: %s", script_line(driver->script), error->text);
}
