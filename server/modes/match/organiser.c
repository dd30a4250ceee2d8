#include "server/modes/match/organiser.h"

#include <stdio.h>

#include "server/modes/match/duel_seats.h"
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
    if (match->verdict.ending != ENDING_NONE)
        match->verdict = verdict_for(ENDING_VOID, NULL);
    match->standings_urgent = true;
}

static bool between_duels(const Match *match, Error *error)
{
    if (match->mode != MODE_DUEL)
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
    return true;
}

static bool read_reservation(Reservation *reservation, const char *typed, Error *error)
{
    *reservation = (Reservation){0};
    reservation->keyed = public_key_from_text(&reservation->key, typed);
    char key[PUBLIC_KEY_TEXT_SIZE]; /* as typed, it may hold tabs and line breaks */
    if (reservation->keyed)
        snprintf(reservation->name, NAME_SIZE, "Key %.8s",
                 public_key_to_text(&reservation->key, key));
    return reservation->keyed || !*typed || name_clean(typed, reservation->name) ||
           error_set(error, "give a pilot's key, or a name of 1 to %d visible characters",
                     NAME_CHARACTERS_MAX);
}

bool organiser_seat(Match *match, const char *first, const char *second, Error *error)
{
    Reservation reservations[TEAM_COUNT];
    if (!between_duels(match, error) || !read_reservation(&reservations[TEAM_CYAN], first, error) ||
        !read_reservation(&reservations[TEAM_GOLD], second, error))
        return false;
    if (*first && name_equal(reservations[TEAM_CYAN].name, reservations[TEAM_GOLD].name))
        return error_set(error, "one pilot cannot have both seats");
    for (Team team = 0; team < TEAM_COUNT; team++) {
        name_fold(reservations[team].name, reservations[team].folded_name);
        duel_of(match)->seats[team].reservation = reservations[team];
    }
    duel_new_series(match);
    duel_unready(match);
    return true;
}

bool organiser_best_of(Match *match, int rounds, Error *error)
{
    if (!between_duels(match, error))
        return false;
    duel_of(match)->best_of = rounds;
    duel_new_series(match);
    duel_unready(match);
    return true;
}
