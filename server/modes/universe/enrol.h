/* Where commanders come from: the archive, or the host's starting kit. */
#pragma once

#include "server/modes/universe/career.h"

/* Gives a player their career: the one still in memory, the stored one, or a new one. They go by
 * that commander's name. */
Refusal enrol_player(Universe *universe, Player *player);

/* Whether a commander with another key, online or not, goes by the player's name. */
bool enrol_name_taken(const Universe *universe, const Player *player);

/* Replaces the commander with a new one of the same name. */
void enrol_afresh(Career *career);

/* For after any change of registration: draws again while somebody else holds it. */
void enrol_keep_registration_unique(Career *career);

/* Frees the careers of those who have gone, once they are safe or if `all`. */
void enrol_release(Universe *universe, bool all);

LeaderboardRow leaderboard_row_of(const Commander *commander, const DealRules *rules);
