/* A galaxy event, which players know simply as an event: a famine, a siege or the like in one
 * system, with a target that everybody works towards together.
 *
 * It is open for a day, or until its target is met. Each contributor is then paid, and the outcome
 * changes the system for three days. Work is counted in points, a hundred to the tonne or the kill,
 * so that a kill can be shared. */
#pragma once

#include "common/base/name.h"
#include "common/rules/career/nickname.h"
#include "common/rules/galaxy/market.h"

/* The latest time that is stored or sent, in seconds since 1970. It leaves room to add to one. */
#define TIME_S_MAX (INT64_MAX / 2)

/* Both enums are stored and sent by number. */
typedef enum {
    GALAXY_EVENT_FAMINE,
    GALAXY_EVENT_PLAGUE,
    GALAXY_EVENT_SIEGE,
    GALAXY_EVENT_INCURSION,
    GALAXY_EVENT_RUSH,
    GALAXY_EVENT_KINDS,
} GalaxyEventKind;

typedef enum {
    GALAXY_EVENT_OPEN,
    GALAXY_EVENT_WON,
    GALAXY_EVENT_LOST,
    GALAXY_EVENT_STOPPED, /* by the host */
    GALAXY_EVENT_STATES,
} GalaxyEventState;

enum {
    EVENT_POINTS_PER_UNIT = 100,
    EVENT_TARGET_UNITS_MAX = 1000000,
    EVENT_DURATION_S = 24 * 60 * 60,
    EVENT_AFTERMATH_S = 3 * 24 * 60 * 60,
    EVENT_LEADERS_MAX = 3,
    EVENT_TEXT_SIZE = 300,
    WARLORD_UNITS = 6, /* the last part of a siege's target is the pirate who leads it */
    WARLORD_SHIPS = 3, /* must hit a warlord together; one will do in a solo game */
};

typedef struct {
    uint32_t id; /* from 1, in order of starting */
    GalaxyEventKind kind;
    SystemId system;
    GalaxyEventState state;
    int64_t ends_s; /* its deadline while it is open, and afterwards when it ended */
    int32_t target_points, progress_points;
    int32_t contributors;
    /* Those who did most, best first, once it has ended. Spare names are empty. */
    char leaders[EVENT_LEADERS_MAX][NAME_SIZE];
} GalaxyEvent;

/* How often pirates turn up, compared with what the government usually allows. */
typedef enum { PIRACY_USUAL, PIRACY_NONE, PIRACY_RIFE } Piracy;

/* What an event does to its system in one state. */
typedef struct {
    const char *story; /* follows the system's name, to make a sentence */
    Good good;
    int price_percent; /* added to that good's price */
    Piracy piracy;
} GalaxyEventEffect;

typedef struct {
    const char *word;  /* in commands and JSON */
    const char *title; /* "Pirate siege" */
    const char *task;  /* what a pilot has to do */
    const char *unit, *units;
    bool is_relief; /* it is met by selling the good of its open state, which has run out there */
    bool is_combat;
    int units_per_pilot;
    int pay_tenths; /* for each unit */
    GalaxyEventEffect effects[GALAXY_EVENT_STATES];
} GalaxyEventSpec;

const GalaxyEventSpec *galaxy_event_spec(GalaxyEventKind kind);

/* "open", "won", "lost" or "stopped". */
const char *galaxy_event_state_word(GalaxyEventState state);

/* An open event whose target suits that many pilots. */
GalaxyEvent galaxy_event_new(uint32_t id, GalaxyEventKind kind, SystemId system, int pilots,
                             int64_t now_s);

/* Whether a stored or received event is safe to run the rules on. */
bool galaxy_event_valid(const GalaxyEvent *event);

/* Whether work on it counts at `now_s`. */
static inline bool galaxy_event_is_running(const GalaxyEvent *event, int64_t now_s)
{
    return event->state == GALAXY_EVENT_OPEN && now_s < event->ends_s;
}

/* What it is doing to its system at `now_s`, or NULL for nothing. */
const GalaxyEventEffect *galaxy_event_effect(const GalaxyEvent *event, int64_t now_s);

/* How many more points can be scored against the warlord, or else against anything but them. */
int galaxy_event_points_wanted(const GalaxyEvent *event, bool against_warlord);

/* What a contributor is owed in the event's present state. A lost event pays half. */
int64_t galaxy_event_pay_tenths(const GalaxyEvent *event, int points);

/* The pirate who leads a siege. */
static inline uint16_t galaxy_event_warlord_seed(const GalaxyEvent *event)
{
    return (uint16_t)(event->id * GALAXY_SYSTEMS + event->system.index);
}

static inline Nickname galaxy_event_warlord(const GalaxyEvent *event)
{
    return nickname_of_pirate(galaxy_event_warlord_seed(event));
}

/* The story of its present state, and then its leaders if it has any. */
void galaxy_event_describe(const GalaxyEvent *event, char text[EVENT_TEXT_SIZE]);

/* "Ann, Bob and Cy", or nothing. */
void galaxy_event_list_leaders(const GalaxyEvent *event, char text[EVENT_TEXT_SIZE]);
