/* Deathmatch: everybody against everybody, for the most kills. */
#include "server/modes/match/respawn.h"

static uint32_t score_limit(const Match *match)
{
    return (uint32_t)match->game->settings->match.score_limit;
}

static uint32_t most_kills(const Roster *roster)
{
    uint32_t most = 0;
    for (int i = 0; i < roster->count; i++)
        if (roster->entries[i]->tally.kills > most)
            most = roster->entries[i]->tally.kills;
    return most;
}

/* Most kills wins, and then fewest deaths. Leaders who are level on both draw. */
static Verdict judge(Match *match)
{
    Ending ending = match_ending(match, most_kills(&match->roster), score_limit(match));
    if (ending == ENDING_NONE)
        return (Verdict){0};
    roster_rank(&match->roster);
    RosterEntry **ranked = match->roster.entries;
    if (match->roster.count == 0 ||
        (match->roster.count > 1 && ranked[0]->tally.kills == ranked[1]->tally.kills &&
         ranked[0]->tally.deaths == ranked[1]->tally.deaths))
        return verdict_for(ending, NULL);
    ranked[0]->tally.won = true;
    return verdict_for(ending, ranked[0]->pilot.commander.name);
}

const MatchRules deathmatch_rules = {
    RESPAWN_RULES,  .before_tick = respawn_before_tick, .begin_round = respawn_begin_round,
    .judge = judge, .score_limit = score_limit,
};
