#include "server/modes/match/duel_seats.h"

#include <stdio.h>
#include <string.h>

#include "server/modes/match/cup.h"
#include "server/modes/match/results.h"

void duel_new_series(Match *match)
{
    for (Team team = 0; team < TEAM_COUNT; team++)
        duel_of(match)->seats[team].wins = 0;
    match->standings_urgent = true;
}

bool entrant_read(Entrant *entrant, const char *typed, Error *error)
{
    *entrant = (Entrant){0};
    entrant->keyed = public_key_from_text(&entrant->key, typed);
    char key[PUBLIC_KEY_TEXT_SIZE]; /* as typed, it may hold tabs and line breaks */
    if (entrant->keyed)
        snprintf(entrant->name, NAME_SIZE, "Key %.8s", public_key_to_text(&entrant->key, key));
    return entrant->keyed || name_clean(typed, entrant->name) ||
           error_set(error, "give a pilot's key, or a name of 1 to %d visible characters",
                     NAME_CHARACTERS_MAX);
}

Entrant entrant_of_player(const Player *player)
{
    Entrant entrant = {.keyed = true, .key = player->key};
    memcpy(entrant.name, player->name, NAME_SIZE);
    return entrant;
}

void duel_seats_reserve(Match *match, const Entrant pilots[TEAM_COUNT])
{
    for (Team team = 0; team < TEAM_COUNT; team++) {
        Reservation *reservation = &duel_of(match)->seats[team].reservation;
        reservation->pilot = pilots[team];
        name_fold(pilots[team].name, reservation->folded_name);
    }
    duel_new_series(match);
    duel_unready(match);
}

void duel_seats_join(Match *match, Player *player)
{
    duel_of(match)->queue[duel_of(match)->queue_length++] = player;
}

static void leave_queue(Duel *duel, const Player *player)
{
    int kept = 0;
    for (int i = 0; i < duel->queue_length; i++)
        if (duel->queue[i] != player)
            duel->queue[kept++] = duel->queue[i];
    duel->queue_length = kept;
}

static void vacate(Match *match, SeatState *seat)
{
    roster_entry_detach(seat->entry);
    seat->setup.chosen[DUEL_PILOT] = (uint8_t)match->game->settings->duel.empty_seat;
    duel_unready(match);
}

void duel_seats_leave(Match *match, Player *player)
{
    const RosterEntry *entry = player->mode_data;
    if (entry)
        vacate(match, &duel_of(match)->seats[entry->team]);
    else
        leave_queue(duel_of(match), player);
}

static void send_to_queue(Match *match, SeatState *seat)
{
    Player *player = seat->entry->player;
    vacate(match, seat);
    duel_seats_join(match, player);
}

static bool reserved_for(const Reservation *reservation, const Player *player)
{
    return reservation->pilot.keyed ? public_key_equal(&reservation->pilot.key, &player->key)
                                    : strcmp(reservation->folded_name, player->folded_name) == 0;
}

/* A pilot who has a reserved seat may not take the other one. */
static bool may_sit(const Duel *duel, Team team, const Player *player)
{
    const Reservation *own = &duel->seats[team].reservation;
    const Reservation *other = &duel->seats[team_opposite(team)].reservation;
    return own->pilot.name[0] ? reserved_for(own, player)
                              : !other->pilot.name[0] || !reserved_for(other, player);
}

static void confirm_reservation(SeatState *seat)
{
    const Player *holder = seat->entry->player;
    if (holder && seat->reservation.pilot.name[0])
        seat->reservation.pilot = entrant_of_player(holder);
}

static Player *next_for(const Duel *duel, Team team)
{
    for (int i = 0; i < duel->queue_length; i++)
        if (may_sit(duel, team, duel->queue[i]))
            return duel->queue[i];
    return NULL;
}

/* A pilot who returns to the seat that they last held continues the series. */
static void seat_player(Match *match, SeatState *seat, Player *player)
{
    if (!public_key_equal(&seat->entry->key, &player->key)) {
        if (!cup_is_running(match->game)) /* whose series may date from before a restart */
            duel_new_series(match);
        seat->setup = duel_setup_default();
        seat->entry->tally = (Tally){0};
        seat->entry->rating = 0;
    }
    leave_queue(duel_of(match), player);
    roster_entry_attach(seat->entry, player);
    results_refresh_rating(match, seat->entry);
    seat->setup.chosen[DUEL_PILOT] = FLOWN_BY_PERSON;
    duel_unready(match);
    match_set_clock(match, 0);
}

void duel_seats_rotate(Match *match)
{
    Duel *duel = duel_of(match);
    for (Team team = 0; team < TEAM_COUNT; team++) {
        SeatState *seat = &duel->seats[team];
        bool beaten = 2 * duel->seats[team_opposite(team)].wins > duel_best_of(match);
        if (beaten && seat->entry->player && next_for(duel, team))
            send_to_queue(match, seat);
    }
}

static bool holds_up_queue(const Duel *duel, Team team)
{
    const RosterEntry *entry = duel->seats[team].entry;
    return entry->player && !entry->ready && next_for(duel, team);
}

static void enforce_ready_limit(Match *match)
{
    Duel *duel = duel_of(match);
    bool unready[TEAM_COUNT] = {holds_up_queue(duel, TEAM_CYAN), holds_up_queue(duel, TEAM_GOLD)};
    bool any = unready[TEAM_CYAN] || unready[TEAM_GOLD];
    if (match->time_up) {
        for (Team team = 0; team < TEAM_COUNT; team++)
            if (unready[team])
                send_to_queue(match, &duel->seats[team]);
        match_set_clock(match, 0);
    } else if (any && match->ticks_left == 0) {
        match_set_clock(match, match->game->settings->duel.ready_seconds * TICKS_PER_SECOND);
    } else if (duel->queue_length == 0 && match->ticks_left > 0) {
        match_set_clock(match, 0);
    }
}

void duel_seats_fill(Match *match)
{
    Duel *duel = duel_of(match);
    if (!cup_is_running(match->game))
        enforce_ready_limit(match);
    for (Team team = 0; team < TEAM_COUNT; team++) {
        const Player *holder = duel->seats[team].entry->player;
        if (holder && !may_sit(duel, team, holder))
            send_to_queue(match, &duel->seats[team]);
    }
    for (Team team = 0; team < TEAM_COUNT; team++) {
        Player *next = duel->seats[team].entry->player ? NULL : next_for(duel, team);
        if (next)
            seat_player(match, &duel->seats[team], next);
        confirm_reservation(&duel->seats[team]);
    }
}
