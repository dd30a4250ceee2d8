#include "server/game/door.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"

enum { ABSENCE_TICKS_MAX = 30 * TICKS_PER_SECOND };

static void free_guest(Guest *guest)
{
    gallery_seat(guest, false);
    viewer_free(&guest->viewer);
    free(guest);
}

static void release(Game *game, Guest *guest)
{
    game->mode->leave(game->state, guest);
    int kept = 0;
    for (int i = 0; i < game->guest_count; i++)
        if (game->guests[i] != guest)
            game->guests[kept++] = game->guests[i];
    game->guest_count = kept;
    free_guest(guest);
}

void game_dismiss(Game *game, Guest *guest, Refusal why)
{
    if (guest_present(guest))
        game->host.dismiss(game->host.context, guest->peer, why);
    guest->peer = NULL;
    release(game, guest);
}

/* One key may both fly and watch, as when somebody opens a second window. */
static Guest *find_returning(const Game *game, const Arrival *arrival)
{
    for (int i = 0; i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        if (guest->spectator == arrival->spectator && public_key_equal(&guest->key, &arrival->key))
            return guest;
    }
    return NULL;
}

bool game_name_taken(const Game *game, const Guest *guest)
{
    for (int i = 0; i < game->guest_count; i++) {
        const Guest *other = game->guests[i];
        if (strcmp(other->folded_name, guest->folded_name) == 0 &&
            !public_key_equal(&other->key, &guest->key))
            return true;
    }
    return false;
}

/* Somebody who is here comes before somebody who has gone. */
static Refusal make_room(Game *game, bool spectator)
{
    const ServerSettings *settings = &game->settings->server;
    int limit = spectator ? settings->max_spectators : settings->max_pilots;
    int count = 0;
    Guest *longest_absent = NULL;
    for (int i = 0; i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        if (guest->spectator != spectator)
            continue;
        count++;
        if (!guest_present(guest) &&
            (!longest_absent || guest->absent_ticks > longest_absent->absent_ticks))
            longest_absent = guest;
    }
    if (count < limit)
        return REFUSAL_NONE;
    if (!longest_absent)
        return spectator && limit == 0 ? REFUSAL_NO_SPECTATORS : REFUSAL_FULL;
    release(game, longest_absent);
    return REFUSAL_NONE;
}

/* The docked pilot who would give way to a newcomer, or NULL. */
static Guest *longest_idle(const Game *game)
{
    Tick least = (Tick)game->settings->universe.idle_seconds * TICKS_PER_SECOND;
    Guest *longest = NULL;
    for (int i = 0; i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        if (guest->idle_ticks > (longest ? longest->idle_ticks : least))
            longest = guest;
    }
    return longest;
}

static Guest *admit(Game *game, const Arrival *arrival, Refusal *why)
{
    Guest *guest = allocate(1, sizeof *guest);
    guest->game = game;
    guest->id = game_new_id(game);
    guest->key = arrival->key;
    guest->origin = arrival->origin;
    guest->spectator = arrival->spectator;
    guest_set_name(guest, arrival->name);

    *why = make_room(game, arrival->spectator);
    Guest *idler = *why == REFUSAL_FULL && !arrival->spectator ? longest_idle(game) : NULL;
    if (*why == REFUSAL_NONE || idler)
        *why = game->mode->join(game->state, guest);
    if (*why != REFUSAL_NONE) {
        free_guest(guest);
        return NULL;
    }
    if (idler)
        game_dismiss(game, idler, REFUSAL_IDLE);
    game->guests[game->guest_count++] = guest;
    return guest;
}

Guest *game_join(Game *game, const Arrival *arrival, Refusal *why)
{
    *why = REFUSAL_NONE;
    Guest *guest = find_returning(game, arrival);
    if (guest && guest_present(guest))
        game->host.dismiss(game->host.context, guest->peer, REFUSAL_REPLACED);
    if (!guest)
        guest = admit(game, arrival, why);
    if (!guest)
        return NULL;

    guest->peer = arrival->peer;
    guest->welcomed = false;
    guest->absent_ticks = 0;
    guest->idle_ticks = 0;
    guest->inputs = (InputQueue){0};
    guest->report_tick = game->tick - REPORT_WAIT_MAX;
    guest->throttle = (Throttle){0};
    viewer_close(&guest->viewer);
    return guest;
}

void game_leave(Game *game, Guest *guest)
{
    guest->peer = NULL;
    guest->inputs = (InputQueue){0};
    if (!guest->viewpoint.own)
        release(game, guest);
}

void door_release_absent(Game *game)
{
    for (int i = game->guest_count - 1; i >= 0; i--) {
        Guest *guest = game->guests[i];
        if (guest_present(guest))
            continue;
        /* A pause stops this clock too, so that an organiser can wait for somebody. */
        if (!guest->viewpoint.own ||
            (!guest->viewpoint.scene->paused && ++guest->absent_ticks > ABSENCE_TICKS_MAX))
            release(game, guest);
    }
}
