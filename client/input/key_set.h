/* A player's profile holds three sets of bindings: the main one, and one for each player of a split
 * screen. The split-screen sets have only the actions of a match, and share one keyboard. */
#pragma once

#include "client/input/bindings.h"

typedef enum { KEY_SET_USUAL, KEY_SET_PLAYER_1, KEY_SET_PLAYER_2, KEY_SET_COUNT } KeySet;

/* An action's name among the preferences, or NULL if the set has no use for it. */
const char *key_set_setting(KeySet set, Action action);

/* Fills in the set's defaults. Only the main set follows the scheme. */
void key_set_init(Bindings *bindings, KeySet set, Scheme scheme);

/* Another use of the same control. `action` is ACTION_NONE if there is no conflict. */
typedef struct {
    KeySet set;
    Action action;
    Binding binding;
} Rival;

/* Like bindings_find_conflict(), but also checks the other split-screen player's keys. */
Rival key_set_rival(const Bindings sets[KEY_SET_COUNT], KeySet set, Action action, Binding binding);

/* The first conflict of any of the action's current bindings. */
Rival key_set_conflict(const Bindings sets[KEY_SET_COUNT], KeySet set, Action action);
