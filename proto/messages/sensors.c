#include "proto/messages/message.h"

void describe_sensors(Wire *w, Sensors *m)
{
    wire_bool(w, &m->mass_locked);
    wire_bool(w, &m->docking_refused);
    WIRE_INT(w, m->hits_taken, 0, UINT8_MAX);
    for (int axis = 0; axis < 3; axis++)
        WIRE_INT(w, m->hit_from[axis], -HIT_BEARING_STEPS, HIT_BEARING_STEPS);
    WIRE_LIST(w, m->reading_count, SHIP_READINGS_MAX);
    for (int i = 0; i < m->reading_count; i++) {
        ShipReading *reading = &m->readings[i];
        wire_begin(w);
        WIRE_INT(w, reading->slot, 0, SLOT_COUNT - 1);
        WIRE_INT(w, reading->type, 0, TYPE_COUNT - 1);
        WIRE_INT(w, reading->standing, 0, STANDING_COUNT - 1);
        WIRE_INT(w, reading->shield, 0, READING_STEPS);
        WIRE_INT(w, reading->hull, 0, READING_STEPS);
        wire_end(w);
    }
    wire_end(w);
}
