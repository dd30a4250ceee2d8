/* The client's copy of a career: the commander as the server last sent them, recent events, and the
 * chosen destination. A screen clears an event once it has shown it. */
#pragma once

#include <cJSON.h>

#include "client/state/job_state.h"
#include "client/state/milestones.h"
#include "common/rules/galaxy/route.h"
#include "proto/messages/message.h"

enum { REMARK_SECONDS = 6, BOMB_FLASH_SECONDS = 1 };

/* Events that call for a sound. */
typedef enum {
    CUE_ENERGY_BOMB = 1 << 0,
    CUE_REFUSED = 1 << 1,
    CUE_CASH = 1 << 2,
    CUE_SCOOP = 1 << 3,
    CUE_LAUNCH = 1 << 4,
    CUE_DOCK = 1 << 5,
    CUE_HYPERSPACE = 1 << 6,
    CUE_MILESTONE = 1 << 7,
} CareerCue;

/* The last death. */
typedef struct {
    bool unseen;
    MsgKill kill;
    int64_t insurance_tenths;
    int cargo_t;
} DeathReport;

typedef struct CareerState {
    bool open; /* there is a commander, so this is a universe and the player is a pilot */
    Commander commander;
    MsgFinances finances; /* for the next commander that comes */
    MsgRules rules;
    HardRules hard_rules;
    bool has_saved_game; /* so death returns the commander to it */
    MsgSavedGame saved_game;
    JobState jobs;
    MsgCommanderList commander_list;
    bool paused, pause_requested;

    Galaxy galaxy;         /* the commander's */
    int chosen;            /* the system under the charts' cursor */
    bool chart_by_economy; /* the charts are coloured by economy instead of government */
    Route route; /* to the chosen system on full tanks; no jumps if it is here or out of reach */

    /* The average price paid for a unit of each good aboard; 0 if this client did not see it
     * bought. */
    int paid_tenths[GOOD_COUNT];
    int deals_pending;
    MsgOrder countdown; /* the last order that starts a countdown */

    bool travelled;
    Travel travel;
    double travelled_s;
    double flash_until_s; /* of an energy bomb */
    TimedText remark;     /* the station's answer to the last deal or docking */
    bool refused;
    Briefing briefing;
    DeathReport loss;
    Milestone milestones[MILESTONE_COUNT];
    unsigned cues; /* CareerCue bits that have not been played yet */
} CareerState;

/* Events in flight are written to `notice`. */
void career_state_apply(CareerState *career_state, TimedText *notice, const Message *message,
                        double now_s);

/* Sets the remark. One that is `refused` shows as bad news. */
void career_state_remark(CareerState *career_state, double now_s, bool refused, const char *format,
                         ...) PRINTF_LIKE(4);

/* The 1984 rules give two refusals of a jump wider meanings, and so other words. */
const char *career_state_notice_words(const CareerState *career_state, Notice notice);

/* After a reconnect, copies into a blank state what the server will not send again, such as the
 * destination and the prices paid. `open` stays false until the commander arrives. */
void career_state_restore(CareerState *career_state, const CareerState *earlier);

void career_state_choose(CareerState *career_state, int index);

/* Where the hyperspace key leads: the chosen system, or the first stop on the way to it. */
int career_state_target(const CareerState *career_state);

/* Where the commander is; in witchspace, the system that was left. */
const StarSystem *career_state_here(const CareerState *career_state);

/* From the ship to a system, in tenths of a light year. */
int career_state_distance(const CareerState *career_state, int index);

/* Whether the chosen system is somewhere that the ship is not. */
bool career_state_has_destination(const CareerState *career_state);

/* Whether other pilots cannot yet hurt this commander. A solo game has no novices. */
bool career_state_is_novice(const CareerState *career_state);

/* The index of the contract's destination, or -1. */
int career_state_contract_system(const CareerState *career_state);

/* Adds to a script's `state`, which already has its `commander`. */
void career_state_describe(const CareerState *career_state, double now_s, cJSON *json);
