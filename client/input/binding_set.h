/* A player's profile holds three sets of bindings: the main one, and one for each player of a split
 * screen. The split-screen sets have only the actions of a match, and share one keyboard. */
#pragma once

#include "client/input/bindings.h"

typedef enum {
    BINDING_SET_MAIN,
    BINDING_SET_PLAYER_1,
    BINDING_SET_PLAYER_2,
    BINDING_SET_COUNT
} BindingSet;

/* An action's name among the preferences, or NULL if the set has no use for it. */
const char *binding_set_setting(BindingSet set, Action action);

/* Fills in the set's defaults. Only the main set follows the scheme. */
void binding_set_init(Bindings *bindings, BindingSet set, Scheme scheme);

/* Another use of the same control. `action` is ACTION_NONE if there is no conflict. */
typedef struct {
    BindingSet set;
    Action action;
    Binding binding;
} BindingConflict;

/* Like bindings_find_conflict(), but also checks the other split-screen player's keys. */
BindingConflict binding_set_find_conflict(const Bindings sets[BINDING_SET_COUNT], BindingSet set,
                                          Action action, Binding binding);

/* The first conflict of any of the action's current bindings. */
BindingConflict binding_set_first_conflict(const Bindings sets[BINDING_SET_COUNT], BindingSet set,
                                           Action action);
