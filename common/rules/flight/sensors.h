/* What a pilot's sensors add to a snapshot: the state of the ships nearest to the sights, where the
 * last hit came from, and whether jumping and docking would be refused. All zeros means that there
 * is nothing to report. */
#pragma once

#include <stddef.h>

#include "common/rules/flight/cockpit.h"
#include "common/rules/flight/object_type.h"

enum {
    SHIP_READINGS_MAX = 6,
    READING_STEPS = 16, /* of a full shield or an undamaged hull */
    HIT_BEARING_STEPS = 31,
};

/* How a ship stands with the law, as far as the viewer may know. */
typedef enum {
    STANDING_UNKNOWN,
    STANDING_CLEAN, /* these three are in the order of LegalStatus */
    STANDING_OFFENDER,
    STANDING_FUGITIVE,
    STANDING_POLICE,
    STANDING_SCRAMBLED,
    STANDING_COUNT,
} ShipStanding;

typedef struct {
    Slot slot;
    ObjectType type; /* tells the ship from a later one in its slot */
    ShipStanding standing;
    uint8_t shield; /* the one that faces the viewer; only pilots have shields */
    uint8_t hull;
} ShipReading;

typedef struct {
    bool mass_locked; /* an in-system jump would be refused */
    bool docking_refused;
    uint8_t hits_taken; /* it wraps round */
    int8_t hit_from[3]; /* the last hit's direction, along the anchor's axes */
    int reading_count;
    ShipReading readings[SHIP_READINGS_MAX];
} Sensors;

/* NULL if the sensors have no reading of that ship. */
static inline const ShipReading *sensors_find(const Sensors *sensors, Slot slot, ObjectType type)
{
    for (int i = 0; i < sensors->reading_count; i++)
        if (sensors->readings[i].slot == slot && sensors->readings[i].type == type)
            return &sensors->readings[i];
    return NULL;
}

bool sensors_equal(const Sensors *a, const Sensors *b);

/* "Fugitive" and so on; "" if it is unknown. */
const char *ship_standing_name(ShipStanding standing);
