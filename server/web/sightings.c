#include "server/web/sightings.h"

#include <string.h>

#include "server/spectate/spectators.h"
#include "server/world/privacy.h"

static const double STALE_S = 60; /* past the delay */

static void sight_pilots(const Game *game, SightingRound *round)
{
    round->count = 0;
    for (int i = 0; i < game->player_count && round->count < SIGHTED_PILOTS_MAX; i++) {
        const Player *player = game->players[i];
        if (player_present(player) && !player->spectator && privacy_is_public(player->pilot))
            round->pilots[round->count++] =
                (Sighting){player->id, spectators_describe(player), true};
    }
    const OtherNodes *others = game->services.others;
    for (int i = 0; i < remote_count(others) && round->count < SIGHTED_PILOTS_MAX; i++) {
        const RemotePilot *pilot = &others->pilots[i];
        if (remote_known_to(&pilot->presence, 0))
            round->pilots[round->count++] =
                (Sighting){pilot->id, spectators_describe_remote(&pilot->presence), true};
    }
}

/* The latest round that is at least the delay old, or NULL. */
static const SightingRound *find_delayed(const Sightings *sightings, double until_s)
{
    for (int back = 0; back < SIGHTING_ROUNDS; back++) {
        const SightingRound *round =
            &sightings->rounds[(sightings->newest + SIGHTING_ROUNDS - back) % SIGHTING_ROUNDS];
        if (round->time_s <= until_s)
            return round->time_s >= until_s - STALE_S ? round : NULL;
    }
    return NULL;
}

static void backdate(Sighting *sighting, const SightingRound *earlier)
{
    Sighting delayed = {.id = sighting->id};
    for (int i = 0; earlier && i < earlier->count && !delayed.located; i++)
        if (earlier->pilots[i].id == sighting->id)
            delayed = earlier->pilots[i];
    memcpy(delayed.pilot.name, sighting->pilot.name, NAME_SIZE);
    *sighting = delayed;
}

void sightings_take(Sightings *sightings, const Game *game, double now_s, SightingRound *shown)
{
    int delay_s = spectators_delay_seconds(game->settings);
    shown->time_s = now_s;
    sight_pilots(game, shown);
    if (delay_s == 0)
        return;
    /* Rounds are spaced so that the ring always reaches back past the delay. */
    if (now_s - sightings->rounds[sightings->newest].time_s >= delay_s / (SIGHTING_ROUNDS - 2.0)) {
        sightings->newest = (sightings->newest + 1) % SIGHTING_ROUNDS;
        sightings->rounds[sightings->newest] = *shown;
    }
    const SightingRound *earlier = find_delayed(sightings, now_s - delay_s);
    for (int i = 0; i < shown->count; i++)
        backdate(&shown->pilots[i], earlier);
}
