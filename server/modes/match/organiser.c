#include "server/modes/match/organiser.h"

#include "server/modes/match/cup.h"
#include "server/modes/match/duel_seats.h"
#include "server/modes/match/results.h"

static bool in_round(const Match *match, Error *error)
{
    return match_in_round(match) || error_set(error, "no round is being played");
}

bool organiser_pause(Match *match, bool paused, Error *error)
{
    if (!in_round(match, error))
        return false;
    match->paused = paused;
    match->standings_urgent = true;
    return true;
}

bool organiser_void(Match *match, Error *error)
{
    if (!in_round(match, error))
        return false;
    match_void(match);
    return true;
}

bool organiser_restart(Match *match, Error *error)
{
    if (!in_round(match, error))
        return false;
    match_restart(match);
    return true;
}

void organiser_void_result(Match *match, const PlayerResult *winner)
{
    if (match->rules->void_result)
        match->rules->void_result(match, winner);
    cup_follow_voiding(match);
    results_refresh_records(match);
    if (match->verdict.ending != ENDING_NONE)
        match->verdict = verdict_for(ENDING_VOID, NULL);
    match->standings_urgent = true;
}

static bool between_duels(const Match *match, Error *error)
{
    if (game_mode(match->game) != MODE_DUEL)
        return error_set(error, "that is only for server.mode=duel");
    return !match_in_round(match) ||
           error_set(error, "a round is being played: wait for its end, or void it");
}

bool organiser_lock(Match *match, const DuelSetup *setup, Error *error)
{
    if (!between_duels(match, error))
        return false;
    Duel *duel = duel_of(match);
    duel->locked = setup != NULL;
    if (setup)
        duel->locked_setup = *setup;
    /* Once it is locked, a holder could not take their seat back from an AI pilot. */
    for (Team team = 0; team < TEAM_COUNT; team++)
        if (duel->seats[team].entry->player)
            duel->seats[team].setup.chosen[DUEL_PILOT] = FLOWN_BY_PERSON;
    duel_unready(match);
    cup_follow_lock(match);
    return true;
}

static bool outside_cup(const Match *match, Error *error)
{
    return !cup_is_running(match->game) ||
           error_set(error, "a cup is being played, and it chooses the pilots and the series");
}

bool organiser_seat(Match *match, const char *first, const char *second, Error *error)
{
    Entrant pilots[TEAM_COUNT] = {0};
    if (!between_duels(match, error) || !outside_cup(match, error) ||
        (*first && !entrant_read(&pilots[TEAM_CYAN], first, error)) ||
        (*second && !entrant_read(&pilots[TEAM_GOLD], second, error)))
        return false;
    if (*first && name_equal(pilots[TEAM_CYAN].name, pilots[TEAM_GOLD].name))
        return error_set(error, "one pilot cannot have both seats");
    duel_seats_reserve(match, pilots);
    return true;
}

bool organiser_best_of(Match *match, int rounds, Error *error)
{
    if (!between_duels(match, error) || !outside_cup(match, error))
        return false;
    duel_of(match)->best_of = rounds;
    duel_new_series(match);
    duel_unready(match);
    return true;
}
