#include "client/input/bindings.h"

#include <stdio.h>
#include <string.h>

#include "common/platform/target.h"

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

/* Enough for a first flight with any stick. */
static const char *const STICK_BUTTON_NAMES[ACTION_COUNT] = {
    [ACTION_FIRE] = "Joy1 Button 1",        [ACTION_FIRE_MISSILE] = "Joy1 Button 2",
    [ACTION_ARM_MISSILE] = "Joy1 Button 3", [ACTION_ECM] = "Joy1 Button 4",
    [ACTION_VIEW_FRONT] = "Joy1 Hat 1 Up",  [ACTION_VIEW_REAR] = "Joy1 Hat 1 Down",
    [ACTION_VIEW_LEFT] = "Joy1 Hat 1 Left", [ACTION_VIEW_RIGHT] = "Joy1 Hat 1 Right",
    [ACTION_UP] = "Joy1 Hat 1 Up",          [ACTION_DOWN] = "Joy1 Hat 1 Down",
    [ACTION_LEFT] = "Joy1 Hat 1 Left",      [ACTION_RIGHT] = "Joy1 Hat 1 Right",
    [ACTION_ACCEPT] = "Joy1 Button 1",      [ACTION_BACK] = "Joy1 Button 2",
};

const char *bindings_stick_defaults(Action action)
{
    return STICK_BUTTON_NAMES[action] ? STICK_BUTTON_NAMES[action] : "";
}

void bindings_init(Bindings *bindings, Scheme scheme)
{
    *bindings =
        (Bindings){.mouse_flight = scheme == SCHEME_MODERN, .pad_first = scheme == SCHEME_GAMEPAD};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const ActionSpec *spec = action_spec(action);
        const char *keys = SCHEME_KEYS[scheme][action];
        char list[BINDING_LIST_SIZE];
        snprintf(list, sizeof list, "%s|%s|%s", keys ? keys : spec->keys, spec->pad,
                 bindings_stick_defaults(action));
        bindings_set(bindings, action, list);
    }
    if (IN_BROWSER)
        bindings_avoid_ctrl(bindings);
}

static bool is_ctrl(Control control)
{
    return control == SDL_SCANCODE_LCTRL || control == SDL_SCANCODE_RCTRL;
}

void bindings_avoid_ctrl(Bindings *bindings)
{
    for (Action action = 0; action < ACTION_COUNT; action++) {
        Binding kept[BINDINGS_PER_ACTION] = {0};
        for (int i = 0, count = 0; i < BINDINGS_PER_ACTION; i++) {
            Binding binding = bindings->of[action][i];
            if (is_ctrl(binding.modifier) && action != ACTION_PASTE)
                binding.modifier = SDL_SCANCODE_LSHIFT;
            if (!is_ctrl(binding.control))
                kept[count++] = binding;
        }
        memcpy(bindings->of[action], kept, sizeof kept);
    }
}

static Control control_between(const char *start, const char *end)
{
    start += strspn(start, " ");
    while (end > start && end[-1] == ' ')
        end--;
    ControlText name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(end - start), start);
    return control_from_name(name.text);
}

/* "Keypad +" is one key, so each plus sign is tried in turn. */
static bool parse_binding(const char *text, Binding *binding)
{
    const char *end = text + strlen(text);
    *binding = (Binding){.control = control_between(text, end)};
    for (const char *plus = text; !binding->control && (plus = strchr(plus, '+')); plus++) {
        Control modifier = control_between(text, plus);
        if (modifier)
            *binding = (Binding){control_between(plus + 1, end), modifier};
    }
    return binding->control != CONTROL_NONE;
}

bool bindings_set(Bindings *bindings, Action action, const char *list)
{
    Binding parsed[BINDINGS_PER_ACTION] = {0};
    char copy[BINDING_LIST_SIZE], *rest = NULL;
    if (SDL_strlcpy(copy, SDL_strcasecmp(list, BINDINGS_NONE) ? list : "", sizeof copy) >=
        sizeof copy)
        return false;
    int count = 0;
    for (char *item = strtok_r(copy, "|", &rest); item; item = strtok_r(NULL, "|", &rest))
        if (count == BINDINGS_PER_ACTION || !parse_binding(item, &parsed[count++]))
            return false;
    memcpy(bindings->of[action], parsed, sizeof parsed);
    return true;
}

bool bindings_write(const Bindings *bindings, Action action, char list[BINDING_LIST_SIZE])
{
    const Binding *own = bindings->of[action];
    int used = 0;
    SDL_strlcpy(list, BINDINGS_NONE, BINDING_LIST_SIZE);
    for (int i = 0; i < BINDINGS_PER_ACTION && own[i].control && used < BINDING_LIST_SIZE; i++)
        used += snprintf(list + used, BINDING_LIST_SIZE - used, "%s%s%s%s", i ? "|" : "",
                         own[i].modifier ? control_name(own[i].modifier).text : "",
                         own[i].modifier ? "+" : "", control_name(own[i].control).text);
    return used < BINDING_LIST_SIZE;
}

static int find(const Bindings *bindings, Action action, Binding binding)
{
    for (int i = 0; i < BINDINGS_PER_ACTION; i++)
        if (bindings->of[action][i].control == binding.control &&
            bindings->of[action][i].modifier == binding.modifier)
            return i;
    return -1;
}

bool bindings_add(Bindings *bindings, Action action, Binding binding)
{
    int place = find(bindings, action, binding);
    if (place < 0)
        place = find(bindings, action, (Binding){0});
    if (place >= 0)
        bindings->of[action][place] = binding;
    return place >= 0;
}

void bindings_remove(Bindings *bindings, Action action, Binding binding)
{
    Binding *own = bindings->of[action];
    int place = find(bindings, action, binding);
    if (place < 0)
        return;
    memmove(own + place, own + place + 1, (BINDINGS_PER_ACTION - 1 - place) * sizeof *own);
    own[BINDINGS_PER_ACTION - 1] = (Binding){0};
}

void bindings_clear(Bindings *bindings, Action action, Device device)
{
    for (int i = BINDINGS_PER_ACTION - 1; i >= 0; i--)
        if (control_device(bindings->of[action][i].control) == device)
            bindings_remove(bindings, action, bindings->of[action][i]);
}

static bool share_a_context(Action one, Action other)
{
    /* Station, chart and information screens, and the list of games, are menus as well. */
    static const unsigned CONTEXTS[] = {CONTEXT_FLYING, CONTEXT_WATCHING,
                                        CONTEXT_DOCKED | CONTEXT_BROWSING | CONTEXT_CHART |
                                            CONTEXT_MENU,
                                        CONTEXT_GAME_LIST | CONTEXT_MENU};
    for (size_t i = 0; i < SDL_arraysize(CONTEXTS); i++)
        if (action_spec(one)->contexts & CONTEXTS[i] && action_spec(other)->contexts & CONTEXTS[i])
            return true;
    return false;
}

Action bindings_find_conflict(const Bindings *bindings, Action action, Binding binding)
{
    for (Action other = 0; other < ACTION_COUNT; other++)
        if (other != action && find(bindings, other, binding) >= 0 &&
            share_a_context(action, other))
            return other;
    return ACTION_NONE;
}

BindingLabel binding_label(Binding binding)
{
    BindingLabel label = {""};
    if (binding.modifier)
        snprintf(label.text, sizeof label.text, "%s+", control_label(binding.modifier).text);
    SDL_strlcat(label.text, control_label(binding.control).text, sizeof label.text);
    return label;
}

BindingLabel bindings_label(const Bindings *bindings, Action action, Device device, int most)
{
    BindingLabel label = {""};
    for (int i = 0; i < BINDINGS_PER_ACTION && most > 0; i++) {
        Binding binding = bindings->of[action][i];
        if (!binding.control || control_device(binding.control) != device)
            continue;
        if (label.text[0])
            SDL_strlcat(label.text, " or ", sizeof label.text);
        SDL_strlcat(label.text, binding_label(binding).text, sizeof label.text);
        most--;
    }
    return label;
}
