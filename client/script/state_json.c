#include "client/script/state_json.h"

#include <math.h>

#include "client/render/docking_aid.h"
#include "client/screens/training/training.h"

static const char *const VIEWS[VIEW_COUNT] = {"front", "rear", "left", "right"};
static const char *const MISSILE_STATES[] = {"stowed", "seeking", "locked"};
static const char *const LINK_STATES[] = {"idle",         "connecting", "joined",
                                          "reconnecting", "failed",     "replaying"};

cJSON *json_add_item(cJSON *array)
{
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array, item);
    return item;
}

static void add_rounded(cJSON *json, const char *name, double value)
{
    cJSON_AddNumberToObject(json, name, round(value * 100) / 100);
}

static void add_object(cJSON *json, ObjectType type, Vec3 position)
{
    cJSON_AddStringToObject(json, "type", object_spec(type)->name);
    add_rounded(json, "x", position.x);
    add_rounded(json, "y", position.y);
    add_rounded(json, "z", position.z);
}

static void describe_ship(const ViewState *view_state, cJSON *ship)
{
    const Cockpit *cockpit = &view_state->cockpit;
    cJSON_AddNumberToObject(ship, "slot", view_state->slot);
    add_object(ship, view_state->type, view_state->viewer.position);
    add_rounded(ship, "speed", (double)view_state->motion.speed / SPEED_STEPS);
    add_rounded(ship, "roll", flight_stick_share(view_state->motion.roll, &view_state->handling));
    add_rounded(ship, "pitch", flight_stick_share(view_state->motion.pitch, &view_state->handling));
    cJSON_AddNumberToObject(ship, "energy", cockpit->energy);
    cJSON_AddNumberToObject(ship, "fore_shield", cockpit->fore_shield);
    cJSON_AddNumberToObject(ship, "aft_shield", cockpit->aft_shield);
    cJSON_AddNumberToObject(ship, "missiles", cockpit->missiles);
    cJSON_AddStringToObject(ship, "missile_state", MISSILE_STATES[cockpit->missile_state]);
    cJSON_AddNumberToObject(ship, "laser_temperature", (double)cockpit->gun.heat / HEAT_STEPS);
    cJSON_AddStringToObject(ship, "view", VIEWS[view_state->view]);
    cJSON_AddStringToObject(ship, "docking_aid", docking_aid_advice(view_state));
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
        cJSON_AddStringToObject(item, "name", contact->name);
        add_object(item, contact->type, contact->pose.position);
        cJSON_AddBoolToObject(item, "hostile", contact->marks & MARK_HOSTILE);
        cJSON_AddBoolToObject(item, "friend", contact->marks & MARK_FRIEND);
        cJSON_AddBoolToObject(item, "protected", contact->marks & MARK_PROTECTED);
        cJSON_AddBoolToObject(item, "pilot", contact->marks & MARK_PILOT);
    }
    cJSON *blasts = cJSON_AddArrayToObject(json, "blasts");
    for (int i = 0; view_state && i < view_state->blast_count; i++)
        add_object(json_add_item(blasts), view_state->blasts[i].type,
                   view_state->blasts[i].pose.position);
}

static void describe_net(SessionStats stats, cJSON *net)
{
    add_rounded(net, "ping_ms", stats.ping_ms);
    add_rounded(net, "loss_percent", stats.loss_percent);
    add_rounded(net, "down_bytes_per_s", stats.down_bytes_per_s);
    add_rounded(net, "up_bytes_per_s", stats.up_bytes_per_s);
    add_rounded(net, "own_correction", stats.own_correction);
    add_rounded(net, "other_correction", stats.other_correction);
    add_rounded(net, "snapshots", (double)stats.snapshots);
    add_rounded(net, "corrections", (double)stats.corrections);
}

static void add_box(cJSON *json, const char *name, Rect box)
{
    cJSON *item = cJSON_AddObjectToObject(json, name);
    cJSON_AddNumberToObject(item, "x", box.x);
    cJSON_AddNumberToObject(item, "y", box.y);
    cJSON_AddNumberToObject(item, "width", box.width);
    cJSON_AddNumberToObject(item, "height", box.height);
}

cJSON *state_describe(App *app)
{
    const Connection *connection = &app->connection;
    const char *welcomed_as = connection->server_state.welcome.name;
    bool joined = connection->state == CONNECTION_JOINED;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "screen", app_layer(app, 0)->screen->name);
    cJSON_AddStringToObject(json, "focus", app_layer(app, 0)->memory.focus_label);
    add_box(json, "focus_box", app_layer(app, 0)->memory.focus_box);
    add_box(json, "picture", canvas_bounds(&app->window.canvas));
    cJSON_AddBoolToObject(json, "connected", joined);
    cJSON_AddStringToObject(json, "link", LINK_STATES[connection->state]);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(json, "commander"), "name",
                            *welcomed_as ? welcomed_as : app->name);
    view_state_describe(connection->view_state, json);
    server_state_describe(&connection->server_state,
                          connection->replay ? replay_time_s(connection->replay) : app->now_s,
                          json);
    training_describe(app, json);
    if (joined)
        describe_net(session_stats(connection->session), cJSON_AddObjectToObject(json, "net"));
    const OpenScreen *layer;
    for (int depth = 0; (layer = app_layer(app, depth)); depth++)
        if (layer->screen->describe)
            layer->screen->describe(app, layer->state, json);
    return json;
}
