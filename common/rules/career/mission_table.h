/* The Navy's missions, as data. They form one sequence of stages, and a commander is always at
 * exactly one. Meeting a stage's objective gives its reward and starts the next stage. The rows are
 * in mission_table.c, and mission.h plays them.
 *
 * Stages and briefings are stored and sent by number, so new ones go at the end. */
#pragma once

#include "common/rules/career/objective.h"

typedef enum {
    MISSION_NONE,
    MISSION_HUNTING,
    MISSION_HUNT_WON,
    MISSION_HUNT_PAID,
    MISSION_SUMMONED,
    MISSION_CARRYING,
    MISSION_PLANS_DELIVERED,
    MISSION_COUNT,
} MissionStage;

/* What the commander is told on docking. */
typedef enum {
    BRIEFING_NONE,
    BRIEFING_HUNT,
    BRIEFING_HUNT_REWARD,
    BRIEFING_SUMMONS,
    BRIEFING_PLANS,
    BRIEFING_PLANS_REWARD,
    BRIEFING_TRUMBLE,
    BRIEFING_COUNT,
} Briefing;

typedef struct {
    ObjectType model; /* shown turning above the text */
    const char *title;
    const char *text; /* paragraphs end in '\n', and are left for the screen to wrap */
} BriefingText;

/* Gossip that a system's data page shows to a commander who is docked there. */
typedef struct {
    SystemId system;
    const char *text;
} Clue;

typedef struct {
    Objective objective; /* OBJECTIVE_NONE for the last stage */
    Reward reward;
    Briefing briefing;            /* shown when docking meets the objective */
    const char *orders;           /* for the status page, or NULL */
    const char *orders_in_galaxy; /* if set, shown instead in the galaxy of `objective.system` */
    const Clue *clues;            /* NULL, or a list that ends with a NULL text */
    ObjectType chaser;            /* a ship that comes after the commander during this stage */
    uint8_t chaser_chance_in_256; /* at each encounter check; 0 for no chaser */
} MissionStageSpec;

const MissionStageSpec *mission_stage_spec(MissionStage stage);
const BriefingText *briefing_text(Briefing briefing);
