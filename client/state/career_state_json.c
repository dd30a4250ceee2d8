/* Adds the career's fields to a script's `state`. */
#include "client/state/career_state.h"
#include "client/state/format.h"
#include "client/state/json.h"
#include "common/rules/career/hold.h"

static void add_tenths(cJSON *json, const char *name, int64_t tenths)
{
    cJSON_AddNumberToObject(json, name, (double)tenths / 10);
}

static void add_commander(const CareerState *career_state, cJSON *json)
{
    const Commander *commander = &career_state->commander;
    cJSON_AddStringToObject(json, "registration",
                            format_registration(commander_shown_registration(commander)).text);
    cJSON_AddStringToObject(json, "hull", shipyard_hull_name(commander->hull));
    cJSON_AddNumberToObject(json, "galaxy", commander->system.galaxy + 1);
    cJSON_AddStringToObject(json, "system", career_state_here(career_state)->name);
    cJSON_AddBoolToObject(json, "docked", commander->docked);
    cJSON_AddBoolToObject(json, "witchspace", commander->in_witchspace);
    add_tenths(json, "cash", commander->cash_tenths);
    add_tenths(json, "fuel", commander->fuel_tenths);
    cJSON_AddNumberToObject(json, "missiles", commander->missiles);
    cJSON_AddNumberToObject(json, "hold_free", hold_free(commander));
    cJSON_AddStringToObject(json, "legal",
                            legal_status_name(legal_status(commander->legal_record)));
    cJSON_AddNumberToObject(json, "points", commander_points(commander));
    cJSON_AddStringToObject(json, "rank", rank_name(rank_for_points(commander_points(commander))));
    cJSON_AddNumberToObject(json, "trumbles", commander->trumbles);

    int contract = career_state_contract_system(career_state);
    cJSON_AddStringToObject(json, "contract",
                            contract < 0 ? "" : career_state->galaxy.systems[contract].name);
    cJSON *cargo = cJSON_AddObjectToObject(json, "cargo");
    for (Good good = 0; good < GOOD_COUNT; good++)
        cJSON_AddNumberToObject(cargo, good_name(good), commander->cargo[good]);
    cJSON *equipment = cJSON_AddArrayToObject(json, "equipment");
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (item != EQUIPMENT_MISSILE && equipment_aboard(commander, item))
            cJSON_AddItemToArray(equipment, cJSON_CreateString(equipment_spec(item)->name));
}

void career_state_describe(const CareerState *career_state, double now_s, cJSON *json)
{
    if (!career_state->open)
        return;
    add_commander(career_state, cJSON_GetObjectItem(json, "commander"));
    job_state_describe(career_state, json);
    bool remarking = timed_text_opacity(&career_state->remark, now_s, REMARK_SECONDS) > 0;
    cJSON_AddStringToObject(json, "remark", remarking ? career_state->remark.text : "");
    MilestoneKind milestone = milestones_showing(career_state->milestones, now_s);
    cJSON_AddStringToObject(
        json, "milestone",
        milestone < MILESTONE_COUNT ? career_state->milestones[milestone].headline : "");
    cJSON_AddBoolToObject(json, "paused", career_state->paused);
    if (career_state->has_saved_game) {
        cJSON *saved = cJSON_AddObjectToObject(json, "saved_game");
        cJSON_AddStringToObject(saved, "system", system_at(career_state->saved_game.station).name);
        cJSON_AddNumberToObject(saved, "cash", (double)career_state->saved_game.cash_tenths / 10);
    }

    const StarSystem *systems = career_state->galaxy.systems;
    cJSON *chart = cJSON_AddObjectToObject(json, "chart");
    cJSON_AddStringToObject(chart, "chosen", systems[career_state->chosen].name);
    cJSON_AddStringToObject(chart, "target", systems[career_state_target(career_state)].name);
    cJSON_AddNumberToObject(chart, "jumps", career_state->route.jumps);

    cJSON *market = cJSON_AddArrayToObject(json, "market");
    for (Good good = 0; career_state->commander.docked && good < GOOD_COUNT; good++) {
        cJSON *item = json_add_item(market);
        cJSON_AddStringToObject(item, "name", good_name(good));
        add_tenths(item, "price", deal_buy_price(&career_state->commander, good));
        cJSON_AddNumberToObject(item, "stock", career_state->commander.stock[good]);
    }
}
