/* Elo ratings.
 *
 * Each pilot is rated as though they had played one game against the mean of their opponents. In a
 * deathmatch, their score in that game is the share of the others that they beat. */
#pragma once

#include "server/core/match_store.h"

enum { RATING_START = 1500 };

/* Sets each pilot's `rating_after`. A `rating_before` of 0 is first changed to RATING_START. */
void elo_rate_round(RoundSave *round);
