/* The player's settings, which settings.ini in the profile holds. One table declares them. */
#pragma once

#include "client/audio/mixer.h"
#include "client/input/keylog.h"
#include "client/net/address_list.h"
#include "client/render/palette.h"
#include "common/name.h"
#include "common/options.h"

enum { PREFERENCES_VERSION = 1, ADDRESS_TEXT_SIZE = 160 };

typedef struct {
    int version;
    char name[NAME_SIZE];
    char last_address[ADDRESS_TEXT_SIZE];

    char directories[ADDRESS_LIST_SIZE], favourites[ADDRESS_LIST_SIZE], recent[ADDRESS_LIST_SIZE];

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
