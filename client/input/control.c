#include "client/input/control.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

/* In the order of the controls that follow the keys. Triggers have no negative direction. */
static const struct {
    const char *name, *label;
} BUTTONS[CONTROL_FIRST_STICK_AXIS - CONTROL_FIRST_MOUSE] = {
    {"Mouse Left", "Click"},
    {"Mouse Middle", "Middle click"},
    {"Mouse Right", "Right click"},
    {"Mouse Back", "Mouse 4"},
    {"Mouse Forward", "Mouse 5"},
    {"Pad A", "(A)"},
    {"Pad B", "(B)"},
    {"Pad X", "(X)"},
    {"Pad Y", "(Y)"},
    {"Pad Back", "Back"},
    {"Pad Guide", "Guide"},
    {"Pad Start", "Start"},
    {"Pad LS", "LS"},
    {"Pad RS", "RS"},
    {"Pad LB", "LB"},
    {"Pad RB", "RB"},
    {"Pad Up", "Pad↑"},
    {"Pad Down", "Pad↓"},
    {"Pad Left", "Pad←"},
    {"Pad Right", "Pad→"},
    {"Pad LS Left", "LS←"},
    {"Pad LS Right", "LS→"},
    {"Pad LS Up", "LS↑"},
    {"Pad LS Down", "LS↓"},
    {"Pad RS Left", "RS←"},
    {"Pad RS Right", "RS→"},
    {"Pad RS Up", "RS↑"},
    {"Pad RS Down", "RS↓"},
    {"", ""},
    {"Pad LT", "LT"},
    {"", ""},
    {"Pad RT", "RT"},
};

static const char *const SHORT_LABELS[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_LEFT] = "←",        [SDL_SCANCODE_RIGHT] = "→",
    [SDL_SCANCODE_UP] = "↑",          [SDL_SCANCODE_DOWN] = "↓",
    [SDL_SCANCODE_ESCAPE] = "Esc",    [SDL_SCANCODE_RETURN] = "Enter",
    [SDL_SCANCODE_LCTRL] = "Ctrl",    [SDL_SCANCODE_LSHIFT] = "Shift",
    [SDL_SCANCODE_LALT] = "Alt",      [SDL_SCANCODE_PAGEUP] = "PgUp",
    [SDL_SCANCODE_PAGEDOWN] = "PgDn", [SDL_SCANCODE_SPACE] = "Space",
};

int control_stick(Control control)
{
    if (control >= CONTROL_FIRST_STICK_BUTTON)
        return (control - CONTROL_FIRST_STICK_BUTTON) / STICK_BUTTONS;
    if (control >= CONTROL_FIRST_HAT)
        return (control - CONTROL_FIRST_HAT) / (STICK_HATS * HAT_WAYS);
    if (control >= CONTROL_FIRST_STICK_AXIS)
        return (control - CONTROL_FIRST_STICK_AXIS) / (2 * STICK_AXES);
    return -1;
}

static ControlText stick_text(Control control, bool brief)
{
    static const char *const WAYS[2][HAT_WAYS] = {{" Up", " Right", " Down", " Left"},
                                                  {"↑", "→", "↓", "←"}};
    static const char *const HALVES[2][2] = {{" Low", " High"}, {"-", "+"}};
    const char *part = brief ? "A" : "Axis ", *way = HALVES[brief][control_is_positive(control)];
    int number = (control - CONTROL_FIRST_STICK_AXIS) / 2 % STICK_AXES;
    if (control >= CONTROL_FIRST_STICK_BUTTON) {
        part = brief ? "B" : "Button ";
        number = (control - CONTROL_FIRST_STICK_BUTTON) % STICK_BUTTONS;
        way = "";
    } else if (control >= CONTROL_FIRST_HAT) {
        part = brief ? "H" : "Hat ";
        number = (control - CONTROL_FIRST_HAT) / HAT_WAYS % STICK_HATS;
        way = WAYS[brief][(control - CONTROL_FIRST_HAT) % HAT_WAYS];
    }
    ControlText text;
    snprintf(text.text, sizeof text.text, "Joy%d %s%d%s", control_stick(control) + 1, part,
             number + 1, way);
    return text;
}

static ControlText text_of(const char *words)
{
    ControlText text;
    SDL_utf8strlcpy(text.text, words, sizeof text.text);
    return text;
}

ControlText control_name(Control control)
{
    if (control_device(control) == DEVICE_STICK)
        return stick_text(control, false);
    if (control >= CONTROL_FIRST_MOUSE)
        return text_of(BUTTONS[control - CONTROL_FIRST_MOUSE].name);
    /* SDL has no name for some keys, and one name for two of others. */
    ControlText name = text_of(SDL_GetScancodeName((SDL_Scancode)control));
    if (SDL_GetScancodeFromName(name.text) != control || strchr(name.text, '|'))
        snprintf(name.text, sizeof name.text, "Key %d", control);
    return name;
}

Control control_from_name(const char *name)
{
    Control key = (Control)SDL_GetScancodeFromName(name);
    if (key || !*name)
        return key;
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) /* the usual case, without a search of all */
        if (SDL_strcasecmp(BUTTONS[i].name, name) == 0)
            return (Control)(CONTROL_FIRST_MOUSE + i);
    for (int control = CONTROL_NONE + 1; control < CONTROL_COUNT; control++)
        if (SDL_strcasecmp(control_name((Control)control).text, name) == 0)
            return (Control)control;
    return CONTROL_NONE;
}

ControlText control_label(Control control)
{
    if (control_device(control) == DEVICE_STICK)
        return stick_text(control, true);
    if (control >= CONTROL_FIRST_MOUSE)
        return text_of(BUTTONS[control - CONTROL_FIRST_MOUSE].label);
    if (SHORT_LABELS[control])
        return text_of(SHORT_LABELS[control]);
    const char *keycap = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)control));
    return *keycap ? text_of(keycap) : control_name(control);
}

bool control_is_printable(Control control)
{
    return (control >= SDL_SCANCODE_A && control <= SDL_SCANCODE_0) ||
           (control >= SDL_SCANCODE_SPACE && control <= SDL_SCANCODE_SLASH) ||
           (control >= SDL_SCANCODE_KP_DIVIDE && control <= SDL_SCANCODE_NONUSBACKSLASH &&
            control != SDL_SCANCODE_KP_ENTER);
}
