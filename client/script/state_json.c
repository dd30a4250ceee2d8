#include "client/script/state_json.h"

#include "client/screens/hud/view_json.h"
#include "client/screens/training/training.h"
#include "client/state/json.h"

static const char *const LINK_STATES[] = {
    [CONNECTION_IDLE] = "idle",     [CONNECTION_CONNECTING] = "connecting",
    [CONNECTION_JOINED] = "joined", [CONNECTION_RECONNECTING] = "reconnecting",
    [CONNECTION_FAILED] = "failed", [CONNECTION_REPLAYING] = "replaying",
};

static void describe_net(const Session *session, cJSON *net)
{
    SessionStats stats = session_stats(session);
    cJSON_AddStringToObject(net, "transport", link_transport(session_link(session)));
    cJSON_AddStringToObject(net, "node", session_node_address(session));
    json_add_rounded(net, "ping_ms", stats.ping_ms);
    json_add_rounded(net, "loss_percent", stats.loss_percent);
    json_add_rounded(net, "down_bytes_per_s", stats.down_bytes_per_s);
    json_add_rounded(net, "up_bytes_per_s", stats.up_bytes_per_s);
    json_add_rounded(net, "own_correction", stats.own_correction);
    json_add_rounded(net, "other_correction", stats.other_correction);
    json_add_rounded(net, "snapshots", (double)stats.snapshots);
    json_add_rounded(net, "corrections", (double)stats.corrections);
}

static void add_box(cJSON *json, const char *name, Rect box)
{
    cJSON *item = cJSON_AddObjectToObject(json, name);
    cJSON_AddNumberToObject(item, "x", box.x);
    cJSON_AddNumberToObject(item, "y", box.y);
    cJSON_AddNumberToObject(item, "width", box.width);
    cJSON_AddNumberToObject(item, "height", box.height);
}

cJSON *state_describe(const ScreenContext *context, const Canvas *canvas)
{
    const Connection *connection = context->connection;
    const char *welcomed_as = connection->server_state.welcome.name;
    bool joined = connection->state == CONNECTION_JOINED;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "screen", screens_at(context->screens, 0)->screen->name);
    cJSON_AddStringToObject(json, "focus", screens_at(context->screens, 0)->memory.focus_label);
    add_box(json, "focus_box", screens_at(context->screens, 0)->memory.focus_box);
    add_box(json, "picture", canvas_bounds(canvas));
    cJSON_AddBoolToObject(json, "connected", joined);
    cJSON_AddStringToObject(json, "link", LINK_STATES[connection->state]);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(json, "commander"), "name",
                            *welcomed_as ? welcomed_as : context->profile->name);
    view_state_describe(connection->view_state, json);
    server_state_describe(&connection->server_state,
                          connection->replay ? replay_time_s(connection->replay) : context->now_s,
                          json);
    training_describe(context, json);
    if (joined)
        describe_net(connection->session, cJSON_AddObjectToObject(json, "net"));
    const OpenScreen *layer;
    for (int depth = 0; (layer = screens_at(context->screens, depth)); depth++)
        if (layer->screen->describe)
            layer->screen->describe(context, layer->state, json);
    return json;
}
