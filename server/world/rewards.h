/* What a kill earns. It goes to whoever landed the last hit, in equal shares with the wingmates in
 * their scanner range. Nothing that a pilot supplied is worth anything: not their missile, not
 * their canister, and not their life, beyond a bounty that comes out of their own cash. */
#pragma once

#include "server/world/bubble.h"

/* `victim` is blowing up. */
void rewards_pay(Bubble *bubble, const Object *victim);
