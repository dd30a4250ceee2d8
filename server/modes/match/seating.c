#include "server/modes/match/seating.h"

#include <string.h>

#include "server/modes/match/results.h"

void seating_new_series(Match *match)
{
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        match->duel.chairs[seat].wins = 0;
    match->urgent = true;
}

void seating_join(Match *match, Player *player)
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

static void vacate(Match *match, Chair *chair)
{
    entrant_release(chair->entrant);
    chair->setup.chosen[DUEL_PILOT] = (uint8_t)match->game->settings->duel.empty_seat;
    duel_unready(match);
}

void seating_leave(Match *match, Player *player)
{
    const Entrant *entrant = player->place;
    if (entrant)
        vacate(match, &match->duel.chairs[entrant->team]);
    else
        leave_queue(&match->duel, player);
}

static void send_to_queue(Match *match, Chair *chair)
{
    Player *player = chair->entrant->player;
    vacate(match, chair);
    seating_join(match, player);
}

static bool booked_for(const Booking *booking, const Player *player)
{
    return booking->keyed ? public_key_equal(&booking->key, &player->key)
                          : strcmp(booking->folded_name, player->folded_name) == 0;
}

/* A pilot for whom a seat is kept sits nowhere else. */
static bool may_sit(const Duel *duel, Team seat, const Player *player)
{
    const Booking *own = &duel->chairs[seat].booking;
    const Booking *other = &duel->chairs[team_opposite(seat)].booking;
    return own->name[0] ? booked_for(own, player) : !other->name[0] || !booked_for(other, player);
}

static void confirm_booking(Chair *chair)
{
    const Player *holder = chair->entrant->player;
    Booking *booking = &chair->booking;
    if (!holder || !booking->name[0])
        return;
    booking->keyed = true;
    booking->key = holder->key;
    memcpy(booking->name, holder->name, NAME_SIZE);
}

static Player *next_for(const Duel *duel, Team seat)
{
    for (int i = 0; i < duel->queue_length; i++)
        if (may_sit(duel, seat, duel->queue[i]))
            return duel->queue[i];
    return NULL;
}

/* Somebody who comes back to their seat goes on with the series. */
static void seat_player(Match *match, Chair *chair, Player *player)
{
    if (!public_key_equal(&chair->entrant->key, &player->key)) {
        seating_new_series(match);
        chair->setup = duel_setup_default();
        chair->entrant->tally = (Tally){0};
    }
    leave_queue(&match->duel, player);
    entrant_take(chair->entrant, player);
    chair->entrant->rating = results_rating(match, &player->key);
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
        if (beaten && chair->entrant->player && next_for(duel, seat))
            send_to_queue(match, chair);
    }
}

static bool holds_up_queue(const Duel *duel, Team seat)
{
    const Entrant *entrant = duel->chairs[seat].entrant;
    return entrant->player && !entrant->ready && next_for(duel, seat);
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
        const Player *holder = duel->chairs[seat].entrant->player;
        if (holder && !may_sit(duel, seat, holder))
            send_to_queue(match, &duel->chairs[seat]);
    }
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        Player *next = duel->chairs[seat].entrant->player ? NULL : next_for(duel, seat);
        if (next)
            seat_player(match, &duel->chairs[seat], next);
        confirm_booking(&duel->chairs[seat]);
    }
}
