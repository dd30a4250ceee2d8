#include "server/modes/match/cup_organiser.h"

#include <string.h>

#include "common/base/util.h"
#include "server/modes/match/duel_seats.h"
#include "server/modes/match/mode_change.h"

static bool read_entrants(Entrant entrants[ENTRANTS_MAX], Bracket *bracket, char *const *typed,
                          Error *error)
{
    for (; *typed; typed++) {
        int most = bracket_entrants_max(bracket->format);
        if (bracket->entrant_count == most)
            return error_set(error, "a %s takes at most %d entrants",
                             CUP_FORMAT_KEYS[bracket->format], most);
        Entrant *entrant = &entrants[bracket->entrant_count++];
        if (!entrant_read(entrant, *typed, error))
            return false;
        for (const Entrant *other = entrants; other < entrant; other++)
            if (name_equal(other->name, entrant->name))
                return error_set(error, "%s is entered twice", entrant->name);
    }
    return bracket->entrant_count != 1 || error_set(error, "a cup needs at least two entrants");
}

bool cup_create(Match *match, CupFormat format, int best_of, char *const *entrants, Error *error)
{
    Cup *cup = match->cup;
    CupRecord *record = &cup->live;
    if (cup->load_error.text[0])
        return error_set(error, "the stored cup cannot be read: %s", cup->load_error.text);
    if (record->bracket.state == CUP_SIGNING_UP || record->bracket.state == CUP_PLAYING)
        return error_set(error, "there is a cup already: wait for its end, or cancel it");
    if (best_of % 2 == 0)
        return error_set(error, "a tie needs an odd number of rounds, so that it has a winner");
    Bracket bracket = {.state = CUP_SIGNING_UP, .format = format, .best_of = best_of};
    Entrant named[ENTRANTS_MAX] = {0};
    if (!read_entrants(named, &bracket, entrants, error))
        return false;

    cup_unseat(match);
    const GameServices *services = &match->game->services;
    record->started_s = services->calendar_s(services->context);
    record->bracket = bracket;
    record->locked = false;
    memcpy(record->entrants, named, sizeof named);
    memset(record->recordings, 0, sizeof record->recordings);
    cup->wait_ticks = match->game->settings->cup.sign_up_seconds * TICKS_PER_SECOND;
    cup_note_change(cup);
    if (bracket.entrant_count > 0)
        cup_begin_play(match);
    return true;
}

bool cup_close_sign_up(Match *match, Error *error)
{
    const Bracket *bracket = &match->cup->live.bracket;
    if (bracket->state != CUP_SIGNING_UP)
        return error_set(error, "no cup is taking sign-ups");
    if (bracket->entrant_count < ENTRANTS_MIN)
        return error_set(error, "a cup needs at least two entrants, and this has %d",
                         bracket->entrant_count);
    cup_begin_play(match);
    return true;
}

bool cup_cancel(Match *match, Error *error)
{
    if (match->cup->live.bracket.state == CUP_NONE)
        return error_set(error, "there is no cup");
    cup_unseat(match);
    match->cup->live.bracket = (Bracket){0};
    cup_note_change(match->cup);
    return true;
}

static Team seat_of(const CupRecord *record, const Tie *tie, const char *typed)
{
    char name[NAME_SIZE];
    for (Team seat = 0; seat < TEAM_COUNT && name_clean(typed, name); seat++)
        if (name_equal(record->entrants[tie->entrants[seat]].name, name))
            return seat;
    return NO_TEAM;
}

/* A round that is being flown is voided if the correction has changed its tie. */
static void reseat_if_changed(Match *match, const Tie *before)
{
    const Cup *cup = match->cup;
    if (cup->seated_tie == NO_TIE ||
        memcmp(before, &cup->live.bracket.ties[cup->seated_tie], sizeof *before) == 0)
        return;
    if (match_in_round(match))
        match_void(match);
    cup_unseat(match);
}

bool cup_correct(Match *match, int tie, const char *winner, Error *error)
{
    Cup *cup = match->cup;
    Bracket *bracket = &cup->live.bracket;
    if (tie >= bracket->tie_count)
        return error_set(error, "the cup has no tie %d", tie + 1);
    Tie *corrected = &bracket->ties[tie];
    if (corrected->entrants[TEAM_CYAN] == NO_ENTRANT ||
        corrected->entrants[TEAM_GOLD] == NO_ENTRANT)
        return error_set(error, "tie %d does not have two pilots", tie + 1);
    Team seat = winner ? seat_of(&cup->live, corrected, winner) : NO_TEAM;
    if (winner && seat == NO_TEAM)
        return error_set(error, "tie %d is between %s and %s", tie + 1,
                         cup->live.entrants[corrected->entrants[TEAM_CYAN]].name,
                         cup->live.entrants[corrected->entrants[TEAM_GOLD]].name);

    Tie seated = cup->seated_tie == NO_TIE ? (Tie){0} : bracket->ties[cup->seated_tie];
    if (!winner)
        corrected->wins[TEAM_CYAN] = corrected->wins[TEAM_GOLD] = 0;
    bracket_settle(bracket, tie, winner ? TIE_AWARDED : TIE_OPEN, seat);
    cup_note_change(cup);
    reseat_if_changed(match, &seated);
    return bracket->state != CUP_PLAYING || mode_change_request(match, MODE_DUEL, error);
}

void cup_sign_up(Match *match, Player *player, bool entering)
{
    CupRecord *record = &match->cup->live;
    Bracket *bracket = &record->bracket;
    int entrant = cup_entrant_of(record, &player->key);
    if (bracket->state != CUP_SIGNING_UP || player->spectator ||
        entering == (entrant != NO_ENTRANT) ||
        (entering && bracket->entrant_count == bracket_entrants_max(bracket->format)))
        return;
    if (entering)
        record->entrants[bracket->entrant_count++] = entrant_of_player(player);
    else
        memmove(&record->entrants[entrant], &record->entrants[entrant + 1],
                (size_t)(--bracket->entrant_count - entrant) * sizeof(Entrant));
    cup_note_change(match->cup);
}
