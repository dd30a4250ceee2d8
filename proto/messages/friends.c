#include "proto/messages/message.h"

void describe_wing_roster(Wire *w, MsgWingRoster *m)
{
    wire_text(w, m->name, sizeof m->name);
    WIRE_LIST(w, m->absent_count, WING_SIZE_MAX);
    for (int i = 0; i < m->absent_count; i++)
        wire_text(w, m->absent[i], NAME_SIZE);
    wire_end(w);
    wire_bool(w, &m->may_start_beside);
    wire_system(w, &m->station);
}

void describe_wing_condition(Wire *w, MsgWingCondition *m)
{
    WIRE_LIST(w, m->count, WING_SIZE_MAX);
    for (int i = 0; i < m->count; i++) {
        wire_begin(w);
        WIRE_INT(w, m->mates[i].shields, 0, MATE_GAUGE_STEPS);
        WIRE_INT(w, m->mates[i].energy, 0, MATE_GAUGE_STEPS);
        wire_bool(w, &m->mates[i].attacked);
        wire_end(w);
    }
    wire_end(w);
    WIRE_INT(w, m->target_of, NO_MATE, WING_SIZE_MAX - 1);
    WIRE_INT(w, m->target, 0, SLOT_COUNT - 1);
    WIRE_INT(w, m->rejoins, NO_MATE, WING_SIZE_MAX - 1);
}

void describe_friend_news(Wire *w, MsgFriendNews *m)
{
    WIRE_INT(w, m->news, 0, FRIEND_NEWS_COUNT - 1);
    wire_text(w, m->name, sizeof m->name);
    WIRE_INT(w, m->tenths, 0, UINT32_MAX);
}

void describe_distress(Wire *w, MsgDistress *m)
{
    wire_bool(w, &m->open);
    wire_text(w, m->name, sizeof m->name);
    wire_system(w, &m->system);
    wire_bool(w, &m->witchspace);
    WIRE_INT(w, m->reward_tenths, 0, UINT32_MAX);
    wire_bool(w, &m->alongside);
}

void describe_friend_order(Wire *w, MsgFriendOrder *m)
{
    WIRE_INT(w, m->verb, 0, FRIEND_VERB_COUNT - 1);
    wire_text(w, m->name, sizeof m->name);
}
