/* Passing fuel between ships, and calls for it.
 *
 * A pilot whose fuel reaches no system can call for more. Anybody nearby in the galaxy hears the
 * call, and can jump to the caller from the same system, or from the one outside which they are
 * lost in witchspace. The caller pays a reward for each light year, out of what they have earned.
 */
#pragma once

#include "server/modes/universe/career.h"

void rescue_call(Career *caller);

/* Answers the call that the rescuer was last told of. */
void rescue_answer(Career *rescuer);

/* `taker` must be a wingmate or be calling for fuel, and on the scanner. It may be NULL. */
void rescue_pass_fuel(Career *giver, Career *taker, int asked_tenths);

/* Adds their call, if they have one, to what other nodes are told of them. */
void rescue_describe_call(const Career *career, Presence *presence);

/* Closes the calls that are over, and tells each pilot of the nearest that is open. */
void rescue_run(Universe *universe);
