#include "client/input/binding_set.h"

#include <stdio.h>

#include "common/platform/target.h"

#define SETTINGS(name)                               \
    {                                                \
        "keys_player_1." name, "keys_player_2." name \
    }

/* By player. An action that is not here has no key, and no button, in split screen. */
static const struct {
    const char *setting[2], *keys[2];
} SPLIT[ACTION_COUNT] = {
    [ACTION_ROLL_LEFT] = {SETTINGS("roll_left"), {"A", "Left"}},
    [ACTION_ROLL_RIGHT] = {SETTINGS("roll_right"), {"D", "Right"}},
    [ACTION_CLIMB] = {SETTINGS("climb"), {"S", "Down"}},
    [ACTION_DIVE] = {SETTINGS("dive"), {"W", "Up"}},
    [ACTION_FASTER] = {SETTINGS("faster"), {"E", "Return|Keypad Enter"}},
    [ACTION_SLOWER] = {SETTINGS("slower"), {"Q", "]|Keypad ."}},
    [ACTION_FIRE] = {SETTINGS("fire"), {"Space", "/|Right Ctrl|Keypad 0"}},
    [ACTION_ARM_MISSILE] = {SETTINGS("arm_missile"), {"R", "[|Keypad +"}},
    [ACTION_UNARM_MISSILE] = {SETTINGS("unarm_missile"), {"T", "-|Keypad -"}},
    [ACTION_FIRE_MISSILE] = {SETTINGS("fire_missile"), {"F", "'|Keypad *"}},
    [ACTION_ECM] = {SETTINGS("ecm"), {"G", "\\|Delete"}},
    [ACTION_VIEW_FRONT] = {SETTINGS("view_front"), {"1", "7|Keypad 8"}},
    [ACTION_VIEW_REAR] = {SETTINGS("view_rear"), {"2", "8|Keypad 2|Keypad 5"}},
    [ACTION_VIEW_LEFT] = {SETTINGS("view_left"), {"3", "9|Keypad 4"}},
    [ACTION_VIEW_RIGHT] = {SETTINGS("view_right"), {"4", "0|Keypad 6"}},
    [ACTION_READY] = {SETTINGS("ready"), {"C", "."}},
    [ACTION_RANDOMISE] = {SETTINGS("randomise"), {"R", "["}},
    [ACTION_SCOREBOARD] = {SETTINGS("scoreboard"), {"Tab", ""}},
    [ACTION_MENU] = {SETTINGS("menu"), {"Escape", ""}},
    [ACTION_UP] = {SETTINGS("up"), {"W", "Up"}},
    [ACTION_DOWN] = {SETTINGS("down"), {"S", "Down"}},
    [ACTION_LEFT] = {SETTINGS("left"), {"A", "Left"}},
    [ACTION_RIGHT] = {SETTINGS("right"), {"D", "Right"}},
    [ACTION_ACCEPT] = {SETTINGS("accept"), {"E", "Return|Keypad Enter"}},
    [ACTION_ALTERNATE] = {SETTINGS("alternate"), {"Space", "/|Right Ctrl|Keypad 0"}},
};

const char *binding_set_setting(BindingSet set, Action action)
{
    if (set != BINDING_SET_MAIN)
        return SPLIT[action].setting[set - BINDING_SET_PLAYER_1];
    return action == ACTION_NONE ? NULL : action_spec(action)->setting;
}

void binding_set_init(Bindings *bindings, BindingSet set, Scheme scheme)
{
    if (set == BINDING_SET_MAIN) {
        bindings_init(bindings, scheme);
        return;
    }
    *bindings = (Bindings){.shared_keyboard = true};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!binding_set_setting(set, action))
            continue;
        char list[BINDING_LIST_SIZE];
        snprintf(list, sizeof list, "%s|%s|%s", SPLIT[action].keys[set - BINDING_SET_PLAYER_1],
                 action_spec(action)->pad, bindings_stick_defaults(action));
        bindings_set(bindings, action, list);
    }
    if (IN_BROWSER)
        bindings_avoid_ctrl(bindings);
}

/* Ignores contexts and modifiers, because both players' key loggers receive every key. */
static BindingConflict user_of_key(const Bindings sets[BINDING_SET_COUNT], BindingSet set,
                                   Control key)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; i < BINDINGS_PER_ACTION; i++)
            if (sets[set].of[action][i].control == key)
                return (BindingConflict){set, action, sets[set].of[action][i]};
    return (BindingConflict){0};
}

BindingConflict binding_set_find_conflict(const Bindings sets[BINDING_SET_COUNT], BindingSet set,
                                          Action action, Binding binding)
{
    BindingConflict own = {set, bindings_find_conflict(&sets[set], action, binding), binding};
    if (own.action || set == BINDING_SET_MAIN || control_device(binding.control) != DEVICE_KEYS)
        return own;
    return user_of_key(sets,
                       set == BINDING_SET_PLAYER_1 ? BINDING_SET_PLAYER_2 : BINDING_SET_PLAYER_1,
                       binding.control);
}

BindingConflict binding_set_first_conflict(const Bindings sets[BINDING_SET_COUNT], BindingSet set,
                                           Action action)
{
    const Binding *own = sets[set].of[action];
    BindingConflict conflict = {0};
    for (int i = 0; i < BINDINGS_PER_ACTION && own[i].control && !conflict.action; i++)
        conflict = binding_set_find_conflict(sets, set, action, own[i]);
    return conflict;
}
