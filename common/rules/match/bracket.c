#include "common/rules/match/bracket.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"

const char *const CUP_FORMAT_KEYS[CUP_FORMAT_COUNT] = {"knockout", "round-robin"};
const char *const TIE_OUTCOME_KEYS[TIE_OUTCOME_COUNT] = {"open", "played", "walkover", "awarded",
                                                         "bye"};

int bracket_entrants_max(CupFormat format)
{
    return format == CUP_KNOCKOUT ? ENTRANTS_MAX : ROUND_ROBIN_ENTRANTS_MAX;
}

static Tie open_tie(int stage, int first, int second)
{
    return (Tie){.stage = (uint8_t)stage,
                 .entrants = {(uint8_t)first, (uint8_t)second},
                 .winner = NO_ENTRANT};
}

/* The seed at a place in a draw of `size`. The best two can meet only in the final. */
static int seed_at(int place, int size)
{
    if (size == 1)
        return 0;
    int better = seed_at(place / 2, size / 2);
    return place % 2 == 0 ? better : size - 1 - better;
}

static void draw_knockout(Bracket *bracket)
{
    int size = 2;
    while (size < bracket->entrant_count)
        size *= 2;
    for (int place = 0; place < size; place += 2) {
        Tie *tie = &bracket->ties[bracket->tie_count++];
        *tie = open_tie(0, seed_at(place, size), seed_at(place + 1, size));
        if (tie->entrants[TEAM_GOLD] >= bracket->entrant_count) {
            tie->entrants[TEAM_GOLD] = NO_ENTRANT;
            tie->outcome = TIE_BYE;
            tie->winner = tie->entrants[TEAM_CYAN];
        }
    }
    for (int stage = 1, ties = size / 4; ties > 0; stage++, ties /= 2)
        for (int i = 0; i < ties; i++)
            bracket->ties[bracket->tie_count++] = open_tie(stage, NO_ENTRANT, NO_ENTRANT);
}

/* The circle method: one entrant stays put, and the rest move round by a place at each stage. With
 * an odd number, whoever faces the empty place rests. */
static void draw_round_robin(Bracket *bracket)
{
    int circle = bracket->entrant_count - 1 + bracket->entrant_count % 2;
    for (int stage = 0; stage < circle; stage++) {
        for (int i = 0; 2 * i < circle; i++) {
            int first = (stage + i) % circle;
            int second = i == 0 ? circle : (stage + circle - i) % circle;
            if (second < bracket->entrant_count)
                bracket->ties[bracket->tie_count++] = open_tie(stage, first, second);
        }
    }
}

/* In a knock-out, the ties after the first stage are fed by all the ties in pairs, in order. */
static void advance_winners(Bracket *bracket)
{
    int first_stage_ties = (bracket->tie_count + 1) / 2;
    const Tie *feeder = bracket->ties;
    for (int i = first_stage_ties; i < bracket->tie_count; i++, feeder += 2) {
        Tie *tie = &bracket->ties[i];
        if (tie->entrants[TEAM_CYAN] != feeder[0].winner ||
            tie->entrants[TEAM_GOLD] != feeder[1].winner)
            *tie = open_tie(tie->stage, feeder[0].winner, feeder[1].winner);
    }
}

static void update(Bracket *bracket)
{
    if (bracket->format == CUP_KNOCKOUT)
        advance_winners(bracket);
    bracket->state = CUP_FINISHED;
    for (int i = 0; i < bracket->tie_count; i++)
        if (bracket->ties[i].outcome == TIE_OPEN)
            bracket->state = CUP_PLAYING;
}

void bracket_draw(Bracket *bracket)
{
    bracket->tie_count = 0;
    (bracket->format == CUP_KNOCKOUT ? draw_knockout : draw_round_robin)(bracket);
    update(bracket);
}

void bracket_settle(Bracket *bracket, int tie, TieOutcome outcome, Team winner)
{
    Tie *settled = &bracket->ties[tie];
    settled->outcome = (uint8_t)outcome;
    settled->winner = winner == NO_TEAM ? NO_ENTRANT : settled->entrants[winner];
    update(bracket);
}

void bracket_add_win(Bracket *bracket, int tie, Team winner)
{
    if (2 * ++bracket->ties[tie].wins[winner] > bracket->best_of)
        bracket_settle(bracket, tie, TIE_PLAYED, winner);
}

static int compare_records(const Standing *a, const Standing *b)
{
    return a->ties_won != b->ties_won ? b->ties_won - a->ties_won : b->round_lead - a->round_lead;
}

static int compare_standings(const void *first, const void *second)
{
    const Standing *a = first, *b = second;
    int order = compare_records(a, b);
    return order != 0 ? order : a->entrant - b->entrant;
}

static bool has_beaten(const Bracket *bracket, int winner, int loser)
{
    for (const Tie *tie = bracket->ties; tie < bracket->ties + bracket->tie_count; tie++)
        if (tie->winner == winner &&
            (tie->entrants[TEAM_CYAN] == loser || tie->entrants[TEAM_GOLD] == loser))
            return true;
    return false;
}

static void count_tie(const Tie *tie, Standing standings[ENTRANTS_MAX])
{
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        if (tie->entrants[seat] == NO_ENTRANT)
            continue;
        Standing *standing = &standings[tie->entrants[seat]];
        bool won = tie->winner == tie->entrants[seat];
        standing->ties_won += won;
        standing->ties_lost += !won && tie->outcome != TIE_OPEN;
        standing->round_lead += tie->wins[seat] - tie->wins[team_opposite(seat)];
    }
}

void bracket_standings(const Bracket *bracket, Standing standings[ENTRANTS_MAX])
{
    int count = bracket->entrant_count;
    for (int i = 0; i < ENTRANTS_MAX; i++)
        standings[i] = (Standing){.entrant = i};
    for (int i = 0; i < bracket->tie_count; i++)
        count_tie(&bracket->ties[i], standings);
    qsort(standings, (size_t)count, sizeof *standings, compare_standings);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_records(&standings[first], &standings[end]) == 0)
            end++;
        Standing *pair = &standings[first];
        if (end - first == 2 && has_beaten(bracket, pair[1].entrant, pair[0].entrant)) {
            Standing beaten = pair[0];
            pair[0] = pair[1];
            pair[1] = beaten;
        }
    }
}

int bracket_champion(const Bracket *bracket)
{
    if (bracket->state != CUP_FINISHED || bracket->tie_count == 0)
        return NO_ENTRANT;
    if (bracket->format == CUP_KNOCKOUT)
        return bracket->ties[bracket->tie_count - 1].winner;
    Standing standings[ENTRANTS_MAX];
    bracket_standings(bracket, standings);
    return standings[0].entrant;
}

StageName bracket_stage_name(const Bracket *bracket, int stage)
{
    static const char *const LAST_STAGES[] = {"Final", "Semi-final", "Quarter-final"};
    int stages_left = bracket->ties[max_int(bracket->tie_count - 1, 0)].stage - stage;
    StageName name;
    if (bracket->format == CUP_KNOCKOUT && stages_left >= 0 && stages_left < COUNT_OF(LAST_STAGES))
        snprintf(name.text, sizeof name.text, "%s", LAST_STAGES[stages_left]);
    else
        snprintf(name.text, sizeof name.text, "Stage %d", stage + 1);
    return name;
}
