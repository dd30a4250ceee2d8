/* The player's settings, which settings.ini in the profile holds. One table declares them. */
#pragma once

#include "client/audio/mixer.h"
#include "client/input/keylog.h"
#include "client/net/address_list.h"
#include "client/render/palette.h"
#include "common/mode.h"
#include "common/name.h"
#include "common/options.h"

enum { PREFERENCES_VERSION = 1, ADDRESS_TEXT_SIZE = 160 };

typedef enum { CAREER_CLASSIC, CAREER_EVENING, CAREER_PRESET_COUNT } CareerPreset;

/* A server's settings know them by the same names. */
extern const char *const CAREER_PRESET_NAMES[CAREER_PRESET_COUNT];
extern const char *const HOSTED_MODE_NAMES[MODE_COUNT];

typedef struct {
    char name[NAME_SIZE];
    ServerMode mode;
    CareerPreset preset;
    int port;
    bool open; /* to other machines */
} HostingChoices;

typedef struct {
    int version;
    char name[NAME_SIZE];
    char last_address[ADDRESS_TEXT_SIZE];

    char directories[ADDRESS_LIST_SIZE], favourites[ADDRESS_LIST_SIZE], recent[ADDRESS_LIST_SIZE];

    CareerPreset solo_preset;
    HostingChoices hosting;

    Scheme scheme;
    int dead_zone_percent, curve_percent, mouse_percent;
    bool invert_pitch, damping, recentre;

    bool full_screen;
    int frame_cap; /* 0 follows the display */
    int lines_max;
    Look look;
    Volumes volumes;
} Preferences;

const OptionTable *preferences_table(void);

/* Gives a key logger the chosen bindings and feel. */
void preferences_apply_to_keys(const Preferences *preferences, KeyLog *keys);
