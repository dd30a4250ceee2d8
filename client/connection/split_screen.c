#include "client/connection/split_screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum { NO_PAD = KEYLOG_ANY_PAD - 1 };

/* A single gamepad goes to player 2, because player 1 has the keyboard and mouse. */
static void assign_pads(Split *split)
{
    SDL_JoystickID pads[SPLIT_PLAYERS] = {NO_PAD, NO_PAD};
    int count = 0;
    for (int device = 0; device < SDL_NumJoysticks() && count < SPLIT_PLAYERS; device++)
        if (SDL_IsGameController(device))
            pads[count++] = SDL_JoystickGetDeviceInstanceID(device);
    split->pad_count = count;
    for (int player = 0; player < SPLIT_PLAYERS; player++) {
        int number = split_pad_number(split, player);
        SDL_JoystickID pad = number ? pads[number - 1] : NO_PAD;
        if (pad != split->keys[player].pad)
            keylog_unplug(&split->keys[player], DEVICE_PAD, -1);
        split->keys[player].pad = pad;
    }
}

int split_pad_number(const Split *split, int player)
{
    int place = player ^ split->pads_swapped;
    return split->pad_count == SPLIT_PLAYERS ? place + 1 : place * split->pad_count;
}

void split_swap_pads(Split *split)
{
    split->pads_swapped ^= true;
    assign_pads(split);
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
    assign_pads(split);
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
    for (int player = 0; player < SPLIT_PLAYERS; player++)
        keylog_event(&split->keys[player], event);
    if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED)
        assign_pads(split);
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
