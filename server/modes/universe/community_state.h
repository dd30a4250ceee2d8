/* What the universe remembers, between ticks, for its markets, events, news and post. */
#pragma once

#include "server/core/shared_state.h"
#include "server/world/object.h"

/* Part of a Career. */
typedef struct {
    bool inbox_due, mailbox_due; /* to be read with the next batch */
    bool crate_left;             /* cargo waits here for room in the hold */
    int64_t last_letter_told;    /* of cargo that waits */
    double posts_full_at_s;      /* a rate limit */

    /* What their client has been sent. */
    MsgFinances finances_sent;
    uint8_t galaxy_sent;
    Revision events_sent, local_event_sent;
    int64_t headline_sent;
    int64_t news_read; /* as saved */

    /* When they last had events in reach. */
    bool reach_checked;
    SystemId reach_system;
    uint32_t reach_turnover;

    Tick next_wave, next_hint;
    Tick murder_tick, next_murder_report;
} CommunityState;

/* The damage that one pilot has done to one of an event's ships or rocks. */
typedef struct {
    ObjectRef victim;
    PilotId by;
    int damage;
    Tick last_tick;
} Strike;

/* Part of a Region. */
typedef struct {
    uint32_t event; /* being fought or mined here, or 0 */
    GalaxyEventKind kind;
    Piracy piracy;
    ObjectRef warlord;
    Tick next_warlord;
    Strike *strikes;
    int strike_count, strike_capacity;
} EventSite;
