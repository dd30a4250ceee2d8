/* A bot that makes a living in the simulated universe. It knows only what its client is sent, and
 * acts only through keys and a player's requests, at a person's pace. */
#pragma once

#include "client/state/career_state.h"
#include "tests/support/sim.h"

typedef enum {
    LIVING_TRADING,
    LIVING_HUNTING,
    LIVING_PIRACY,
    LIVING_MINING,
    LIVING_COURIER, /* haulage and passengers */
    LIVING_ESCORT,
    LIVING_ANY_JOB,
    LIVING_COUNT,
} Living;

typedef struct {
    int64_t flown_ticks;
    int64_t waiting_ticks;     /* of those: with nothing to shoot, scoop, reach or dock with */
    int trips, eventful_trips; /* from hyperspace to the station */
    int deaths, jobs_failed;
    int milestones; /* things bought and grades opened */
    double last_milestone_s, longest_gap_s;
} BotTally;

typedef struct CareerBot {
    SimClient *client;
    Living living;
    bool shops;                    /* for equipment and refits. Any bot replaces what it has lost */
    bool clumsy;                   /* it reacts at half the speed, and never uses a missile */
    bool idle;                     /* it goes where the work is, and then touches nothing */
    struct CareerBot *const *wing; /* NULL, or all of it, leader first. They talk, as friends do */
    int wing_size;
    /* NULL, or what it tries before each decision. True if that has used up its turn. */
    bool (*scheme)(struct CareerBot *bot);
    BotTally tally;

    CareerState career;
    Commander as_issued;
    Rng rng;
    Fighter fighter;
    int pause_ticks;
    int destination;    /* a system's index, or -1 to stay in this one */
    bool sold, planned; /* at this docking */
    bool going_home;    /* from a site */
    bool on_trip, trip_eventful, busy;
    double launched_s, schemed_s;
    double worn_until_s[GALAXY_SYSTEMS]; /* markets that it has lately traded at */
} CareerBot;

/* Logs in. The options may be set afterwards. */
void career_bot_join(CareerBot *bot, Sim *sim, const char *name, Living living);

/* Runs the game, with these bots flying. */
void career_bots_run(Sim *sim, CareerBot *const *bots, int count, double seconds);

/* The site that the bot works at, or SITE_NONE if it lives by trade or jobs. */
Site career_bot_site(const CareerBot *bot);

/* Asks for the deal if it is allowed and would leave the reserve. */
bool career_bot_try_deal(CareerBot *bot, Deal deal, int64_t reserve_tenths);

/* The two halves of a bot. Each decides one thing, and sets how long it then pauses. */
void career_bot_act_docked(CareerBot *bot);
void career_bot_fly(CareerBot *bot, const ViewState *view_state);
