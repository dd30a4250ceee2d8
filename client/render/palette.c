#include "client/render/palette.h"

#include <math.h>

#include "common/base/util.h"

typedef struct {
    uint32_t colour;
    uint32_t colour_blind; /* 0 when the usual colour will do */
    uint8_t grey;          /* its brightness in the one-colour themes */
} InkSpec;

static const InkSpec INKS[INK_COUNT] = {
    [INK_TEXT] = {0xE8EEF4, 0, 235},
    [INK_DIM] = {0x8C9AAC, 0, 150},
    [INK_FAINT] = {0x2A3442, 0, 52},
    [INK_PANEL] = {0x080C14, 0, 12},
    [INK_ACCENT] = {0xFFD23F, 0xF0E442, 255},
    [INK_GOOD] = {0x4CE070, 0x56B4E9, 190},
    [INK_CAUTION] = {0xFF9A2E, 0xFFD9A0, 220},
    [INK_WARNING] = {0xFF4438, 0xFF6A1A, 255},
    [INK_INFO] = {0x6CCBFF, 0, 210},
    [INK_BORDER] = {0xB8962E, 0xA8A040, 150},

    [INK_HULL] = {0xF2F6FF, 0, 255},
    [INK_EXHAUST] = {0x4FC3FF, 0, 200},
    [INK_SUN] = {0xFFE9A8, 0, 225},
    [INK_CORONA] = {0xFF7A1C, 0, 140},
    [INK_DUST] = {0xD8E2F5, 0, 220},

    [INK_HOSTILE] = {0xFF4438, 0xFF6A1A, 255},
    [INK_FRIEND] = {0x5CFF8A, 0x56B4E9, 200},
    [INK_PILOT] = {0x55E0FF, 0xFFFFFF, 230},
    [INK_TRAFFIC] = {0xFFD23F, 0xF0E442, 190},
    [INK_DEBRIS] = {0xA89888, 0x9A9A9A, 130},
    [INK_MISSILE] = {0xFF7AF0, 0xE79AC7, 255},
    [INK_STATION] = {0x4CE070, 0x2FD6B0, 220},
    [INK_SCANNER] = {0xC8402E, 0x4A78B8, 120},
    [INK_PLAYER_1] = {0x3CD0FF, 0x3C9CFF, 160},
    [INK_PLAYER_2] = {0xFFE23F, 0, 255},

    [INK_PULSE_LASER] = {0xFFE23F, 0, 255},
    [INK_BEAM_LASER] = {0xFF9A2E, 0, 255},
    [INK_MILITARY_LASER] = {0x9CFF8A, 0x8AD4FF, 255},
    [INK_MINING_LASER] = {0xC77DFF, 0, 255},
};

#define PHOSPHOR_GREEN 0xFF52FF7Du

static Colour monochrome(const DisplayStyle *style, double grey)
{
    Colour brightest = style->theme == THEME_PHOSPHOR ? PHOSPHOR_GREEN : COLOUR_WHITE;
    return colour_mix(COLOUR_BLACK, brightest, grey / 255);
}

Colour style_ink(const DisplayStyle *style, Ink ink)
{
    const InkSpec *spec = &INKS[ink];
    if (style->theme == THEME_COLOUR)
        return COLOUR_BLACK |
               (style->colour_blind && spec->colour_blind ? spec->colour_blind : spec->colour);
    return monochrome(style, spec->grey);
}

Colour style_tint(const DisplayStyle *style, Colour colour)
{
    if (style->theme == THEME_COLOUR)
        return colour;
    return monochrome(style, 0.35 * (colour >> 16 & 0xFF) + 0.5 * (colour >> 8 & 0xFF) +
                                 0.15 * (colour & 0xFF));
}

Colour style_border(const DisplayStyle *style)
{
    if (style->border == BORDER_NONE)
        return 0;
    return style_ink(style, style->border == BORDER_WHITE ? INK_TEXT : INK_BORDER);
}

double style_pulse(const DisplayStyle *style, double time_s, double hertz)
{
    return style->reduced_flashing ? 1 : 0.5 + 0.5 * cos(2 * PI * hertz * time_s);
}
