/* A player's profile holds three sets of bindings: the usual one, and one for each player of a
 * split screen. Those two have only the actions of a match, and share one keyboard. */
#pragma once

#include "client/input/bindings.h"

typedef enum { KEY_SET_USUAL, KEY_SET_PLAYER_1, KEY_SET_PLAYER_2, KEY_SET_COUNT } KeySet;

/* An action's name among the preferences, or NULL if the set has no use for it. */
const char *key_set_setting(KeySet set, Action action);

/* As it is before any changes. Only the usual set follows the scheme. */
void key_set_init(Bindings *bindings, KeySet set, Scheme scheme);

/* What else a control would work. Its action is ACTION_NONE if there is nothing. */
typedef struct {
    KeySet set;
    Action action;
    Binding binding;
} Rival;

/* As bindings_rival, but the other player's keys count too. */
Rival key_set_rival(const Bindings sets[KEY_SET_COUNT], KeySet set, Action action, Binding binding);

/* The rival for any of the action's own bindings. */
Rival key_set_conflict(const Bindings sets[KEY_SET_COUNT], KeySet set, Action action);
