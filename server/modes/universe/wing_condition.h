/* Tells wingmates how the others are faring in a fight: shields, energy, who is under attack, and
 * what they are shooting at. */
#pragma once

#include "server/modes/universe/wing.h"

/* Once a tick for each member: notes the hits that they have dealt and taken. */
void wing_condition_note_hits(Career *career);

/* Sends MSG_WING_CONDITION if it differs from the last one. */
void wing_condition_report(Career *career);
