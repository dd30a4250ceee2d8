#include "common/base/rng.h"

/* The SplitMix64 generator. */
uint64_t rng_next(Rng *rng)
{
    uint64_t mixed = rng->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

int rng_below(Rng *rng, int limit)
{
    return (int)((rng_next(rng) >> 32) * (uint64_t)limit >> 32);
}

int rng_between(Rng *rng, int low, int high)
{
    return low + rng_below(rng, high - low + 1);
}

bool rng_chance(Rng *rng, int in_256)
{
    return rng_below(rng, 256) < in_256;
}

double rng_real(Rng *rng, double low, double high)
{
    return low + (high - low) * ((double)(rng_next(rng) >> 11) * 0x1p-53);
}

Vec3 rng_direction(Rng *rng)
{
    for (;;) {
        Vec3 v;
        v.x = rng_real(rng, -1, 1);
        v.y = rng_real(rng, -1, 1);
        v.z = rng_real(rng, -1, 1);
        if (vec_dot(v, v) <= 1)
            return vec_normalize(v);
    }
}
