#include "client/input/joysticks.h"

#include <string.h>

/* The first number not in use that belongs to `model`, or to any if that is NULL. */
static int free_number(const Joysticks *sticks, const JoystickModels *models, const char *model)
{
    for (int stick = 0; stick < STICKS_MAX; stick++)
        if (!sticks->plugged[stick] && (!model || SDL_strcasecmp(models->of[stick], model) == 0))
            return stick;
    return -1;
}

static bool plug_in(Joysticks *sticks, JoystickModels *models, int device)
{
    if (SDL_IsGameController(device)) {
        SDL_GameControllerOpen(device);
        return false;
    }
    char model[STICK_MODEL_SIZE];
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device), model, sizeof model);
    int own = free_number(sticks, models, model);
    int stick = own >= 0 ? own : free_number(sticks, models, "");
    if (stick < 0)
        stick = free_number(sticks, models, NULL);
    if (stick < 0)
        return false;
    sticks->plugged[stick] = SDL_JoystickOpen(device);
    if (!sticks->plugged[stick])
        return false;
    memcpy(models->of[stick], model, sizeof model);
    return own < 0;
}

static bool is_from(SDL_JoystickID device, const SDL_Event *event)
{
    bool of_a_stick = event->type == SDL_JOYDEVICEREMOVED || event->type == SDL_JOYAXISMOTION ||
                      event->type == SDL_JOYHATMOTION || event->type == SDL_JOYBUTTONDOWN ||
                      event->type == SDL_JOYBUTTONUP;
    return of_a_stick && event->jdevice.which == device; /* `which` is shared by all */
}

void joysticks_forward(SDL_JoystickID device, int stick, KeyLog *log, const SDL_Event *event)
{
    if (!is_from(device, event))
        return;
    if (event->type == SDL_JOYDEVICEREMOVED) {
        keylog_unplug(log, DEVICE_STICK, stick);
    } else if (event->type == SDL_JOYAXISMOTION) {
        if (event->jaxis.axis < STICK_AXES)
            keylog_move_axis(log, SDL_CONTROLLER_AXIS_MAX + stick * STICK_AXES + event->jaxis.axis,
                             event->jaxis.value);
    } else if (event->type == SDL_JOYHATMOTION) {
        int first = CONTROL_FIRST_HAT + (stick * STICK_HATS + event->jhat.hat) * HAT_WAYS;
        for (int way = 0; way < HAT_WAYS && event->jhat.hat < STICK_HATS; way++)
            keylog_set(log, (Control)(first + way), event->jhat.value >> way & 1);
    } else if (event->jbutton.button < STICK_BUTTONS) {
        int first = CONTROL_FIRST_STICK_BUTTON + stick * STICK_BUTTONS;
        keylog_set(log, (Control)(first + event->jbutton.button), event->jbutton.state);
    }
}

bool joysticks_event(Joysticks *sticks, JoystickModels *models, KeyLog *log, const SDL_Event *event)
{
    if (event->type == SDL_JOYDEVICEADDED)
        return plug_in(sticks, models, event->jdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    for (int stick = 0; stick < STICKS_MAX; stick++) {
        SDL_Joystick **plugged = &sticks->plugged[stick];
        if (!*plugged || !is_from(SDL_JoystickInstanceID(*plugged), event))
            continue;
        joysticks_forward(event->jdevice.which, stick, log, event);
        if (event->type == SDL_JOYDEVICEREMOVED) {
            SDL_JoystickClose(*plugged);
            *plugged = NULL;
        }
    }
    return false;
}
