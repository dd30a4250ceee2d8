/* A token-bucket rate limit. A bucket's whole state is one number, which starts at zero: the time
 * at which it will be full again. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* Network addresses are hashed into this many buckets, so that memory is bounded. */
enum { ORIGIN_COUNT = 4096 };

typedef struct {
    double per_s;
    int burst;
} RateLimit;

static inline bool rate_allows(RateLimit rate, double full_at_s, double now_s)
{
    return (full_at_s - now_s) * rate.per_s < rate.burst - 0.5; /* the half absorbs rounding */
}

/* Takes one token, or returns false if there is none. */
static inline bool rate_take(RateLimit rate, double *full_at_s, double now_s)
{
    if (!rate_allows(rate, *full_at_s, now_s))
        return false;
    *full_at_s = fmax(*full_at_s, now_s) + 1 / rate.per_s;
    return true;
}
