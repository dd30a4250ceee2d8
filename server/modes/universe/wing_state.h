/* What a Career keeps for wing.h. */
#pragma once

#include <stddef.h>

#include "proto/codec/limits.h"
#include "server/world/pilot.h"

typedef struct Wing Wing;

typedef struct {
    Wing *wing; /* NULL when they fly alone */
    PilotId inviter;
    Tick invitation_ends;
    bool inviter_scrambled, invited_scrambled; /* when the invitation was made */
    Tick jump_trail_ends; /* the leader's last in-system jump can be followed until then */
    Vec3 reported_at;     /* where their wingmates are told that they are, in the anchor's frame */
    uint32_t reported_in; /* the id of the bubble that this is in */

    uint8_t last_sent[PAYLOAD_BYTES_MAX]; /* their last MSG_WING, so that only changes are sent */
    size_t last_sent_size;                /* 0 while they know of no wing and no invitation */
} WingState;
