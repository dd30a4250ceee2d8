/* A match's AI pilots: their names, and what they do beyond the dogfight that the world runs. */
#pragma once

#include "server/modes/match/match.h"

/* Makes the entry an AI pilot. Its name says so, on every screen of every client. */
void bots_enlist(RosterEntry *entry, int number, Skill skill);

/* Each tick of an arena: gives out the targets that the rules choose, and turns each AI pilot away
 * from the station or the sun before it is too late. */
void bots_direct(Match *match);
