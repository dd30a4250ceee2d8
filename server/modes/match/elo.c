#include "server/modes/match/elo.h"

#include <math.h>

#include "common/base/util.h"

static const double K_FACTOR = 32; /* the most that one round can change a rating */
static const double TENFOLD_ODDS_GAP = 400;

/* Indexed by team, with NO_TEAM last. */
typedef struct {
    int count[TEAM_COUNT + 1];
    double rating_sum[TEAM_COUNT + 1];
} TeamTotals;

static double mean_opponent_rating(const TeamTotals *totals, const PlayerResult *pilot)
{
    if (pilot->team == NO_TEAM)
        return (totals->rating_sum[NO_TEAM] - pilot->rating_before) / (totals->count[NO_TEAM] - 1);
    Team other = team_opposite(pilot->team);
    return totals->rating_sum[other] / totals->count[other];
}

/* Those who left early are tied with one another, and never with somebody who finished. */
static bool are_tied(const RoundSave *round, int first, int second)
{
    if (second >= round->finishers)
        return first >= round->finishers;
    const PlayerResult *a = &round->pilots[first], *b = &round->pilots[second];
    return a->kills == b->kills && a->deaths == b->deaths;
}

/* A draw is worth a half, but not to somebody who left. */
static double team_score(const RoundSave *round, int place)
{
    bool drawn = !round->result.verdict.winner[0];
    return drawn && place < round->finishers ? 0.5 : round->pilots[place].won;
}

void elo_rate_round(RoundSave *round)
{
    int count = round->count;
    TeamTotals totals = {0};
    for (PlayerResult *pilot = round->pilots; pilot < round->pilots + count; pilot++) {
        if (pilot->rating_before == 0)
            pilot->rating_before = RATING_START;
        totals.count[pilot->team]++;
        totals.rating_sum[pilot->team] += pilot->rating_before;
    }
    /* The pilots from `tie_start` up to, but not including, `tie_end` are tied with this one. */
    for (int i = 0, tie_start = 0, tie_end = 0; i < count; i++) {
        PlayerResult *pilot = &round->pilots[i];
        if (i == tie_end)
            tie_start = i;
        while (tie_end < count && are_tied(round, i, tie_end))
            tie_end++;
        double beaten = count - tie_end + (tie_end - tie_start - 1) / 2.0;
        double score = pilot->team == NO_TEAM ? beaten / (count - 1) : team_score(round, i);
        double gap = mean_opponent_rating(&totals, pilot) - pilot->rating_before;
        double expected = 1 / (1 + pow(10, gap / TENFOLD_ODDS_GAP));
        int change = (int)lround(K_FACTOR * (score - expected));
        pilot->rating_after = clamp_int(pilot->rating_before + change, 1, RATING_MAX);
    }
}
