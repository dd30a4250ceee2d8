#include "client/input/control.h"

#include "common/util.h"

/* In the order of the controls that follow the keys. Triggers have no negative direction. */
static const struct {
    const char *name, *label;
} BUTTONS[CONTROL_COUNT - CONTROL_FIRST_MOUSE] = {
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
    {NULL, NULL},
    {"Pad LT", "LT"},
    {NULL, NULL},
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

Control control_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(BUTTONS); i++)
        if (BUTTONS[i].name && SDL_strcasecmp(BUTTONS[i].name, name) == 0)
            return (Control)(CONTROL_FIRST_MOUSE + i);
    return (Control)SDL_GetScancodeFromName(name);
}

const char *control_label(Control control)
{
    if (control >= CONTROL_FIRST_MOUSE)
        return BUTTONS[control - CONTROL_FIRST_MOUSE].label;
    if (SHORT_LABELS[control])
        return SHORT_LABELS[control];
    const char *keycap = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)control));
    return *keycap ? keycap : SDL_GetScancodeName((SDL_Scancode)control);
}

bool control_types(Control control)
{
    return (control >= SDL_SCANCODE_A && control <= SDL_SCANCODE_0) ||
           (control >= SDL_SCANCODE_SPACE && control <= SDL_SCANCODE_SLASH) ||
           (control >= SDL_SCANCODE_KP_DIVIDE && control <= SDL_SCANCODE_NONUSBACKSLASH &&
            control != SDL_SCANCODE_KP_ENTER);
}
