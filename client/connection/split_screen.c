#include "client/connection/split_screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum { NO_DEVICE = KEYLOG_ANY_PAD - 1 };

/* A player's device, by its place in SDL's list of joysticks; or -1. */
static int device_index(const Split *split, int player)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        if (SDL_JoystickGetDeviceInstanceID(index) == split->keys[player].pad)
            return index;
    return -1;
}

/* A key logger's `pad` may also be a flight stick, whose events split_event() passes on. */
static void give_device(Split *split, int player, int index)
{
    KeyLog *keys = &split->keys[player];
    SDL_JoystickID device = index < 0 ? NO_DEVICE : SDL_JoystickGetDeviceInstanceID(index);
    if (device != keys->pad) {
        keylog_unplug(keys, DEVICE_PAD, -1);
        keylog_unplug(keys, DEVICE_STICK, 0);
    }
    keys->pad = device;
}

/* A single device goes to player 2, because player 1 has the keyboard and mouse. */
static void assign_devices(Split *split)
{
    split->device_count = max_int(SDL_NumJoysticks(), 0);
    give_device(split, 0, split->device_count >= SPLIT_PLAYERS ? 0 : -1);
    give_device(split, 1, min_int(split->device_count, SPLIT_PLAYERS) - 1);
}

ShortText split_device_name(const Split *split, int player)
{
    int index = device_index(split, player), number = 1;
    if (index < 0)
        return (ShortText){"Keyboard"};
    for (int earlier = 0; earlier < index; earlier++)
        number += SDL_IsGameController(earlier) == SDL_IsGameController(index);
    return format_text("%s %d", SDL_IsGameController(index) ? "Gamepad" : "Stick", number);
}

void split_step_device(Split *split, int player, int way)
{
    int own = device_index(split, player), choices = split->device_count + 1;
    int next = (own + 1 + way + choices) % choices - 1;
    if (next == device_index(split, 1 - player))
        give_device(split, 1 - player, own);
    give_device(split, player, next);
}

Split *split_open(Connection *first, const char *second_name, Error *error)
{
    Split *split = allocate(1, sizeof *split);
    Profile *profile = &split->second_profile;
    *profile = *first->profile;
    if (!identity_load_or_create(&profile->identity, profile_path(profile, "second-key").text,
                                 error)) {
        free(split);
        return NULL;
    }
    const uint8_t *key = profile->identity.public_key.bytes;
    if (*second_name)
        SDL_strlcpy(split->second_name, second_name, NAME_SIZE);
    else
        snprintf(split->second_name, NAME_SIZE, "Guest %02X%02X", key[0], key[1]);

    split_apply_preferences(split, &profile->preferences);
    assign_devices(split);
    split->saved_keys = first->keys;
    first->keys = &split->keys[0];
    connection_init(&split->second, profile, &split->keys[1]);
    split->connections[0] = first;
    split->connections[1] = &split->second;
    return split;
}

void split_close(Split *split)
{
    if (!split)
        return;
    connection_leave(&split->second);
    connection_leave(split->connections[0]);
    split->connections[0]->keys = split->saved_keys;
    free(split);
}

void split_apply_preferences(Split *split, const Preferences *preferences)
{
    for (int player = 0; split && player < SPLIT_PLAYERS; player++)
        preferences_apply_to_keys(preferences, (BindingSet)(BINDING_SET_PLAYER_1 + player),
                                  &split->keys[player]);
}

void split_begin_frame(Split *split, double elapsed_s)
{
    for (int player = 0; split && player < SPLIT_PLAYERS; player++)
        keylog_begin_frame(&split->keys[player], elapsed_s);
}

void split_event(Split *split, const SDL_Event *event)
{
    if (!split)
        return;
    for (int player = 0; player < SPLIT_PLAYERS; player++) {
        KeyLog *keys = &split->keys[player];
        keylog_event(keys, event);
        if (!SDL_GameControllerFromInstanceID(keys->pad)) /* each player's stick is their Joy1 */
            joysticks_forward(keys->pad, 0, keys, event);
    }
    if (event->type == SDL_JOYDEVICEADDED || event->type == SDL_JOYDEVICEREMOVED)
        assign_devices(split);
}

void split_set(Split *split, Control control, bool down)
{
    for (int player = 0; split && player < SPLIT_PLAYERS; player++)
        keylog_set(&split->keys[player], control, down);
}

bool split_update(Split *split, double now_s, Error *error)
{
    const Connection *first = split->connections[0];
    Connection *second = &split->second;
    *error = (Error){0};
    if (first->state == CONNECTION_IDLE)
        return false;
    if (first->state == CONNECTION_FAILED)
        connection_leave(second);
    if (second->state == CONNECTION_FAILED)
        return error_set(error, "Player 2: %s", second->failure.text);

    bool welcomed = first->state == CONNECTION_JOINED && first->server_state.welcome.name[0];
    if (welcomed && first->server_state.welcome.mode == MODE_UNIVERSE)
        return error_set(error, "Split screen is for matches, and that server runs a universe.");
    if (welcomed && second->state == CONNECTION_IDLE) {
        Destination to = first->destination;
        memcpy(to.name, split->second_name, sizeof to.name);
        connection_join(second, to);
    }
    connection_update(second, now_s);
    return true;
}
