/* Everything that a player can ask for with one control. Screens and flight code deal in actions
 * and never in keys; bindings.h ties the two together. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The contexts in which an action is active. Each screen names its contexts, so one key can mean
 * "rear view" in flight and "buy cargo" in a station. */
typedef enum {
    CONTEXT_FLYING = 1 << 0,
    CONTEXT_DOCKED = 1 << 1,
    CONTEXT_WATCHING = 1 << 2,
    CONTEXT_MENU = 1 << 3,
    CONTEXT_CHART = 1 << 4,
    CONTEXT_BROWSING = 1 << 5,  /* a pilot's information screen, with flight going on behind it */
    CONTEXT_GAME_LIST = 1 << 6, /* the list of games */
    CONTEXT_STEERING = 1 << 7,  /* a menu over the view: the held flight controls still work */
    CONTEXT_AT_CONTROLS = CONTEXT_FLYING | CONTEXT_STEERING,
    CONTEXT_PILOT = CONTEXT_FLYING | CONTEXT_DOCKED | CONTEXT_BROWSING,
    CONTEXT_IN_GAME = CONTEXT_PILOT | CONTEXT_WATCHING,
    CONTEXT_ALWAYS = CONTEXT_IN_GAME | CONTEXT_MENU | CONTEXT_CHART,
} InputContext;

typedef enum {
    ACTION_NONE,
    ACTION_ROLL_LEFT,
    ACTION_ROLL_RIGHT,
    ACTION_CLIMB,
    ACTION_DIVE,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_FIRE,
    ACTION_ARM_MISSILE,
    ACTION_UNARM_MISSILE,
    ACTION_FIRE_MISSILE,
    ACTION_ECM,
    ACTION_ENERGY_BOMB,
    ACTION_ESCAPE_POD,
    ACTION_JUMP,
    ACTION_DOCKING_ON,
    ACTION_DOCKING_OFF,
    ACTION_IDENTIFY,
    ACTION_FOLLOW_LEADER,
    ACTION_VIEW_FRONT,
    ACTION_VIEW_REAR,
    ACTION_VIEW_LEFT,
    ACTION_VIEW_RIGHT,
    ACTION_OUTSIDE_VIEW,
    ACTION_HYPERSPACE,
    ACTION_GALACTIC_JUMP,
    ACTION_SELF_DESTRUCT,
    ACTION_JETTISON,
    ACTION_NEXT_PLACE,

    ACTION_LAUNCH,
    ACTION_BUY,
    ACTION_SELL,
    ACTION_EQUIP,
    ACTION_SELL_EQUIPMENT,
    ACTION_SHIPYARD,
    ACTION_JOBS,
    ACTION_CONTRACTS,
    ACTION_SAVE_GAME,
    ACTION_LONG_CHART,
    ACTION_SHORT_CHART,
    ACTION_SYSTEM_DATA,
    ACTION_PRICES,
    ACTION_STATUS,
    ACTION_INVENTORY,
    ACTION_WING,
    ACTION_CHART_HOME,
    ACTION_CHART_FIND,
    ACTION_CHART_CONTRACT,
    ACTION_CHART_COLOURS,

    ACTION_ONLINE,
    ACTION_SCOREBOARD,
    ACTION_CHAT,
    ACTION_QUICK_CALLS,
    ACTION_RADIO_LOG,
    ACTION_NET_STATS,
    ACTION_PAUSE,
    ACTION_READY,
    ACTION_RANDOMISE,
    ACTION_NEXT_PILOT,
    ACTION_PREVIOUS_PILOT,
    ACTION_CAMERA,
    ACTION_CAMERA_COCKPIT,
    ACTION_CAMERA_CHASE,
    ACTION_CAMERA_FREE,
    ACTION_CAMERA_SPLIT,
    ACTION_CAMERA_OVERVIEW,
    ACTION_CAMERA_DIRECTOR,
    ACTION_CAMERA_AHEAD,
    ACTION_CAMERA_BACK,
    ACTION_CAMERA_LEFT,
    ACTION_CAMERA_RIGHT,
    ACTION_CAMERA_UP,
    ACTION_CAMERA_DOWN,
    ACTION_PILOT_LIST,
    ACTION_REPLAY_PAUSE,
    ACTION_REPLAY_BACK,
    ACTION_REPLAY_ON,
    ACTION_REPLAY_SLOWER,
    ACTION_REPLAY_FASTER,
    ACTION_REPLAY_STEP_BACK,
    ACTION_REPLAY_STEP,
    ACTION_REPLAY_KILL,
    ACTION_REPLAY_START,
    ACTION_REPLAY_END,
    ACTION_RECORD,
    ACTION_MENU,
    ACTION_HELP,
    ACTION_FULL_SCREEN,
    ACTION_SCREENSHOT,

    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_PREVIOUS_TAB,
    ACTION_NEXT_TAB,
    ACTION_ACCEPT,
    ACTION_ALTERNATE,
    ACTION_BACK,
    ACTION_ERASE,
    ACTION_PASTE,
    ACTION_FAVOURITE,
    ACTION_REFRESH,
    ACTION_COUNT,
} Action;

typedef struct {
    const char *setting; /* its name among the preferences */
    const char *label;
    unsigned contexts;
    const char *keys, *pad; /* the standard bindings, in the notation of bindings_set */
    uint16_t held, press;   /* its bit of an Input, for a flight control */
    bool career_only;       /* a flight control that a match has no use for */
    bool repeats;           /* while it is held */
} ActionSpec;

const ActionSpec *action_spec(Action action);

/* Whether the action is a roll or a pitch. A stick or a mouse does those without a binding. */
static inline bool action_steers(Action action)
{
    return action >= ACTION_ROLL_LEFT && action <= ACTION_DIVE;
}

static inline bool action_picks_view(Action action)
{
    return action >= ACTION_VIEW_FRONT && action <= ACTION_VIEW_RIGHT;
}
