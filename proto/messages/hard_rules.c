#include "proto/messages/message.h"

#include "common/base/util.h"

void describe_hard_rules(Wire *w, HardRules *m)
{
    wire_bool(w, &m->mass_lock);
    wire_bool(w, &m->fast_station);
    wire_bool(w, &m->fatal_docking);
    wire_bool(w, &m->traffic_collides);
    wire_bool(w, &m->missile_blast);
    wire_bool(w, &m->saved_games);
    wire_bool(w, &m->linear_scanner);
}

void describe_saved_game(Wire *w, MsgSavedGame *m)
{
    wire_system(w, &m->station);
    WIRE_INT(w, m->cash_tenths, 0, CASH_TENTHS_MAX);
    wire_bool(w, &m->requested);
}

void describe_save_game(UNUSED Wire *w, UNUSED MsgSaveGame *m)
{
}
