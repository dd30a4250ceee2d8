/* The classic enemy tactics, against any pilot. They fly a match's AI pilots too. */
#pragma once

#include "server/world/bubble.h"

/* Once a beat: gives a turn to each AI ship whose turn it is. */
void tactics_run(Bubble *bubble);

/* Somebody has shot at `victim`. Does nothing for NO_PILOT. */
void tactics_provoke(const Bubble *bubble, Object *victim, PilotId by);
