/* The player's display style, and the palette. Drawing code names a colour by its purpose, which is
 * called an ink, and the style decides the actual colour. A zeroed style is the default. */
#pragma once

#include "client/render/text.h"

typedef enum { THEME_COLOUR, THEME_WHITE, THEME_PHOSPHOR, THEME_COUNT } Theme;
typedef enum { BEAM_CLASSIC, BEAM_RAY, BEAM_LINE, BEAM_COUNT } BeamStyle;
typedef enum { SIGHTS_BY_LASER, SIGHTS_CROSS, SIGHTS_COUNT } SightsStyle;
typedef enum { BORDER_COLOURED, BORDER_WHITE, BORDER_NONE, BORDER_COUNT } BorderStyle;
typedef enum {
    SCANNER_BY_RULES,
    SCANNER_MAGNIFIED,
    SCANNER_1984,
    SCANNER_STYLE_COUNT
} ScannerStyle;
typedef enum { TEXT_NORMAL, TEXT_LARGE, TEXT_TINY, TEXT_SMALL, TEXT_SCALE_COUNT } TextScale;

typedef struct {
    Theme theme;
    TextScale text;
    Face face; /* for font_choose */
    BeamStyle beam;
    SightsStyle sights;
    ScannerStyle scanner;
    BorderStyle border; /* the cockpit frame */
    bool colour_blind;  /* nothing depends on telling red from green */
    bool reduced_flashing;
    bool tidy_dashboard; /* no name under the scanner */
} DisplayStyle;

typedef enum {
    INK_TEXT,
    INK_DIM,    /* labels, and what cannot be chosen */
    INK_FAINT,  /* grids, rules and empty gauges */
    INK_PANEL,  /* behind text */
    INK_ACCENT, /* headings, selections and gauges */
    INK_GOOD,
    INK_CAUTION,
    INK_WARNING,
    INK_INFO,
    INK_BORDER,

    INK_HULL,
    INK_EXHAUST,
    INK_SUN,
    INK_CORONA,
    INK_DUST,

    INK_HOSTILE,
    INK_FRIEND,
    INK_PILOT,
    INK_TRAFFIC,
    INK_DEBRIS,
    INK_MISSILE,
    INK_STATION,
    INK_SCANNER,
    INK_PLAYER_1,
    INK_PLAYER_2,

    INK_PULSE_LASER, /* in the order of LaserKind */
    INK_BEAM_LASER,
    INK_MILITARY_LASER,
    INK_MINING_LASER,
    INK_COUNT,
} Ink;

Colour style_ink(const DisplayStyle *style, Ink ink);

/* For scenery, which has colours of its own: a one-colour theme keeps only the brightness. */
Colour style_tint(const DisplayStyle *style, Colour colour);

/* The cockpit frame's colour, which is transparent when there is none. */
Colour style_border(const DisplayStyle *style);

/* A strength from 0 to 1 that pulses `hertz` times a second. It is constant with reduced
 * flashing. */
double style_pulse(const DisplayStyle *style, double time_s, double hertz);
