/* A round's result, and the Elo ratings that follow from it.
 *
 * Each pilot is rated as though they had played one game against the mean of their opponents. In a
 * deathmatch their score in that game is the share of the others that they beat. */
#pragma once

#include "server/modes/match/match.h"

enum { RATING_START = 1500 };

/* 0 for a pilot who has none. */
int results_rating(const Match *match, const PublicKey *key);

/* Once the verdict is in, and the roster ranked. */
void results_keep(Match *match);

/* Whoever leaves a deathmatch or a team game after a kill or a death is recorded behind all who
 * stay, unless they come back, to the score that they had. Neither has any effect on a duel. */
void results_note_leaver(Match *match, const RosterEntry *entry);
void results_readmit(Match *match, RosterEntry *entry);
