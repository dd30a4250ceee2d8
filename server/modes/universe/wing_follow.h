/* Following a wing's leader. A jump leaves a trail for a while, and one key takes a wingmate along
 * it. The follower pays their own fuel, and is held back by whatever would stop their own jump. */
#pragma once

#include "server/modes/universe/wing.h"

/* What the key would do for this member now. */
Follow wing_follow_offer(const Career *career);

/* The wingmate to whom the key would jump when there is no trail: the most senior who is in this
 * system. It is NULL while any wingmate is on the scanner. */
const Career *wing_follow_stray(const Career *career);

/* Jumps to a wingmate anywhere in this system. `mate` may be NULL. */
void wing_follow_rejoin(Career *career, const Career *mate);

/* Once a tick for each pilot: notes a leader's jumps, and acts on a follower's key. */
void wing_follow_run(Career *career);
