#include "common/rules/flight/sensors.h"

#include <string.h>

static bool readings_equal(const ShipReading *a, const ShipReading *b)
{
    return b && a->standing == b->standing && a->shield == b->shield && a->hull == b->hull;
}

/* The order of the readings makes no difference. */
bool sensors_equal(const Sensors *a, const Sensors *b)
{
    for (const ShipReading *reading = a->readings; reading < a->readings + a->reading_count;
         reading++)
        if (!readings_equal(reading, sensors_find(b, reading->slot, reading->type)))
            return false;
    return a->reading_count == b->reading_count && a->mass_locked == b->mass_locked &&
           a->docking_refused == b->docking_refused && a->hits_taken == b->hits_taken &&
           memcmp(a->hit_from, b->hit_from, sizeof a->hit_from) == 0;
}

const char *ship_standing_name(ShipStanding standing)
{
    static const char *const NAMES[STANDING_COUNT] = {"",         "Clean",  "Offender",
                                                      "Fugitive", "Police", "Scrambled"};
    return NAMES[standing];
}
