#include "server/modes/match/duel_seats.h"

#include <string.h>

#include "server/modes/match/results.h"

void duel_new_series(Match *match)
{
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        match->duel.seats[seat].wins = 0;
    match->urgent = true;
}

void duel_seats_join(Match *match, Player *player)
{
    match->duel.queue[match->duel.queue_length++] = player;
}

static void leave_queue(Duel *duel, const Player *player)
{
    int kept = 0;
    for (int i = 0; i < duel->queue_length; i++)
        if (duel->queue[i] != player)
            duel->queue[kept++] = duel->queue[i];
    duel->queue_length = kept;
}

static void vacate(Match *match, SeatState *chair)
{
    roster_entry_detach(chair->entry);
    chair->setup.chosen[DUEL_PILOT] = (uint8_t)match->game->settings->duel.empty_seat;
    duel_unready(match);
}

void duel_seats_leave(Match *match, Player *player)
{
    const RosterEntry *entry = player->place;
    if (entry)
        vacate(match, &match->duel.seats[entry->team]);
    else
        leave_queue(&match->duel, player);
}

static void send_to_queue(Match *match, SeatState *chair)
{
    Player *player = chair->entry->player;
    vacate(match, chair);
    duel_seats_join(match, player);
}

static bool booked_for(const Reservation *reservation, const Player *player)
{
    return reservation->keyed ? public_key_equal(&reservation->key, &player->key)
                              : strcmp(reservation->folded_name, player->folded_name) == 0;
}

/* A pilot for whom a seat is kept sits nowhere else. */
static bool may_sit(const Duel *duel, Team seat, const Player *player)
{
    const Reservation *own = &duel->seats[seat].reservation;
    const Reservation *other = &duel->seats[team_opposite(seat)].reservation;
    return own->name[0] ? booked_for(own, player) : !other->name[0] || !booked_for(other, player);
}

static void confirm_booking(SeatState *chair)
{
    const Player *holder = chair->entry->player;
    Reservation *reservation = &chair->reservation;
    if (!holder || !reservation->name[0])
        return;
    reservation->keyed = true;
    reservation->key = holder->key;
    memcpy(reservation->name, holder->name, NAME_SIZE);
}

static Player *next_for(const Duel *duel, Team seat)
{
    for (int i = 0; i < duel->queue_length; i++)
        if (may_sit(duel, seat, duel->queue[i]))
            return duel->queue[i];
    return NULL;
}

/* Somebody who comes back to their seat goes on with the series. */
static void seat_player(Match *match, SeatState *chair, Player *player)
{
    if (!public_key_equal(&chair->entry->key, &player->key)) {
        duel_new_series(match);
        chair->setup = duel_setup_default();
        chair->entry->tally = (Tally){0};
    }
    leave_queue(&match->duel, player);
    roster_entry_attach(chair->entry, player);
    chair->entry->rating = results_rating(match, &player->key);
    chair->setup.chosen[DUEL_PILOT] = FLOWN_BY_PERSON;
    duel_unready(match);
    match_set_clock(match, 0);
}

void duel_seats_rotate(Match *match)
{
    Duel *duel = &match->duel;
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        SeatState *chair = &duel->seats[seat];
        bool beaten = 2 * duel->seats[team_opposite(seat)].wins > duel_best_of(match);
        if (beaten && chair->entry->player && next_for(duel, seat))
            send_to_queue(match, chair);
    }
}

static bool holds_up_queue(const Duel *duel, Team seat)
{
    const RosterEntry *entry = duel->seats[seat].entry;
    return entry->player && !entry->ready && next_for(duel, seat);
}

static void hurry_dawdlers(Match *match)
{
    Duel *duel = &match->duel;
    bool dawdling[TEAM_COUNT] = {holds_up_queue(duel, TEAM_CYAN), holds_up_queue(duel, TEAM_GOLD)};
    bool any = dawdling[TEAM_CYAN] || dawdling[TEAM_GOLD];
    if (match->time_up) {
        for (Team seat = 0; seat < TEAM_COUNT; seat++)
            if (dawdling[seat])
                send_to_queue(match, &duel->seats[seat]);
        match_set_clock(match, 0);
    } else if (any && match->ticks_left == 0) {
        match_set_clock(match, match->game->settings->duel.ready_seconds * TICKS_PER_SECOND);
    } else if (duel->queue_length == 0 && match->ticks_left > 0) {
        match_set_clock(match, 0);
    }
}

void duel_seats_fill(Match *match)
{
    Duel *duel = &match->duel;
    hurry_dawdlers(match);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        const Player *holder = duel->seats[seat].entry->player;
        if (holder && !may_sit(duel, seat, holder))
            send_to_queue(match, &duel->seats[seat]);
    }
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        Player *next = duel->seats[seat].entry->player ? NULL : next_for(duel, seat);
        if (next)
            seat_player(match, &duel->seats[seat], next);
        confirm_booking(&duel->seats[seat]);
    }
}
