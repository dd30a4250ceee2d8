#include "client/input/bindings.h"

#include <stdio.h>
#include <string.h>

enum { LIST_SIZE = 160 };

const char *const SCHEME_NAMES[SCHEME_COUNT] = {"Standard", "BBC", "C64", "Modern", "Gamepad"};

static const char *const SCHEME_KEYS[SCHEME_COUNT][ACTION_COUNT] = {
    /* The digits stand in for the red keys f0 to f9. */
    [SCHEME_BBC] =
        {
            [ACTION_ENERGY_BOMB] = "Tab",
            [ACTION_SCOREBOARD] = "`",
            [ACTION_VIEW_FRONT] = "0",
            [ACTION_VIEW_REAR] = "1",
            [ACTION_VIEW_LEFT] = "2",
            [ACTION_VIEW_RIGHT] = "3",
            [ACTION_LAUNCH] = "0",
            [ACTION_BUY] = "1",
            [ACTION_SELL] = "2",
            [ACTION_EQUIP] = "3",
            [ACTION_LONG_CHART] = "4",
            [ACTION_SHORT_CHART] = "5",
            [ACTION_SYSTEM_DATA] = "6",
            [ACTION_PRICES] = "7",
            [ACTION_STATUS] = "8",
            [ACTION_INVENTORY] = "9",
        },
    [SCHEME_C64] =
        {
            [ACTION_ESCAPE_POD] = "`",
            [ACTION_HELP] = "F2",
            [ACTION_VIEW_FRONT] = "F1",
            [ACTION_VIEW_REAR] = "F3",
            [ACTION_VIEW_LEFT] = "F5",
            [ACTION_VIEW_RIGHT] = "F7",
            [ACTION_LAUNCH] = "F1",
            [ACTION_BUY] = "1",
            [ACTION_SELL] = "2",
            [ACTION_EQUIP] = "3",
            [ACTION_LONG_CHART] = "4",
            [ACTION_SHORT_CHART] = "5",
            [ACTION_SYSTEM_DATA] = "6",
            [ACTION_PRICES] = "7",
            [ACTION_STATUS] = "8",
            [ACTION_INVENTORY] = "9",
        },
    [SCHEME_MODERN] =
        {
            [ACTION_ROLL_LEFT] = "A|Left",
            [ACTION_ROLL_RIGHT] = "D|Right",
            [ACTION_CLIMB] = "Down",
            [ACTION_DIVE] = "Up",
            [ACTION_FASTER] = "W",
            [ACTION_SLOWER] = "S",
            [ACTION_FIRE] = "Mouse Left|Space",
            [ACTION_ARM_MISSILE] = "T|Mouse Middle",
            [ACTION_FIRE_MISSILE] = "Mouse Right|M",
        },
};

void bindings_init(Bindings *bindings, Scheme scheme)
{
    *bindings =
        (Bindings){.mouse_flight = scheme == SCHEME_MODERN, .pad_first = scheme == SCHEME_GAMEPAD};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const ActionSpec *spec = action_spec(action);
        const char *keys = SCHEME_KEYS[scheme][action];
        char list[LIST_SIZE];
        snprintf(list, sizeof list, "%s|%s", keys ? keys : spec->keys, spec->pad);
        bindings_set(bindings, action, list);
    }
}

static bool parse_binding(char *text, Binding *binding)
{
    *binding = (Binding){.control = control_named(text)};
    char *plus = strchr(text, '+');
    if (binding->control || !plus) /* "Keypad +" is one key */
        return binding->control != CONTROL_NONE;
    *plus = '\0';
    *binding = (Binding){control_named(plus + 1), control_named(text)};
    return binding->control && binding->modifier;
}

bool bindings_set(Bindings *bindings, Action action, const char *list)
{
    Binding parsed[BINDINGS_PER_ACTION] = {0};
    char copy[LIST_SIZE], *rest = NULL;
    if (SDL_strlcpy(copy, list, sizeof copy) >= sizeof copy)
        return false;
    int count = 0;
    for (char *item = strtok_r(copy, "|", &rest); item; item = strtok_r(NULL, "|", &rest))
        if (count == BINDINGS_PER_ACTION || !parse_binding(item, &parsed[count++]))
            return false;
    memcpy(bindings->of[action], parsed, sizeof parsed);
    return true;
}

static bool share_a_binding(const Binding *a, const Binding *b)
{
    for (int i = 0; i < BINDINGS_PER_ACTION && a[i].control; i++)
        for (int j = 0; j < BINDINGS_PER_ACTION; j++)
            if (a[i].control == b[j].control && a[i].modifier == b[j].modifier)
                return true;
    return false;
}

Action bindings_conflict(const Bindings *bindings, Action action)
{
    /* Station, chart and information screens are menus as well. */
    static const unsigned SITUATIONS[] = {WHEN_FLYING, WHEN_WATCHING,
                                          WHEN_DOCKED | WHEN_BROWSING | WHEN_CHART | WHEN_MENU};
    for (Action other = 0; other < ACTION_COUNT; other++) {
        if (other == action || !share_a_binding(bindings->of[action], bindings->of[other]))
            continue;
        for (size_t i = 0; i < SDL_arraysize(SITUATIONS); i++)
            if (action_spec(action)->when & SITUATIONS[i] &&
                action_spec(other)->when & SITUATIONS[i])
                return other;
    }
    return ACTION_NONE;
}

BindingLabel bindings_label(const Bindings *bindings, Action action, bool pad, int most)
{
    BindingLabel label = {""};
    for (int i = 0; i < BINDINGS_PER_ACTION && most > 0; i++) {
        Binding binding = bindings->of[action][i];
        if (!binding.control || control_on_pad(binding.control) != pad)
            continue;
        if (label.text[0])
            SDL_strlcat(label.text, " or ", sizeof label.text);
        if (binding.modifier) {
            SDL_strlcat(label.text, control_label(binding.modifier), sizeof label.text);
            SDL_strlcat(label.text, "+", sizeof label.text);
        }
        SDL_strlcat(label.text, control_label(binding.control), sizeof label.text);
        most--;
    }
    return label;
}
