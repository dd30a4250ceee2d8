#include "client/profile/preferences.h"

#include <string.h>

#include "client/render/window.h"
#include "common/base/util.h"
#include "common/rules/match/duel_setup.h"

static const char *const THEMES[THEME_COUNT] = {"Colour", "White", "Phosphor"};
static const char *const TEXT_SCALES[TEXT_SCALE_COUNT] = {"Normal", "Large", "Tiny", "Small"};
static const char *const FACES[FACE_COUNT] = {"Slender", "Heavy", "Spectrum", "C64"};
static const char *const SCANNERS[SCANNER_STYLE_COUNT] = {"By the rules", "Magnified", "1984"};
static const char *const BEAMS[BEAM_COUNT] = {"Classic", "Ray", "Line"};
static const char *const SIGHTS[SIGHTS_COUNT] = {"By laser", "Cross"};
static const char *const BORDERS[BORDER_COUNT] = {"Coloured", "White", "None"};

const char *const QUICK_MODE_KEYS[] = {"deathmatch", "teams", "convoy", "invasion"};
const char *const CAREER_PRESET_NAMES[CAREER_PRESET_COUNT] = {"Classic", "Evening", "1984"};
const char *const SOLO_SHIP_NAMES[SOLO_SHIP_COUNT] = {"Cobra Mk III", "Adder"};

static bool check_axis(const char *name, Error *error)
{
    return !*name || control_axis(control_from_name(name)) >= 0 ||
           error_set(error, "'%s' is not an axis, such as Joy1 Axis 3 High or Pad LS Right", name);
}

static bool check_keys(const char *list, Error *error)
{
    return bindings_set(&(Bindings){0}, ACTION_NONE, list) ||
           error_set(error, "'%s' is not a list of up to %d keys, such as Z|Left Ctrl+X|Pad A",
                     list, BINDINGS_PER_ACTION);
}

// clang-format off
#define AXIS_ROWS(section, role, usual_axis, dead_zone, curve) \
    {section ".axis", OPTION_TEXT(Preferences, roles[role].axis), .by_default = (usual_axis), \
     .check = check_axis, .help = "The half of an axis that rolls right, climbs or speeds up."}, \
    {section ".dead_zone", OPTION_INTEGER(Preferences, roles[role].dead_zone_percent, 0, 50), \
     .by_default = (dead_zone), .help = "The percentage of its travel that does nothing."}, \
    {section ".curve", OPTION_INTEGER(Preferences, roles[role].curve_percent, 0, 100), \
     .by_default = (curve), .help = "0 is linear; more gives finer control near rest."}, \
    {section ".inverted", OPTION_SWITCH(Preferences, roles[role].inverted), .by_default = "false", \
     .help = "Swaps its two directions."}

#define STICK_ROW(number) \
    {"sticks.joy" #number, OPTION_TEXT(Preferences, sticks.of[(number) - 1]), \
     .help = "The model of device that is Joy" #number ". Empty gives the number to the next new one."}
// clang-format on

static const Option ROWS[] = {
    {"profile.version", OPTION_INTEGER(Preferences, version, 0, UINT16_MAX), .by_default = "0",
     .help = "The format of this file."},
    {"profile.welcomed", OPTION_SWITCH(Preferences, welcomed), .by_default = "false",
     .help = "Whether the first run's questions have been answered."},
    {"profile.name", OPTION_TEXT(Preferences, name), .help = "The name that other pilots see."},
    {"profile.last_address", OPTION_TEXT(Preferences, last_address),
     .help = "The server that Join offers."},

    {"servers.directories", OPTION_LIST(Preferences, directories), .check = address_list_check,
     .help = "Directories to find games in, and to be introduced by."},
    {"servers.favourites", OPTION_LIST(Preferences, favourites), .check = address_list_check,
     .help = "Games that were marked as favourites."},
    {"servers.recent", OPTION_LIST(Preferences, recent), .check = address_list_check,
     .help = "The games that were last joined."},
    {"servers.continue", OPTION_TEXT(Preferences, to_continue),
     .help = "The invitation or address that Continue joins. Empty leads to the solo career."},

    {"solo.preset", OPTION_CHOICE(Preferences, solo_preset, CAREER_PRESET_NAMES),
     .by_default = "Classic",
     .help = "A new solo commander's outfit, and the price of hulls. 1984 is a separate career."},
    {"solo.ship", OPTION_CHOICE(Preferences, solo_ship, SOLO_SHIP_NAMES),
     .by_default = "Cobra Mk III", .help = "A new solo commander's ship."},

    {"quick_match.mode", OPTION_CHOICE(Preferences, quick_match.mode, QUICK_MODE_KEYS),
     .by_default = "deathmatch", .help = "What Quick match plays."},
    {"quick_match.arena", OPTION_CHOICE(Preferences, quick_match.arena, ARENA_KEYS),
     .by_default = "open", .help = "What stands in its arena."},
    {"quick_match.skill", OPTION_CHOICE(Preferences, quick_match.skill, SKILL_KEYS),
     .by_default = "veteran", .help = "How well its AI pilots fly."},
    {"quick_match.own_hulls", OPTION_SWITCH(Preferences, quick_match.own_hulls),
     .by_default = "false", .help = "Whether each hull has its own figures."},

    {"hosting.name", OPTION_TEXT(Preferences, hosting.name),
     .help = "The name of a game that you host. Empty names it after you."},
    {"hosting.mode", OPTION_CHOICE(Preferences, hosting.mode, MODE_TITLES),
     .by_default = "Universe", .help = "The game that is played."},
    {"hosting.preset", OPTION_CHOICE(Preferences, hosting.preset, CAREER_PRESET_NAMES),
     .by_default = "Evening",
     .help = "In a universe, a new commander's outfit and the price of hulls."},
    {"hosting.port", OPTION_INTEGER(Preferences, hosting.port, 0, UINT16_MAX),
     .by_default = "19840", .help = "The port, for UDP and TCP. 0 takes any free one."},
    {"hosting.open", OPTION_SWITCH(Preferences, hosting.open), .by_default = "true",
     .help = "Whether other machines can join."},

    {"controls.scheme", OPTION_CHOICE(Preferences, scheme, SCHEME_NAMES), .by_default = "Standard",
     .help = "The set of keys. Modern steers with the mouse. Gamepads and sticks work with all of "
             "them."},
    {"controls.mouse_speed", OPTION_INTEGER(Preferences, mouse_percent, 10, 400),
     .by_default = "100", .help = "The strength of mouse flight, as a percentage."},
    {"controls.invert_mouse", OPTION_SWITCH(Preferences, invert_mouse), .by_default = "false",
     .help = "Pushing the mouse away dives, as a stick would."},
    {"controls.damping", OPTION_SWITCH(Preferences, damping), .by_default = "true",
     .help = "A turn dies away once its key is let go."},
    {"controls.recentre", OPTION_SWITCH(Preferences, recentre), .by_default = "true",
     .help = "The opposite key stops a turn at once."},

    AXIS_ROWS("pad_roll", AXIS_ROLE_PAD_ROLL, "Pad LS Right", "15", "50"),
    AXIS_ROWS("pad_pitch", AXIS_ROLE_PAD_PITCH, "Pad LS Down", "15", "50"),
    AXIS_ROWS("stick_roll", AXIS_ROLE_STICK_ROLL, "Joy1 Axis 1 High", "10", "30"),
    AXIS_ROWS("stick_pitch", AXIS_ROLE_STICK_PITCH, "Joy1 Axis 2 High", "10", "30"),
    AXIS_ROWS("pedals", AXIS_ROLE_PEDALS, NULL, "10", "30"),
    AXIS_ROWS("throttle", AXIS_ROLE_THROTTLE, NULL, "5", "0"),
    STICK_ROW(1),
    STICK_ROW(2),
    STICK_ROW(3),
    STICK_ROW(4),
    STICK_ROW(5),
    STICK_ROW(6),

    {"training.hints_seen", OPTION_INTEGER(Preferences, hints_seen, 0, INT32_MAX),
     .by_default = "0", .help = "A bit for each hint that has been shown."},
    {"training.best_demo_seconds", OPTION_INTEGER(Preferences, demo_best_seconds, 0, UINT16_MAX),
     .by_default = "0", .help = "The best time in the combat demo. 0 is none."},

    {"picture.full_screen", OPTION_SWITCH(Preferences, full_screen), .by_default = "false",
     .help = "Fills the display."},
    {"picture.hints", OPTION_SWITCH(Preferences, hints), .by_default = "true",
     .help = "Advice that shows once. Turn it off and on again to see it all anew."},
    {"picture.frame_cap", OPTION_INTEGER(Preferences, frame_cap, 0, 500), .by_default = "0",
     .help = "The most frames a second. 0 follows the display."},
    {"picture.max_lines", OPTION_INTEGER(Preferences, lines_max, 480, WINDOW_SIDE_MAX),
     .by_default = "2160",
     .help = "Caps the resolution: a window with more lines is drawn smaller and scaled up."},
    {"picture.text_size", OPTION_CHOICE(Preferences, style.text, TEXT_SCALES),
     .by_default = "Normal", .help = "Text grows with the window, too."},
    {"picture.font", OPTION_CHOICE(Preferences, style.face, FACES), .by_default = "Slender",
     .help = "Smooth letters, thin or thick; or 8-by-8 ones in the style of a home computer."},
    {"picture.theme", OPTION_CHOICE(Preferences, style.theme, THEMES), .by_default = "Colour",
     .help = "The colours of everything."},
    {"picture.colour_blind", OPTION_SWITCH(Preferences, style.colour_blind), .by_default = "false",
     .help = "No meaning rests on red against green."},
    {"picture.reduced_flashing", OPTION_SWITCH(Preferences, style.reduced_flashing),
     .by_default = "true",
     .help = "Warnings glow steadily, and hits and explosions are dimmer. Off, they flash."},
    {"picture.laser_beam", OPTION_CHOICE(Preferences, style.beam, BEAMS), .by_default = "Classic",
     .help = "Your own laser: four lines, two close together, or one."},
    {"picture.sights", OPTION_CHOICE(Preferences, style.sights, SIGHTS), .by_default = "By laser",
     .help = "A shape for each kind of laser, or a cross in its colour."},
    {"picture.scanner", OPTION_CHOICE(Preferences, style.scanner, SCANNERS),
     .by_default = "By the rules",
     .help = "Magnified in the middle, with a shape for each kind of blip; or linear, with flags."},
    {"picture.tidy_dashboard", OPTION_SWITCH(Preferences, style.tidy_dashboard),
     .by_default = "false", .help = "Leaves out the name under the scanner."},
    {"picture.cockpit_frame", OPTION_CHOICE(Preferences, style.border, BORDERS),
     .by_default = "Coloured", .help = "The line around the view and the dashboard."},

    {"sound.master", OPTION_INTEGER(Preferences, volumes.master, 0, 100), .by_default = "80",
     .help = "The volume of everything."},
    {"sound.effects", OPTION_INTEGER(Preferences, volumes.effects, 0, 100), .by_default = "100",
     .help = "The volume of lasers, warnings and the rest."},
    {"sound.music", OPTION_INTEGER(Preferences, volumes.music, 0, 100), .by_default = "80",
     .help = "The volume of the docking waltz."},
};

_Static_assert(COUNT_OF(ROWS) + BINDING_SET_COUNT * ACTION_COUNT <= PREFERENCE_ROWS_MAX,
               "make more room for rows");

OptionTable preferences_table(PreferenceRows rows)
{
    int count = COUNT_OF(ROWS);
    memcpy(rows, ROWS, sizeof ROWS);
    for (BindingSet set = 0; set < BINDING_SET_COUNT; set++)
        for (Action action = 0; action < ACTION_COUNT; action++) {
            const char *name = binding_set_setting(set, action);
            if (!name)
                continue;
            rows[count] = (Option){name, OPTION_TEXT(Preferences, keys[0][0]),
                                   .help = action_spec(action)->label, .check = check_keys};
            rows[count++].offset += ((size_t)set * ACTION_COUNT + action) * BINDING_LIST_SIZE;
        }
    return (OptionTable){rows, count};
}

void preferences_bindings(const Preferences *preferences, BindingSet set, Bindings *bindings)
{
    binding_set_init(bindings, set, preferences->scheme);
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (preferences->keys[set][action][0])
            bindings_set(bindings, action, preferences->keys[set][action]);
}

bool preferences_keep_bindings(Preferences *preferences, const Bindings sets[BINDING_SET_COUNT])
{
    char keys[BINDING_SET_COUNT][ACTION_COUNT][BINDING_LIST_SIZE] = {0};
    for (BindingSet set = 0; set < BINDING_SET_COUNT; set++) {
        Bindings unchanged;
        binding_set_init(&unchanged, set, preferences->scheme);
        for (Action action = 0; action < ACTION_COUNT; action++)
            if (memcmp(unchanged.of[action], sets[set].of[action], sizeof unchanged.of[action]) !=
                    0 &&
                !bindings_write(&sets[set], action, keys[set][action]))
                return false;
    }
    memcpy(preferences->keys, keys, sizeof keys);
    return true;
}

void preferences_apply_to_keys(const Preferences *preferences, BindingSet set, KeyLog *keys)
{
    bool was_pad_first = keys->bindings.pad_first;
    preferences_bindings(preferences, set, &keys->bindings);
    keys->pad_in_use |= keys->bindings.pad_first && !was_pad_first;

    keys->input_settings = (InputSettings){.mouse_gain = preferences->mouse_percent / 100.0,
                                           .invert_mouse = preferences->invert_mouse,
                                           .damping = preferences->damping,
                                           .recentre = preferences->recentre};
    for (AxisRole role = 0; role < AXIS_ROLE_COUNT; role++) {
        const AxisChoices *choices = &preferences->roles[role];
        keys->input_settings.roles[role] =
            (AxisSettings){control_from_name(choices->axis), choices->dead_zone_percent / 100.0,
                           choices->curve_percent / 100.0, choices->inverted};
    }
}
