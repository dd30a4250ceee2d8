/* The player's settings, which settings.ini in the profile holds. One table declares them. */
#pragma once

#include "client/audio/mixer.h"
#include "client/input/binding_set.h"
#include "client/input/joysticks.h"
#include "client/net/address_list.h"
#include "client/render/palette.h"
#include "common/base/name.h"
#include "common/base/options.h"
#include "common/rules/match/arena_kind.h"
#include "common/rules/match/mode.h"
#include "proto/link/invitation.h"

enum { PREFERENCES_VERSION = 1 };

typedef enum { CAREER_CLASSIC, CAREER_EVENING, CAREER_1984, CAREER_PRESET_COUNT } CareerPreset;

/* A server's settings know them by the same names. */
extern const char *const CAREER_PRESET_NAMES[CAREER_PRESET_COUNT];

typedef enum { SOLO_SHIP_COBRA, SOLO_SHIP_ADDER, SOLO_SHIP_COUNT } SoloShip;
extern const char *const SOLO_SHIP_NAMES[SOLO_SHIP_COUNT];

typedef struct {
    char name[NAME_SIZE];
    ServerMode mode;
    CareerPreset preset;
    int port;
    bool open; /* to other machines */
} HostingChoices;

/* A server's settings know them by the same names. */
enum { QUICK_MODE_COUNT = 4 };
extern const char *const QUICK_MODE_KEYS[QUICK_MODE_COUNT];

typedef struct {
    int mode; /* an index into QUICK_MODE_KEYS */
    ArenaKind arena;
    int skill; /* an index into SKILL_KEYS */
    bool own_hulls;
} QuickMatchChoices;

typedef struct {
    char axis[sizeof(ControlText)]; /* the name of AxisSettings's `toward`, or empty */
    int dead_zone_percent, curve_percent;
    bool inverted;
} AxisChoices;

typedef struct {
    int version;
    bool welcomed; /* the first run's questions have been answered */
    char name[NAME_SIZE];
    char last_address[INVITATION_TEXT_SIZE];

    char directories[ADDRESS_LIST_SIZE], favourites[ADDRESS_LIST_SIZE], recent[ADDRESS_LIST_SIZE];
    char to_continue[INVITATION_TEXT_SIZE]; /* empty if the solo career was played last */

    CareerPreset solo_preset;
    SoloShip solo_ship;
    HostingChoices hosting;
    QuickMatchChoices quick_match;

    Scheme scheme;
    int mouse_percent;
    bool invert_mouse, damping, recentre;
    AxisChoices roles[AXIS_ROLE_COUNT];
    JoystickModels sticks;
    char keys[BINDING_SET_COUNT][ACTION_COUNT][BINDING_LIST_SIZE]; /* empty where unchanged */

    bool hints;
    int hints_seen; /* bit n: Hint n */
    int demo_best_seconds;

    bool full_screen;
    int frame_cap; /* 0 follows the display */
    int lines_max;
    DisplayStyle style;
    Volumes volumes;
} Preferences;

/* The table has a row for each action, so it is built at run time, in storage from the caller. */
enum { PREFERENCE_ROWS_MAX = 96 + BINDING_SET_COUNT * ACTION_COUNT };
typedef Option PreferenceRows[PREFERENCE_ROWS_MAX];
OptionTable preferences_table(PreferenceRows rows);

/* A set's default bindings, with the player's changes applied. */
void preferences_bindings(const Preferences *preferences, BindingSet set, Bindings *bindings);

/* Stores how each set differs from its defaults. Stores nothing and returns false if a list of keys
 * is too long. */
bool preferences_keep_bindings(Preferences *preferences, const Bindings sets[BINDING_SET_COUNT]);

/* Gives a key logger the chosen bindings and feel. */
void preferences_apply_to_keys(const Preferences *preferences, BindingSet set, KeyLog *keys);
