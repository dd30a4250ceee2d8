/* The vote that is under way. vote.h has the rules. */
#pragma once

#include "common/base/name.h"
#include "common/base/rate_limit.h"
#include "common/rules/flight/tick.h"
#include "common/rules/match/mode.h"
#include "server/instance/who.h"

typedef struct {
    bool is_open;
    uint32_t number; /* a client's ballot counts only if it has this number */
    int64_t chair;   /* the other node that called it and will close it, or 0 */
    bool is_kick;
    ServerMode mode;
    Who subject; /* of a kick */
    char subject_name[NAME_SIZE];
    Tick closes, next_count;
    double calls_full_at_s[ORIGIN_COUNT]; /* the rate limit on calling a vote */
} Vote;
