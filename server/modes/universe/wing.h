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
    Career *members[WING_SIZE_MAX]; /* those who are online, the leader first */
    int count;
    int holders; /* how many careers point here */

    /* The leader's latest hyperspace jump, from the start of its countdown. */
    struct Trail {
        SystemId from;
        bool from_witchspace;
        uint8_t to;
        Tick ends;
    } trail;
};

static inline bool wingmates(const Career *a, const Career *b)
{
    return a->wing.wing && a->wing.wing == b->wing.wing;
}

void wing_request(Career *career, const MsgWingOrder *order);
void wing_friend_request(Career *career, const MsgFriendOrder *order);

/* `about` may be NULL. */
Message wing_news_for(const Career *career, WingNews news, const Career *about);
void wing_send_news(Career *career, WingNews news, const Career *about);

Message friend_news_of(FriendNews news, const char *name);
void friend_send_news(const Career *career, FriendNews news, const char *name);

/* The wingmate at whose station they may start, because they have done nothing yet; or NULL. */
const Career *wing_sponsor(const Career *career);

/* Call after each login, so that the wing's state is sent again. */
void wing_greet(Career *career);

/* Whose invitation is open to them, or NULL. */
Career *wing_inviter(const Career *career);

/* Once a tick, after the regions have run: follows leaders, and tells members what has changed. */
void wings_run(Universe *universe);
