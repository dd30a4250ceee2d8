/* Saves each round's result, and keeps the roster's ratings up to date.
 *
 * Nobody is told a result before it has been committed. Until then the match stays at the end of
 * that round and sends no standings. If the save fails, it is tried again every second. */
#pragma once

#include "server/modes/match/match.h"

/* Starts saving the round. Call it once there is a verdict and the roster is ranked. `cup` is
 * NULL unless the round has changed it. */
void results_save(Match *match, const CupRecord *cup);

/* Whether the round that has just ended must not be shown yet. */
static inline bool results_withheld(const Match *match)
{
    return match->unsaved.count > 0 && match->phase == PHASE_ENDING;
}

/* Call it each tick. It retries a save that failed. */
void results_retry(Match *match);

/* Blocks for one last attempt at whatever is unsaved, and frees it. */
void results_flush(Match *match);

/* Asks the store for the entry's rating, which is filled in a little later. */
void results_refresh_rating(Match *match, const RosterEntry *entry);

/* In a mode that keeps records: reads them again, and sends them to everybody a little later. */
void results_refresh_records(Match *match);
void results_send_records(const Match *match, Player *player);

/* A pilot who leaves a deathmatch or a team game after a kill or a death is placed behind everybody
 * who stays. If they come back, they get their score back instead. Neither applies to a duel. */
void results_note_leaver(Match *match, const RosterEntry *entry);
void results_readmit(Match *match, RosterEntry *entry);
