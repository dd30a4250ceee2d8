/* A wing is up to WING_SIZE_MAX commanders who fly together, formed by invitation.
 *
 * Its members share a Side, so the simulation keeps them from hurting each other and shares their
 * rewards. Any member may invite. The longest-standing member leads, and a wing of one is
 * disbanded. Wings are not saved. */
#pragma once

#include "server/modes/universe/career.h"

struct Wing {
    Side side;
    Career *members[WING_SIZE_MAX]; /* the leader first */
    int count;

    /* The leader's latest hyperspace jump, from the start of its countdown. */
    struct Trail {
        SystemId from;
        bool from_witchspace;
        uint8_t to;
        Tick ends;
    } trail;
};

void wing_request(Career *career, const MsgWingOrder *order);

/* Call after each login, so that the wing's state is sent again. */
void wing_greet(Career *career);

/* Whose invitation is open to them, or NULL. */
Career *wing_inviter(const Career *career);

/* Takes them out of their wing, if they have one. */
void wing_leave(Career *career);

/* Once a tick, after the regions have run: follows leaders, and tells members what has changed. */
void wings_run(Universe *universe);
