/* A wing is up to WING_SIZE_MAX commanders who fly together, formed by invitation.
 *
 * Its members share a Side, so the simulation keeps them from hurting each other and shares their
 * rewards. Any member may invite, and the longest-standing one who is online leads. This file
 * has invitations and requests; wing_roster.h keeps the membership. */
#pragma once

#include "server/modes/universe/career.h"

struct Wing {
    Side side;
    WingRoster roster;
    Career *members[WING_SIZE_MAX]; /* those who are online here, the most senior first */
    int count;
    const OtherNodes *others;
    bool has_leader;
    PublicKey leader;
    PilotId remote_leader; /* NO_PILOT unless the leader is on another node */
    int holders;           /* how many careers point here */

    /* The leader's latest hyperspace jump, from the start of its countdown. */
    struct Trail {
        SystemId from;
        bool from_witchspace;
        uint8_t to;
        Tick ends;
    } trail;
};

/* NULL if the leader is on another node. */
static inline Career *wing_leader(const Wing *wing)
{
    return wing->remote_leader == NO_PILOT ? wing->members[0] : NULL;
}

/* The id by which all nodes know their wing, or 0. */
static inline int64_t wing_id(const Career *career)
{
    return career->wing.wing ? career->wing.wing->roster.rows[0].wing : 0;
}

static inline bool wing_is_full(const Career *career)
{
    return career->wing.wing && career->wing.wing->roster.count == WING_SIZE_MAX;
}

static inline bool wingmates(const Career *a, const Career *b)
{
    return a->wing.wing && a->wing.wing == b->wing.wing;
}

void wing_request(Career *career, const MsgWingOrder *order);
void wing_friend_request(Career *career, const MsgFriendOrder *order);

/* Call after each login, so that the wing's state is sent again. */
void wing_greet(Career *career);

void wing_note_invitation(Career *invitee, const PublicKey *inviter, bool inviter_scrambled);

/* Whether their invitation is still open, given whether its sender is scrambled now. */
bool wing_invitation_stands(const Career *career, bool inviter_scrambled);

/* Whose invitation is open to them, from any node, or NULL. It is "" for somebody scrambled. */
const char *wing_inviter_name(const Career *career);

/* Once a tick, after the regions have run: follows leaders, and tells members what has changed. */
void wings_run(Universe *universe);
