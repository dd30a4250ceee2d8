/* What a Career keeps for wing.h. */
#pragma once

#include "proto/link/identity.h"
#include "server/world/pilot.h"

typedef struct Wing Wing;

typedef struct {
    Tick ends;
    uint8_t nearest_system; /* the call is over once their fuel reaches it */
} FuelCall;

typedef struct {
    Wing *wing; /* NULL when they fly alone */
    bool is_invited;
    PublicKey inviter_key;
    bool awaits_roster; /* they have accepted an invitation from another node */
    Tick invitation_ends;
    bool inviter_scrambled, invited_scrambled; /* when the invitation was made */
    Tick jump_trail_ends; /* the leader's last in-system jump can be followed until then */
    Vec3 reported_at;     /* where their wingmates are told that they are, in the anchor's frame */
    uint32_t reported_in; /* the id of the bubble that this is in */

    Tick attacked_until;
    ObjectRef target; /* what they last hit */
    uint32_t target_bubble;
    Tick target_until;

    FuelCall call;      /* their own */
    PilotId call_heard; /* whose call they were last told of */

    /* Of the messages last sent, so that only changes are. */
    uint64_t wing_digest, roster_digest, condition_digest, call_digest;
} WingState;
