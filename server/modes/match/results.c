#include "server/modes/match/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

static const double MOST_AT_STAKE = 32, TENFOLD_ODDS_GAP = 400;

/* Those on each team, and last those on none. */
typedef struct {
    int count[TEAM_COUNT + 1];
    double rating_sum[TEAM_COUNT + 1];
} Field;

int results_rating(const Match *match, const PublicKey *key)
{
    const MatchStore *match_store = &match->game->services.match_store;
    ServerMode mode = match->mode;
    return match_store->rating ? match_store->rating(match_store->context, mode, key) : 0;
}

static PlayerResult player_result_of(const RosterEntry *entry)
{
    const Tally *tally = &entry->tally;
    PlayerResult player_result = {.bot = entry->pilot.bot,
                                  .won = tally->won,
                                  .team = entry->team,
                                  .kills = tally->kills,
                                  .deaths = tally->deaths,
                                  .hits = tally->hits,
                                  .damage = tally->damage};
    if (!player_result.bot)
        player_result.key = entry->key;
    memcpy(player_result.name, entry->pilot.commander.name, NAME_SIZE);
    return player_result;
}

static bool may_leave_early(const Match *match)
{
    return match->phase == PHASE_PLAY && match->rules->drop_in;
}

void results_note_leaver(Match *match, const RosterEntry *entry)
{
    if (may_leave_early(match) && entry->tally.kills + entry->tally.deaths > 0 &&
        match->leaver_count < LEAVERS_MAX)
        match->leavers[match->leaver_count++] = player_result_of(entry);
}

void results_readmit(Match *match, RosterEntry *entry)
{
    if (!may_leave_early(match))
        return;
    int kept = 0;
    for (int i = 0; i < match->leaver_count; i++) {
        const PlayerResult *left = &match->leavers[i];
        if (public_key_equal(&left->key, &entry->key))
            entry->tally = (Tally){left->kills, left->deaths, left->hits, left->damage, false};
        else
            match->leavers[kept++] = *left;
    }
    match->leaver_count = kept;
}

static Field look_up_ratings(const Match *match, PlayerResult *all, int count)
{
    Field field = {0};
    for (PlayerResult *one = all; one < all + count; one++) {
        int rating = results_rating(match, &one->key);
        one->rating_before = rating ? rating : RATING_START;
        field.count[one->team]++;
        field.rating_sum[one->team] += one->rating_before;
    }
    return field;
}

static double opposition(const Field *field, const PlayerResult *one)
{
    if (one->team == NO_TEAM)
        return (field->rating_sum[NO_TEAM] - one->rating_before) / (field->count[NO_TEAM] - 1);
    Team other = team_opposite(one->team);
    return field->rating_sum[other] / field->count[other];
}

/* Those who left early are level with one another, and with nobody who stayed. */
static bool are_level(const PlayerResult *all, int stayers, int first, int second)
{
    if (second >= stayers)
        return first >= stayers;
    return all[first].kills == all[second].kills && all[first].deaths == all[second].deaths;
}

static void rate(const Match *match, PlayerResult *all, int count)
{
    Field field = look_up_ratings(match, all, count);
    int stayers = match->roster.count;
    /* Those from `level` to just before `behind` have equal scores. */
    for (int i = 0, level = 0, behind = 0; i < count; i++) {
        PlayerResult *one = &all[i];
        if (i == behind)
            level = i;
        while (behind < count && are_level(all, stayers, i, behind))
            behind++;
        double beaten = count - behind + (behind - level - 1) / 2.0;
        double score = one->team == NO_TEAM                       ? beaten / (count - 1)
                       : match->verdict.winner[0] || i >= stayers ? one->won
                                                                  : 0.5;
        double gap = opposition(&field, one) - one->rating_before;
        double expected = 1 / (1 + pow(10, gap / TENFOLD_ODDS_GAP));
        int change = (int)lround(MOST_AT_STAKE * (score - expected));
        one->rating_after = clamp_int(one->rating_before + change, 1, RATING_MAX);
        if (i < stayers)
            match->roster.entries[i]->rating = one->rating_after;
    }
}

static bool contested(const PlayerResult *all, int count)
{
    for (int i = 1; i < count; i++)
        if (all[i].team == NO_TEAM || all[i].team != all[0].team)
            return true;
    return false;
}

void results_keep(Match *match)
{
    const MatchStore *match_store = &match->game->services.match_store;
    int stayers = match->roster.count, count = stayers + match->leaver_count;
    if (!match_store->keep || stayers == 0)
        return;
    PlayerResult *all = allocate(count, sizeof *all);
    for (int i = 0; i < count; i++)
        all[i] = i < stayers ? player_result_of(match->roster.entries[i])
                             : match->leavers[count - 1 - i];
    RoundResult result = {.mode = match->mode,
                          .verdict = match->verdict,
                          .rated = !match->bots_flew && match->verdict.ending != ENDING_VOID &&
                                   contested(all, count),
                          .seconds = match->ticks_played / TICKS_PER_SECOND};
    if (result.rated)
        rate(match, all, count);
    match_store->keep(match_store->context, &result, all, count);
    free(all);
}
