#include "proto/messages/message.h"

void wire_registration(Wire *w, Registration *registration)
{
    wire_begin(w);
    WIRE_INT(w, registration->letters[0], 0, 'Z');
    WIRE_INT(w, registration->letters[1], 0, 'Z');
    WIRE_INT(w, registration->number, 0, UINT8_MAX);
    wire_end(w);
    const char *letters = registration->letters;
    bool station =
        (letters[0] == 'C' || letters[0] == 'D') && letters[1] >= '1' && letters[1] <= '8';
    wire_require(w, station || registration_valid(*registration) ||
                        registration_equal(*registration, REGISTRATION_HIDDEN));
}

void wire_system(Wire *w, SystemId *system)
{
    wire_begin(w);
    WIRE_INT(w, system->galaxy, 0, GALAXY_COUNT - 1);
    WIRE_INT(w, system->index, 0, GALAXY_SYSTEMS - 1);
    wire_end(w);
}

void describe_rules(Wire *w, MsgRules *m)
{
    WIRE_INT(w, m->house.deals.hull_price_percent, 1, HULL_PRICE_PERCENT_MAX);
    wire_bool(w, &m->house.deals.iff_sold);
    WIRE_INT(w, m->house.pvp, 0, PVP_COUNT - 1);
    WIRE_INT(w, m->house.novice_points, 0, NOVICE_POINTS_MAX);
    wire_bool(w, &m->house.encounters);
    wire_bool(w, &m->house.neutral_hunters);
    wire_bool(w, &m->house.missiles_wound);
    wire_bool(w, &m->house.scattered_spawns);
    wire_bool(w, &m->solo);
}

static void describe_ship(Wire *w, Commander *m)
{
    WIRE_INT(w, m->hull, 0, HULL_COUNT - 1);
    wire_bool(w, &m->hull_issued);
    for (int view = 0; view < VIEW_COUNT; view++)
        WIRE_INT(w, m->lasers[view], 0, LASER_COUNT - 1);
    WIRE_INT(w, m->fittings, 0, FITTINGS_ALL);
    WIRE_INT(w, m->missiles, 0, UINT8_MAX);
    WIRE_INT(w, m->fuel_tenths, 0, UINT8_MAX);
}

static void describe_place(Wire *w, Commander *m)
{
    wire_system(w, &m->system);
    wire_bool(w, &m->in_witchspace);
    wire_bool(w, &m->docked);
    wire_system(w, &m->station);
    WIRE_INT(w, m->market.period, 0, UINT32_MAX);
    WIRE_INT(w, m->market.byte, 0, UINT8_MAX);
    wire_bytes(w, m->stock, sizeof m->stock);
}

void describe_commander(Wire *w, Commander *m)
{
    wire_text(w, m->name, sizeof m->name);
    wire_registration(w, &m->registration);
    wire_bool(w, &m->scrambled);
    describe_ship(w, m);
    describe_place(w, m);
    WIRE_INT(w, m->cash_tenths, 0, CASH_TENTHS_MAX);
    wire_bytes(w, m->cargo, sizeof m->cargo);
    WIRE_INT(w, m->contract.value_tenths, 0, UINT16_MAX);
    WIRE_INT(w, m->contract.destination.x, 0, UINT8_MAX);
    WIRE_INT(w, m->contract.destination.y, 0, UINT8_MAX);
    WIRE_INT(w, m->legal_record, 0, LEGAL_RECORD_MAX);
    WIRE_INT(w, m->fugitive_ticks, 0, INT32_MAX);
    WIRE_INT(w, m->kill_points_256ths, 0, UINT32_MAX);
    WIRE_INT(w, m->mission, 0, MISSION_COUNT - 1);
    WIRE_INT(w, m->trumble_offer, 0, TRUMBLE_OFFER_OVER);
    WIRE_INT(w, m->trumbles, 0, TRUMBLES_MAX);
}

void describe_deal(Wire *w, Deal *m)
{
    WIRE_INT(w, m->kind, 0, DEAL_KIND_COUNT - 1);
    WIRE_INT(w, m->what, 0, UINT8_MAX);
    WIRE_INT(w, m->units, 0, UINT8_MAX);
    WIRE_INT(w, m->mount, 0, UINT8_MAX);
}

void describe_deal_answer(Wire *w, MsgDealAnswer *m)
{
    describe_deal(w, &m->deal);
    WIRE_INT(w, m->result, 0, DEAL_RESULT_COUNT - 1);
    WIRE_INT(w, m->cost_tenths, -CASH_TENTHS_MAX, CASH_TENTHS_MAX);
}

void describe_order(Wire *w, MsgOrder *m)
{
    WIRE_INT(w, m->kind, 0, ORDER_COUNT - 1);
    WIRE_INT(w, m->what, 0, m->kind == ORDER_JETTISON ? GOOD_COUNT - 1 : UINT8_MAX);
}

void describe_travel(Wire *w, MsgTravel *m)
{
    WIRE_INT(w, m->kind, 0, TRAVEL_COUNT - 1);
}

void describe_docking_news(Wire *w, DockingNews *m)
{
    WIRE_INT(w, m->contract, 0, CONTRACT_EXPIRED);
    WIRE_INT(w, m->contract_tenths, 0, UINT16_MAX);
    WIRE_INT(w, m->briefing, 0, BRIEFING_COUNT - 1);
}

void describe_news(Wire *w, News *m)
{
    WIRE_INT(w, m->kind, 0, NEWS_COUNT - 1);
    WIRE_INT(w, m->what, 0, (m->kind == NEWS_EQUIPMENT_BROKEN ? EQUIPMENT_COUNT : GOOD_COUNT) - 1);
    WIRE_INT(w, m->tenths, 0, CASH_TENTHS_MAX);
}

void describe_pause(Wire *w, MsgPause *m)
{
    wire_bool(w, &m->paused);
}

void describe_paused(Wire *w, MsgPause *m)
{
    describe_pause(w, m);
}

void describe_ask_commander_list(Wire *w, MsgAskCommanderList *m)
{
    WIRE_INT(w, m->kind, 0, COMMANDER_LIST_KINDS - 1);
    WIRE_INT(w, m->page, 0, COMMANDER_LIST_PAGE_MAX);
}

void describe_commander_list(Wire *w, MsgCommanderList *m)
{
    WIRE_INT(w, m->kind, 0, COMMANDER_LIST_KINDS - 1);
    WIRE_INT(w, m->page, 0, COMMANDER_LIST_PAGE_MAX);
    WIRE_INT(w, m->total, 0, UINT32_MAX);
    WIRE_LIST(w, m->row_count, COMMANDER_LIST_ROWS);
    for (int i = 0; i < m->row_count; i++) {
        CommanderListRow *row = &m->rows[i];
        wire_begin(w);
        wire_text(w, row->name, sizeof row->name);
        wire_registration(w, &row->registration);
        WIRE_INT(w, row->points, 0, UINT32_MAX);
        wire_bool(w, &row->you);
        WIRE_INT(w, row->wealth_tenths, 0, INT64_MAX);
        wire_system(w, &row->system);
        wire_bool(w, &row->docked);
        wire_bool(w, &row->in_witchspace);
        WIRE_INT(w, row->legal, 0, LEGAL_FUGITIVE);
        wire_end(w);
    }
    wire_end(w);
}
