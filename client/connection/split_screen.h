/* Split screen: two people at one machine, each an ordinary client of the same server.
 *
 * Player 1 uses the application's connection. Once that has joined, player 2 joins the same server
 * with a key of their own. Each player has a key logger that gets every event, but is bound only to
 * their half of the keyboard and their gamepad or flight stick. Split screen ends when player 1
 * leaves. */
#pragma once

#include "client/connection/connection.h"
#include "client/state/format.h"

enum { SPLIT_PLAYERS = 2 };

typedef struct {
    KeyLog keys[SPLIT_PLAYERS];
    Connection *connections[SPLIT_PLAYERS];
    Connection second;
    Profile second_profile;
    char second_name[NAME_SIZE];
    int device_count;   /* gamepads and sticks that are plugged in */
    KeyLog *saved_keys; /* the first connection's key logger, restored by split_close */
} Split;

/* `first` has just been told to join or host. An empty name is made up. NULL on failure. */
Split *split_open(Connection *first, const char *second_name, Error *error);

/* These all take NULL, and then do nothing. */
void split_close(Split *split);
void split_apply_preferences(Split *split, const Preferences *preferences);
void split_begin_frame(Split *split, double elapsed_s);
void split_event(Split *split, const SDL_Event *event);
void split_set(Split *split, Control control, bool down);

/* Call it after updating the first connection. Returns false when split screen has ended, with the
 * reason, if any, in `error`. The caller then closes it. */
bool split_update(Split *split, double now_s, Error *error);

/* "Keyboard", "Gamepad 1", "Stick 2" and so on. A player's keys work whichever it is. */
ShortText split_device_name(const Split *split, int player);

/* Gives a player the next device or the one before. If the other player has it, the two swap. */
void split_step_device(Split *split, int player, int way);
