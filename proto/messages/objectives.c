#include "proto/messages/message.h"

void describe_pick(Wire *w, MsgPick *m)
{
    WIRE_INT(w, m->team, 0, NO_TEAM);
    WIRE_INT(w, m->hull, 0, HULL_COUNT - 1);
}

void describe_objective(Wire *w, MsgObjective *m)
{
    wire_text(w, m->mode, sizeof m->mode);
    wire_text(w, m->next_mode, sizeof m->next_mode);
    wire_text(w, m->orders, sizeof m->orders);
    WIRE_LIST(w, m->ward_count, WARDS_MAX);
    for (Ward *ward = m->wards; ward < m->wards + m->ward_count; ward++) {
        wire_begin(w);
        wire_text(w, ward->name, sizeof ward->name);
        WIRE_INT(w, ward->slot, 0, SLOT_NONE);
        WIRE_INT(w, ward->health_percent, 0, 100);
        wire_end(w);
    }
    wire_end(w);
    wire_bool(w, &m->cooperative);
    wire_bool(w, &m->may_pick_team);
    wire_bool(w, &m->may_pick_hull);
    describe_pick(w, &m->picked);
}

void describe_records(Wire *w, MsgRecords *m)
{
    WIRE_LIST(w, m->count, RECORDS_MAX);
    for (RecordRow *row = m->rows; row < m->rows + m->count; row++) {
        wire_begin(w);
        WIRE_INT(w, row->waves, 0, UINT32_MAX);
        WIRE_INT(w, row->seconds, 0, UINT32_MAX);
        WIRE_INT(w, row->ships, 0, UINT16_MAX);
        wire_text(w, row->crew, sizeof row->crew);
        wire_end(w);
    }
    wire_end(w);
}

void describe_ask_older_recordings(Wire *w, MsgAskOlderRecordings *m)
{
    WIRE_INT(w, m->skip, 0, UINT32_MAX);
}
