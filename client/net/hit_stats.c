#include "client/net/hit_stats.h"

/* A late input moves a shot by a tick or two, but never as far as the next shot of a beam. */
enum { SLIP_TICKS_MAX = TICKS_PER_BEAT - 1 };

static bool *at(bool *ring, Tick tick)
{
    return &ring[(uint64_t)tick % SHOT_HISTORY_TICKS];
}

void hit_stats_restart(HitStats *shots, Tick tick)
{
    uint64_t unjudged = 0;
    for (int i = 0; i < SHOT_HISTORY_TICKS; i++)
        unjudged += shots->aimed[i];
    *shots = (HitStats){.known_through = tick,
                        .in_sights = shots->in_sights + unjudged,
                        .confirmed = shots->confirmed};
}

void hit_stats_note_aimed(HitStats *shots, Tick tick)
{
    *at(shots->aimed, tick) = true;
}

static bool claim_hit(HitStats *shots, Tick tick)
{
    bool hit = *at(shots->scored, tick);
    *at(shots->scored, tick) = false;
    return hit;
}

static void judge(HitStats *shots, Tick tick)
{
    if (!*at(shots->aimed, tick))
        return;
    *at(shots->aimed, tick) = false;
    shots->in_sights++;
    for (int slip = 0; slip <= SLIP_TICKS_MAX; slip++) {
        if (claim_hit(shots, tick + slip) || claim_hit(shots, tick - slip)) {
            shots->confirmed++;
            return;
        }
    }
}

void hit_stats_note_scored(HitStats *shots, Tick tick, uint32_t hits)
{
    while (shots->known_through < tick) {
        Tick age = tick - ++shots->known_through;
        *at(shots->scored, shots->known_through) = age < HIT_HISTORY_TICKS && (hits >> age & 1);
        judge(shots, shots->known_through - SLIP_TICKS_MAX);
    }
}
