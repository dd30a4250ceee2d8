#include "server/world/trumbles.h"

#include "common/rules/flight/bodies.h"

enum { CHECK_PERIOD_BEATS = 32 };

void trumbles_beat(Bubble *bubble, const Object *ship)
{
    Commander *commander = &ship->pilot->commander;
    if (commander->trumbles == 0 || ship->pilot->systems.flown_beats % CHECK_PERIOD_BEATS != 0)
        return;
    /* Every change to a commander is saved, so the births are counted in batches. */
    for (int beat = 0; beat < CHECK_PERIOD_BEATS; beat++)
        voyage_trumbles_breed(commander, &bubble->rng);
    const Object *sun = bubble_find(bubble, bubble->place.sun);
    if (sun) {
        double distance = vec_distance(object_position(ship), object_position(sun));
        voyage_trumbles_check_heat(commander, body_cabin_temperature(distance));
    }
}
