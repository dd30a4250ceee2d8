#include "server/match/seating.h"

#include <string.h>

#include "server/match/results.h"

void seating_new_series(Match *match)
{
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        match->duel.chairs[seat].wins = 0;
    match->urgent = true;
}

void seating_join(Match *match, Guest *guest)
{
    match->duel.queue[match->duel.queue_length++] = guest;
}

static void leave_queue(Duel *duel, const Guest *guest)
{
    int kept = 0;
    for (int i = 0; i < duel->queue_length; i++)
        if (duel->queue[i] != guest)
            duel->queue[kept++] = duel->queue[i];
    duel->queue_length = kept;
}

static void vacate(Match *match, Chair *chair)
{
    entrant_release(chair->entrant);
    chair->setup.chosen[DUEL_PILOT] = (uint8_t)match->game->settings->duel.empty_seat;
    duel_unready(match);
}

void seating_leave(Match *match, Guest *guest)
{
    const Entrant *entrant = guest->place;
    if (entrant)
        vacate(match, &match->duel.chairs[entrant->team]);
    else
        leave_queue(&match->duel, guest);
}

static void send_to_queue(Match *match, Chair *chair)
{
    Guest *guest = chair->entrant->guest;
    vacate(match, chair);
    seating_join(match, guest);
}

static bool booked_for(const Booking *booking, const Guest *guest)
{
    return booking->keyed ? public_key_equal(&booking->key, &guest->key)
                          : strcmp(booking->folded_name, guest->folded_name) == 0;
}

/* A pilot for whom a seat is kept sits nowhere else. */
static bool may_sit(const Duel *duel, Team seat, const Guest *guest)
{
    const Booking *own = &duel->chairs[seat].booking;
    const Booking *other = &duel->chairs[team_opposite(seat)].booking;
    return own->name[0] ? booked_for(own, guest) : !other->name[0] || !booked_for(other, guest);
}

static void confirm_booking(Chair *chair)
{
    const Guest *holder = chair->entrant->guest;
    Booking *booking = &chair->booking;
    if (!holder || !booking->name[0])
        return;
    booking->keyed = true;
    booking->key = holder->key;
    memcpy(booking->name, holder->name, NAME_SIZE);
}

static Guest *next_for(const Duel *duel, Team seat)
{
    for (int i = 0; i < duel->queue_length; i++)
        if (may_sit(duel, seat, duel->queue[i]))
            return duel->queue[i];
    return NULL;
}

/* Somebody who comes back to their seat goes on with the series. */
static void seat_guest(Match *match, Chair *chair, Guest *guest)
{
    if (!public_key_equal(&chair->entrant->key, &guest->key)) {
        seating_new_series(match);
        chair->setup = duel_setup_default();
        chair->entrant->tally = (Tally){0};
    }
    leave_queue(&match->duel, guest);
    entrant_take(chair->entrant, guest);
    chair->entrant->rating = results_rating(match, &guest->key);
    chair->setup.chosen[DUEL_PILOT] = FLOWN_BY_PERSON;
    duel_unready(match);
    match_set_clock(match, 0);
}

void seating_rotate(Match *match)
{
    Duel *duel = &match->duel;
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        Chair *chair = &duel->chairs[seat];
        bool beaten = 2 * duel->chairs[team_opposite(seat)].wins > duel_best_of(match);
        if (beaten && chair->entrant->guest && next_for(duel, seat))
            send_to_queue(match, chair);
    }
}

static bool holds_up_queue(const Duel *duel, Team seat)
{
    const Entrant *entrant = duel->chairs[seat].entrant;
    return entrant->guest && !entrant->ready && next_for(duel, seat);
}

static void hurry_dawdlers(Match *match)
{
    Duel *duel = &match->duel;
    bool dawdling[TEAM_COUNT] = {holds_up_queue(duel, TEAM_CYAN), holds_up_queue(duel, TEAM_GOLD)};
    bool any = dawdling[TEAM_CYAN] || dawdling[TEAM_GOLD];
    if (match->time_up) {
        for (Team seat = 0; seat < TEAM_COUNT; seat++)
            if (dawdling[seat])
                send_to_queue(match, &duel->chairs[seat]);
        match_set_clock(match, 0);
    } else if (any && match->ticks_left == 0) {
        match_set_clock(match, match->game->settings->duel.ready_seconds * TICKS_PER_SECOND);
    } else if (duel->queue_length == 0 && match->ticks_left > 0) {
        match_set_clock(match, 0);
    }
}

void seating_settle(Match *match)
{
    Duel *duel = &match->duel;
    hurry_dawdlers(match);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        const Guest *holder = duel->chairs[seat].entrant->guest;
        if (holder && !may_sit(duel, seat, holder))
            send_to_queue(match, &duel->chairs[seat]);
    }
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        Guest *next = duel->chairs[seat].entrant->guest ? NULL : next_for(duel, seat);
        if (next)
            seat_guest(match, &duel->chairs[seat], next);
        confirm_booking(&duel->chairs[seat]);
    }
}
