#include "proto/messages/message.h"

#include "common/base/util.h"

static void describe_mate(Wire *w, WingMate *mate)
{
    wire_begin(w);
    wire_text(w, mate->name, sizeof mate->name);
    wire_bool(w, &mate->you);
    wire_system(w, &mate->system);
    WIRE_INT(w, mate->state, 0, MATE_STATE_COUNT - 1);
    WIRE_INT(w, mate->fuel_tenths, 0, UINT8_MAX);
    wire_bool(w, &mate->located);
    for (int i = 0; i < COUNT_OF(mate->position); i++)
        WIRE_INT(w, mate->position[i], INT32_MIN, INT32_MAX);
    wire_end(w);
}

void describe_wing(Wire *w, MsgWing *m)
{
    WIRE_LIST(w, m->mate_count, WING_SIZE_MAX);
    for (int i = 0; i < m->mate_count; i++)
        describe_mate(w, &m->mates[i]);
    wire_end(w);
    WIRE_INT(w, m->follow, 0, FOLLOW_COUNT - 1);
    wire_system(w, &m->follow_system);
    wire_bool(w, &m->invited);
    wire_text(w, m->inviter, sizeof m->inviter);
}

void describe_wing_news(Wire *w, MsgWingNews *m)
{
    WIRE_INT(w, m->news, 0, WING_NEWS_COUNT - 1);
    wire_text(w, m->name, sizeof m->name);
    WIRE_INT(w, m->fuel_tenths, 0, UINT8_MAX);
}

void describe_wing_order(Wire *w, MsgWingOrder *m)
{
    WIRE_INT(w, m->verb, 0, WING_VERB_COUNT - 1);
    wire_text(w, m->name, sizeof m->name);
    WIRE_INT(w, m->fuel_tenths, 0, UINT8_MAX);
}
