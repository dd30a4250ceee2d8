/* The rewards for a kill. They go to whoever landed the last hit, and to the wingmates in their
 * scanner range. With wing pay, each who took part is paid in full; without it they all share. So
 * that pilots cannot farm each other, a pilot's missile or canister earns nothing, and the bounty
 * on a pilot comes out of the victim's own cash. */
#pragma once

#include "server/world/bubble.h"

/* `victim` is blowing up. */
void rewards_pay(Bubble *bubble, const Object *victim);
