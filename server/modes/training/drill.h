/* Drills: the scenes of the combat demo and the tutorial.
 *
 * They are played in an ordinary universe, on the ordinary tick stages. A drill only hands out a
 * commander, moves the ship, puts things in the sky before a tick and looks at them after it. Since
 * that overwrites a career, it takes `universe.training`, and a pilot who is alone. */
#pragma once

#include "server/modes/universe/career.h"

void drill_request(Career *career, const MsgDrill *request);

/* Before the pilot is put into space for this tick: takes up a request. */
void drill_begin(Career *career);

/* Once their input is known, and before the bubble is run. */
void drill_before_tick(Career *career);

/* Once the scene has been published: judges it, and reports. */
void drill_after_tick(Career *career);
