/* Pirates with names. They are tougher than their hulls, fly better, never bail out, survive an
 * energy bomb, and carry bounties of hundreds. */
#pragma once

#include "server/world/bubble.h"

typedef struct {
    ObjectType type;
    uint16_t name_seed; /* for nickname_of_pirate() */
    int energy;
    int recharge; /* energy regained in each tactics turn; an ordinary ship regains 1 */
    FlyingStyle style;
    int bounty_tenths; /* on top of the hull's */
} NamedPirate;

/* The pirate of that name seed. Grade 0 is a fair fight for a pulse laser, and the highest for a
 * refitted ship with a military one. More `opponents` make the pirate tougher. */
NamedPirate named_pirate_of_grade(uint16_t name_seed, int grade, int opponents);

/* Spawns the pirate ahead of a pilot's ship, and hostile to it. NULL if there is no room. */
Object *named_pirate_spawn(Bubble *bubble, const Object *ship, const NamedPirate *pirate);

/* The same for any pirate who is a fair fight for that pilot alone. */
Object *named_pirate_spawn_fair(Bubble *bubble, const Object *ship);
