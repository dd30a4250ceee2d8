/* Gives each pilot a career when they join, and frees it after they have left. */
#pragma once

#include "server/modes/universe/career.h"

/* Uses the career that is still in memory, or else the stored commander, or else a new one. The
 * player then takes that commander's name. A spectator only has their name checked. */
Refusal enrol_player(Universe *universe, Player *player, const LoginLookup *stored);

/* Replaces the commander with a new one of the same name. */
void enrol_start_over(Career *career);

/* Frees the careers of those who have left, once they are saved. With `all`, frees the unsaved too.
 */
void enrol_release(Universe *universe, bool all);

LeaderboardRow leaderboard_row_of(const Commander *commander, const DealRules *rules);
