#include "server/modes/match/organiser.h"

#include <stdio.h>

#include "server/modes/match/results.h"
#include "server/modes/match/seating.h"

static bool in_round(const Match *match, Error *error)
{
    return match_in_round(match) || error_set(error, "no round is being played");
}

bool organiser_pause(Match *match, bool paused, Error *error)
{
    if (!in_round(match, error))
        return false;
    match->paused = paused;
    match->urgent = true;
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

void organiser_take_back(Match *match, const PlayerResult *winner)
{
    for (Team seat = 0; match_is(match, MODE_DUEL) && seat < TEAM_COUNT; seat++) {
        Chair *chair = &match->duel.chairs[seat];
        bool same = winner->bot || public_key_equal(&chair->entrant->key, &winner->key);
        if (winner->won && winner->team == seat && same && chair->wins > 0)
            chair->wins--;
        chair->entrant->rating = results_rating(match, &chair->entrant->key);
    }
    if (match->verdict.ending != ENDING_NONE)
        match->verdict = verdict_for(ENDING_VOID, NULL);
    match->urgent = true;
}

static bool between_duels(const Match *match, Error *error)
{
    if (!match_is(match, MODE_DUEL))
        return error_set(error, "that is only for server.mode=duel");
    return !match_in_round(match) ||
           error_set(error, "a round is being played: wait for its end, or void it");
}

bool organiser_lock(Match *match, const DuelSetup *setup, Error *error)
{
    if (!between_duels(match, error))
        return false;
    Duel *duel = &match->duel;
    duel->locked = setup != NULL;
    if (setup)
        duel->locked_setup = *setup;
    /* A holder could not take their seat back from an AI pilot once it is locked. */
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        if (duel->chairs[seat].entrant->player)
            duel->chairs[seat].setup.chosen[DUEL_PILOT] = FLOWN_BY_PERSON;
    duel_unready(match);
    return true;
}

static bool read_booking(Booking *booking, const char *typed, Error *error)
{
    *booking = (Booking){0};
    booking->keyed = public_key_from_text(&booking->key, typed);
    char key[PUBLIC_KEY_TEXT_SIZE]; /* as typed, it may hold tabs and line breaks */
    if (booking->keyed)
        snprintf(booking->name, NAME_SIZE, "Key %.8s", public_key_to_text(&booking->key, key));
    return booking->keyed || !*typed || name_clean(typed, booking->name) ||
           error_set(error, "give a pilot's key, or a name of 1 to %d visible characters",
                     NAME_CHARACTERS_MAX);
}

bool organiser_seat(Match *match, const char *first, const char *second, Error *error)
{
    Booking bookings[TEAM_COUNT];
    if (!between_duels(match, error) || !read_booking(&bookings[TEAM_CYAN], first, error) ||
        !read_booking(&bookings[TEAM_GOLD], second, error))
        return false;
    if (*first && name_equal(bookings[TEAM_CYAN].name, bookings[TEAM_GOLD].name))
        return error_set(error, "one pilot cannot have both seats");
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        name_fold(bookings[seat].name, bookings[seat].folded_name);
        match->duel.chairs[seat].booking = bookings[seat];
    }
    seating_new_series(match);
    duel_unready(match);
    return true;
}

bool organiser_best_of(Match *match, int rounds, Error *error)
{
    if (!between_duels(match, error))
        return false;
    match->duel.best_of = rounds;
    seating_new_series(match);
    duel_unready(match);
    return true;
}
