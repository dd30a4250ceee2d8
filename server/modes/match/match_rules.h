/* One kind of match, as a table of hooks: who flies, where they start, and who has won.
 *
 * match.c runs the phases and calls these. It never asks which kind it is running. To add a kind,
 * list it in common/rules/match/mode.h, write its table in a new file, and name that table in
 * match_rules.c. respawn.h has ready-made hooks for a kind that players can join at any time. */
#pragma once

#include "server/modes/match/roster.h"

typedef struct Match Match;

typedef struct {
    size_t state_size; /* of `match->state`, which is the kind's own and starts as all zeros */
    int launch_ticks, ending_ticks; /* the lengths of those phases */
    /* Pilots come and go during a round, so the result remembers those who left early. */
    bool drop_in;
    bool needs_station; /* in every arena */
    bool picks_teams;   /* pilots may ask for one */
    bool cooperative;   /* everybody is Cyan, whose score goes into the table of records */
    bool kills_score;   /* a kill is a point for the killer's team */

    /* Nobody is here. Called at the start, and whenever the server becomes empty. */
    void (*reset)(Match *match);
    /* For pilots only: spectators never reach these. */
    void (*join)(Match *match, Player *player);
    void (*leave)(Match *match, Player *player);
    void (*open_lobby)(Match *match);
    /* Before each tick, in every phase: settles who flies, and launches any new ships. */
    void (*before_tick)(Match *match);
    /* Each tick of the lobby: whether the round may begin. */
    bool (*may_begin)(Match *match);
    /* Opens the round's arena and puts the ships in it. Returns the time limit in seconds, or 0. */
    int (*begin_round)(Match *match);
    /* After each tick of play: the verdict, which is all zeros until the round is over. It also
     * sets `won` in the winners' tallies. */
    Verdict (*judge)(Match *match);

    /* The rest may be NULL. */

    /* Each tick of play, after the ships have moved and before the scene is published. */
    void (*after_physics)(Match *match);
    /* Each event of play, after its hits and kills have been scored. */
    void (*on_event)(Match *match, const Event *event);
    /* Any request but MSG_READY and MSG_PICK from a player who is on the roster. */
    void (*request)(Match *match, RosterEntry *entry, const Message *message);
    /* Used by respawn.c, whenever a pilot joins or is about to get a ship. */
    void (*choose_team)(Match *match, RosterEntry *entry);
    /* Used by respawn.c for each new ship, in place of somewhere near the fight. */
    Pose (*spawn_point)(Match *match, const RosterEntry *entry);
    /* What an AI pilot should attack now. Without it they go for the nearest enemy. */
    Object *(*choose_target)(Match *match, const RosterEntry *bot, Object *ship);
    /* Adds the orders and wards, from the launch on. `viewer` is NULL for a spectator. */
    void (*write_objective)(const Match *match, const RosterEntry *viewer, MsgObjective *objective);
    /* After a round: whether a rotation should wait for another. */
    bool (*series_goes_on)(const Match *match);
    /* The score that wins, for the clients to show; 0 for no limit. */
    uint32_t (*score_limit)(const Match *match);
    /* The players who wait for a place on the roster, first in line first. */
    Player *const *(*queue)(const Match *match, int *length);
    /* Writes a message to send in place of the scoreboard. `queue_position` counts from 1, and is 0
     * for a reader who is not in the queue. */
    void (*write_standings)(const Match *match, int queue_position, Message *message);
    /* A finished round has been voided in the store. */
    void (*void_result)(Match *match, const PlayerResult *winner);
} MatchRules;

/* `mode` must not be MODE_UNIVERSE. */
const MatchRules *match_rules_for(ServerMode mode);
