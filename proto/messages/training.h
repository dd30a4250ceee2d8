/* The combat demo and the tutorial. Numbers 88 to 95 and 208 to 215.
 *
 * A drill is a scene that the server sets for one pilot of an ordinary universe, and then judges.
 * The client decides which drill comes next, and what to tell the player. */
#pragma once

#include "common/rules/galaxy/market.h"
#include "proto/codec/wire.h"

#define TRAINING_MESSAGES(X)                          \
    X(88, DRILL_REPORT, drill_report, MsgDrillReport) \
    X(208, DRILL, drill, MsgDrill)

typedef enum {
    DRILL_BERTH, /* docked at Lave */
    DRILL_DEMO,
    DRILL_OPEN_SKY, /* empty space */
    DRILL_AIM,      /* an asteroid, off to one side */
    DRILL_SCANNER,  /* a ship, astern */
    DRILL_ROCK,     /* an asteroid to shoot */
    DRILL_PIRATE,
    DRILL_MISSILE, /* a hulk that must be destroyed by a missile */
    DRILL_ECM,     /* a missile on its way in */
    DRILL_VOYAGE,  /* docked at Lave, with the cargo for the trade run */
    DRILL_DOCKING, /* at rest before the slot, with that cargo at its market */
    DRILL_COUNT,
} Drill;

/* The trade run pays on every market that Lave and Leesti can have. */
#define TRADE_RUN_GOOD GOOD_FOOD
#define TRADE_RUN_MARKET ((SystemId){0, 55})

enum { MISSILE_PENALTY_SECONDS = 60, DEMO_SECONDS_MAX = 99 * 60 + 59 };

typedef struct {
    uint8_t attempt; /* any number; the reports on this drill repeat it */
    Drill drill;
    bool restart; /* with a new commander; otherwise with the ship as it is */
} MsgDrill;

typedef enum {
    DRILL_PREPARING,
    DRILL_ENTRANCE, /* the demo's ships fly in, and the controls do nothing */
    DRILL_RUNNING,
    DRILL_PASSED,
    DRILL_FAILED, /* the demo's pilot has lost their ship */
    DRILL_PHASE_COUNT,
} DrillPhase;

/* Sent once the scene is set, and whenever a field changes. */
typedef struct {
    uint8_t attempt;
    DrillPhase phase;
    uint8_t retries; /* how often the scene has been reset */
    /* In the demo: */
    uint8_t ships_left;
    uint8_t missiles_fired;
    uint16_t seconds; /* with the penalties */
} MsgDrillReport;
