#include "client/screens/hud/view_json.h"

#include "client/render/docking_aid.h"
#include "client/state/json.h"

static const char *const VIEWS[VIEW_COUNT] = {"front", "rear", "left", "right"};
static const char *const MISSILE_STATES[] = {"stowed", "seeking", "locked"};

static void add_object(cJSON *json, ObjectType type, Vec3 position)
{
    cJSON_AddStringToObject(json, "type", object_spec(type)->name);
    json_add_rounded(json, "x", position.x);
    json_add_rounded(json, "y", position.y);
    json_add_rounded(json, "z", position.z);
}

static void describe_ship(const ViewState *view_state, cJSON *ship)
{
    const Cockpit *cockpit = &view_state->cockpit;
    cJSON_AddNumberToObject(ship, "slot", view_state->slot);
    add_object(ship, view_state->type, view_state->viewer.position);
    json_add_rounded(ship, "speed", (double)view_state->motion.speed / SPEED_STEPS);
    json_add_rounded(ship, "roll",
                     flight_stick_share(view_state->motion.roll, &view_state->handling));
    json_add_rounded(ship, "pitch",
                     flight_stick_share(view_state->motion.pitch, &view_state->handling));
    cJSON_AddNumberToObject(ship, "energy", cockpit->energy);
    cJSON_AddNumberToObject(ship, "fore_shield", cockpit->fore_shield);
    cJSON_AddNumberToObject(ship, "aft_shield", cockpit->aft_shield);
    cJSON_AddNumberToObject(ship, "missiles", cockpit->missiles);
    cJSON_AddStringToObject(ship, "missile_state", MISSILE_STATES[cockpit->missile_state]);
    cJSON_AddNumberToObject(ship, "laser_temperature", (double)cockpit->gun.heat / HEAT_STEPS);
    cJSON_AddStringToObject(ship, "view", VIEWS[view_state->view]);
    cJSON_AddStringToObject(ship, "docking_aid", docking_aid_advice(view_state));
    cJSON_AddBoolToObject(ship, "mass_locked", view_state->sensors.mass_locked);
    cJSON_AddBoolToObject(ship, "firing", view_state->firing);
    cJSON_AddBoolToObject(ship, "wrecked", cockpit->lamps & LAMP_WRECKED);
    cJSON_AddBoolToObject(ship, "protected", cockpit->lamps & LAMP_PROTECTED);
}

void view_state_describe(const ViewState *view_state, cJSON *json)
{
    if (view_state && view_state->aboard)
        describe_ship(view_state, cJSON_AddObjectToObject(json, "ship"));
    cJSON *contacts = cJSON_AddArrayToObject(json, "contacts");
    for (int i = 0; view_state && i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        cJSON *item = json_add_item(contacts);
        cJSON_AddNumberToObject(item, "slot", contact->slot);
        cJSON_AddStringToObject(item, "name", view_state_name_of(view_state, contact));
        add_object(item, contact->type, contact->pose.position);
        cJSON_AddBoolToObject(item, "hostile", contact->marks & MARK_HOSTILE);
        cJSON_AddBoolToObject(item, "friend", contact->marks & MARK_FRIEND);
        cJSON_AddBoolToObject(item, "protected", contact->marks & MARK_PROTECTED);
        cJSON_AddBoolToObject(item, "pilot", contact->marks & MARK_PILOT);
        const ShipReading *reading =
            sensors_find(&view_state->sensors, contact->slot, contact->type);
        if (reading) {
            cJSON_AddStringToObject(item, "legal", ship_standing_name(reading->standing));
            json_add_rounded(item, "hull", view_state_hull_share(view_state, contact));
        }
    }
    cJSON *blasts = cJSON_AddArrayToObject(json, "blasts");
    for (int i = 0; view_state && i < view_state->blast_count; i++)
        add_object(json_add_item(blasts), view_state->blasts[i].type,
                   view_state->blasts[i].pose.position);
}
