/* Hooks for any kind of match that players join in progress: each pilot gets a new ship after
 * dying, AI pilots fill the empty places, and the lobby is an optional warm-up. */
#pragma once

#include "server/modes/match/match.h"

/* Starts a MatchRules table. The kind adds `before_tick`, `begin_round` and `judge`, and any
 * optional hooks. */
#define RESPAWN_RULES                                                               \
    .ending_ticks = 8 * TICKS_PER_SECOND, .drop_in = true, .reset = respawn_reset,  \
    .join = respawn_join, .leave = respawn_leave, .open_lobby = respawn_open_lobby, \
    .may_begin = respawn_may_begin

void respawn_reset(Match *match);
void respawn_join(Match *match, Player *player);
void respawn_leave(Match *match, Player *player);
void respawn_open_lobby(Match *match);
bool respawn_may_begin(Match *match);
int respawn_begin_round(Match *match);

void respawn_before_tick(Match *match);

/* The start of `begin_round`, for a kind that puts something in the arena before the ships. */
void respawn_open_arena(Match *match);

/* The two halves of `before_tick`. Neither does anything while the round is ending. */
void respawn_fill_with_bots(Match *match);
void respawn_launch_due(Match *match);
