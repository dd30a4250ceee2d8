#include "client/app/preferences.h"

#include "client/app/window.h"
#include "common/util.h"

static const char *const THEMES[THEME_COUNT] = {"Colour", "White", "Phosphor"};

const char *const CAREER_PRESET_NAMES[CAREER_PRESET_COUNT] = {"Classic", "Evening"};
const char *const HOSTED_MODE_NAMES[MODE_COUNT] = {[MODE_DEATHMATCH] = "Deathmatch",
                                                   [MODE_DUEL] = "Duel",
                                                   [MODE_TEAMS] = "Teams",
                                                   [MODE_UNIVERSE] = "Universe"};

static const Option ROWS[] = {
    {"profile.version", OPTION_INTEGER(Preferences, version, 0, PREFERENCES_VERSION), .preset = "0",
     .help = "The format of this file."},
    {"profile.name", OPTION_TEXT(Preferences, name), .help = "The name that other pilots see."},
    {"profile.last_address", OPTION_TEXT(Preferences, last_address),
     .help = "The server that Join offers."},

    {"servers.directories", OPTION_LIST(Preferences, directories), .check = address_list_check,
     .help = "Directories to find games in, and to be introduced by."},
    {"servers.favourites", OPTION_LIST(Preferences, favourites), .check = address_list_check,
     .help = "Games that were marked as favourites."},
    {"servers.recent", OPTION_LIST(Preferences, recent), .check = address_list_check,
     .help = "The games that were last joined."},

    {"solo.preset", OPTION_CHOICE(Preferences, solo_preset, CAREER_PRESET_NAMES),
     .preset = "Classic", .help = "A new solo commander's outfit, and the price of hulls."},

    {"hosting.name", OPTION_TEXT(Preferences, hosting.name),
     .help = "The name of a game that you host. Empty names it after you."},
    {"hosting.mode", OPTION_CHOICE(Preferences, hosting.mode, HOSTED_MODE_NAMES),
     .preset = "Universe", .help = "The game that is played."},
    {"hosting.preset", OPTION_CHOICE(Preferences, hosting.preset, CAREER_PRESET_NAMES),
     .preset = "Evening",
     .help = "In a universe, a new commander's outfit and the price of hulls."},
    {"hosting.port", OPTION_INTEGER(Preferences, hosting.port, 0, UINT16_MAX), .preset = "19840",
     .help = "The UDP port. 0 takes any free one."},
    {"hosting.open", OPTION_SWITCH(Preferences, hosting.open), .preset = "true",
     .help = "Whether other machines can join."},

    {"controls.scheme", OPTION_CHOICE(Preferences, scheme, SCHEME_NAMES), .preset = "Standard",
     .help = "The set of keys. A gamepad works with all of them."},
    {"controls.dead_zone", OPTION_INTEGER(Preferences, dead_zone_percent, 0, 50), .preset = "15",
     .help = "The percentage of a stick's travel that does nothing."},
    {"controls.curve", OPTION_INTEGER(Preferences, curve_percent, 0, 100), .preset = "50",
     .help = "0 is a linear stick; more gives finer aim near the centre."},
    {"controls.mouse_speed", OPTION_INTEGER(Preferences, mouse_percent, 10, 400), .preset = "100",
     .help = "The strength of mouse flight, as a percentage."},
    {"controls.invert_pitch", OPTION_SWITCH(Preferences, invert_pitch), .preset = "false",
     .help = "Swaps climb and dive on the stick and the mouse."},
    {"controls.damping", OPTION_SWITCH(Preferences, damping), .preset = "true",
     .help = "A turn dies away once its key is let go."},
    {"controls.recentre", OPTION_SWITCH(Preferences, recentre), .preset = "true",
     .help = "The opposite key stops a turn at once."},

    {"picture.full_screen", OPTION_SWITCH(Preferences, full_screen), .preset = "false",
     .help = "Fills the display."},
    {"picture.frame_cap", OPTION_INTEGER(Preferences, frame_cap, 0, 500), .preset = "0",
     .help = "The most frames a second. 0 follows the display."},
    {"picture.max_lines", OPTION_INTEGER(Preferences, lines_max, 480, WINDOW_SIDE_MAX),
     .preset = "2160", .help = "A larger window is drawn smaller and scaled up, which is faster."},
    {"picture.theme", OPTION_CHOICE(Preferences, look.theme, THEMES), .preset = "Colour",
     .help = "The colours of everything."},
    {"picture.colour_blind", OPTION_SWITCH(Preferences, look.colour_blind), .preset = "false",
     .help = "No meaning rests on red against green."},
    {"picture.reduced_flashing", OPTION_SWITCH(Preferences, look.reduced_flashing),
     .preset = "false", .help = "Warnings glow steadily."},

    {"sound.master", OPTION_INTEGER(Preferences, volumes.master, 0, 100), .preset = "80",
     .help = "The volume of everything."},
    {"sound.effects", OPTION_INTEGER(Preferences, volumes.effects, 0, 100), .preset = "100",
     .help = "The volume of lasers, warnings and the rest."},
    {"sound.music", OPTION_INTEGER(Preferences, volumes.music, 0, 100), .preset = "80",
     .help = "The volume of the docking waltz."},
};

const OptionTable *preferences_table(void)
{
    static const OptionTable TABLE = {ROWS, COUNT_OF(ROWS)};
    return &TABLE;
}

void preferences_apply_to_keys(const Preferences *preferences, KeyLog *keys)
{
    bindings_init(&keys->bindings, preferences->scheme);
    keys->pad_in_use |= keys->bindings.pad_first;
    keys->feel = (Feel){.dead_zone = preferences->dead_zone_percent / 100.0,
                        .curve = preferences->curve_percent / 100.0,
                        .mouse_gain = preferences->mouse_percent / 100.0,
                        .invert_pitch = preferences->invert_pitch,
                        .damping = preferences->damping,
                        .recentre = preferences->recentre};
}
