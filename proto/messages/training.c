#include "proto/messages/message.h"

void describe_drill(Wire *w, MsgDrill *m)
{
    WIRE_INT(w, m->attempt, 0, UINT8_MAX);
    WIRE_INT(w, m->drill, 0, DRILL_COUNT - 1);
    wire_bool(w, &m->restart);
}

void describe_drill_report(Wire *w, MsgDrillReport *m)
{
    WIRE_INT(w, m->attempt, 0, UINT8_MAX);
    WIRE_INT(w, m->phase, 0, DRILL_PHASE_COUNT - 1);
    WIRE_INT(w, m->retries, 0, UINT8_MAX);
    WIRE_INT(w, m->ships_left, 0, UINT8_MAX);
    WIRE_INT(w, m->missiles_fired, 0, UINT8_MAX);
    WIRE_INT(w, m->seconds, 0, DEMO_SECONDS_MAX);
}
