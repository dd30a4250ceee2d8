/* The kinds of game that a server can run. The server's settings, the client's Host a game form and
 * the store all take their choices from this list. */
#pragma once

#include "common/base/error.h"

/* Each row is: the constant, the name in settings, the name in menus, the mode that clients are
 * told, and a line for the host's form.
 *
 * Modes are stored by number, so add new ones at the end. Every client can play the first four. A
 * later mode is shown to clients as one of those, whose screens it then uses. */
#define SERVER_MODES(X)                                               \
    X(MODE_DEATHMATCH, "deathmatch", "Deathmatch", MODE_DEATHMATCH,   \
      "Everybody against everybody.")                                 \
    X(MODE_DUEL, "duel", "Duel", MODE_DUEL,                           \
      "One against one, while the others watch and wait their turn.") \
    X(MODE_TEAMS, "teams", "Teams", MODE_TEAMS, "Two sides.")         \
    X(MODE_UNIVERSE, "universe", "Universe", MODE_UNIVERSE,           \
      "Careers in one galaxy, kept for next time.")                   \
    X(MODE_CONVOY, "convoy", "Convoy", MODE_TEAMS,                    \
      "One team escorts freighters, and the other raids them.")       \
    X(MODE_INVASION, "invasion", "Invasion", MODE_TEAMS,              \
      "Everybody holds a station against the Thargoids.")

#define MODE_CONSTANT(constant, key, title, shown_as, summary) constant,
typedef enum { SERVER_MODES(MODE_CONSTANT) MODE_COUNT } ServerMode;
#undef MODE_CONSTANT

/* The columns of that list. */
extern const char *const MODE_KEYS[MODE_COUNT];
extern const char *const MODE_TITLES[MODE_COUNT];
extern const ServerMode MODE_SHOWN_AS[MODE_COUNT];
extern const char *const MODE_SUMMARIES[MODE_COUNT];

/* Reads the name of any mode but the universe, in any letter case. */
bool match_mode_parse(const char *key, ServerMode *mode, Error *error);

enum { ROTATION_MAX = 16 };

/* Reads such names with spaces between. Returns how many there are, or -1. */
int mode_list_parse(const char *keys, ServerMode modes[ROTATION_MAX], Error *error);
