/* Hot-plugging. Gamepads are simply opened. Every other joystick (a flight stick, a throttle,
 * pedals) is given a number, Joy1 to Joy6, which its controls are named after. A number stays with
 * its model, so bindings work in whatever order devices are plugged in. */
#pragma once

#include "client/input/keylog.h"

enum { STICK_MODEL_SIZE = 33 };

/* SDL's GUID, in hex, of the model that each number belongs to; empty if it has had none. */
typedef struct {
    char of[STICKS_MAX][STICK_MODEL_SIZE];
} JoystickModels;

typedef struct {
    SDL_Joystick *plugged[STICKS_MAX];
} Joysticks;

/* Passes an event to a key logger as one of stick number `stick`, if it comes from the joystick
 * `device`. */
void joysticks_forward(SDL_JoystickID device, int stick, KeyLog *log, const SDL_Event *event);

/* Passes a joystick event to the key logger. True if `models` changed and should be saved. */
bool joysticks_event(Joysticks *sticks, JoystickModels *models, KeyLog *log,
                     const SDL_Event *event);
