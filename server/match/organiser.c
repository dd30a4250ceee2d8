#include "server/match/organiser.h"

#include <string.h>

#include "server/match/seating.h"

static bool in_round(const Match *match, Problem *problem)
{
    return match_in_round(match) || problem_set(problem, "no round is being played");
}

bool organiser_pause(Match *match, bool paused, Problem *problem)
{
    if (!in_round(match, problem))
        return false;
    match->paused = paused;
    match->urgent = true;
    return true;
}

bool organiser_void(Match *match, Problem *problem)
{
    if (!in_round(match, problem))
        return false;
    match_void(match);
    return true;
}

bool organiser_restart(Match *match, Problem *problem)
{
    if (!in_round(match, problem))
        return false;
    match_restart(match);
    return true;
}

static bool between_duels(const Match *match, Problem *problem)
{
    if (!match_is(match, MODE_DUEL))
        return problem_set(problem, "that is only for server.mode=duel");
    return !match_in_round(match) ||
           problem_set(problem, "a round is being played: wait for its end, or void it");
}

bool organiser_lock(Match *match, const DuelSetup *setup, Problem *problem)
{
    if (!between_duels(match, problem))
        return false;
    Duel *duel = &match->duel;
    duel->locked = setup != NULL;
    if (setup)
        duel->locked_setup = *setup;
    /* A holder could not take their seat back from an AI pilot once it is locked. */
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        if (duel->chairs[seat].entrant->guest)
            duel->chairs[seat].setup.chosen[DUEL_PILOT] = FLOWN_BY_PERSON;
    duel_unready(match);
    return true;
}

bool organiser_seat(Match *match, const char *first, const char *second, Problem *problem)
{
    if (!between_duels(match, problem))
        return false;
    const char *typed[TEAM_COUNT] = {first, second};
    char names[TEAM_COUNT][NAME_SIZE] = {0}, folded[TEAM_COUNT][FOLDED_NAME_SIZE];
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        if (*typed[seat] && !name_clean(typed[seat], names[seat]))
            return problem_set(problem, "a name has 1 to %d visible characters",
                               NAME_CHARACTERS_MAX);
        name_fold(names[seat], folded[seat]);
    }
    if (*first && strcmp(folded[TEAM_CYAN], folded[TEAM_GOLD]) == 0)
        return problem_set(problem, "one pilot cannot have both seats");
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        memcpy(match->duel.chairs[seat].kept_for, names[seat], NAME_SIZE);
    seating_new_series(match);
    duel_unready(match);
    return true;
}

bool organiser_best_of(Match *match, int rounds, Problem *problem)
{
    if (!between_duels(match, problem))
        return false;
    match->duel.best_of = rounds;
    seating_new_series(match);
    duel_unready(match);
    return true;
}
