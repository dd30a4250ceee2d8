#include "server/instance/instance.h"

#include <sodium.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/instance/acl_files.h"
#include "server/instance/added_keys.h"
#include "server/instance/client_access.h"
#include "server/instance/node_messages.h"
#include "server/instance/people.h"
#include "server/modes/modes.h"
#include "server/store/data_folder.h"
#include "server/store/sql_commander_store.h"
#include "server/store/sql_match_store.h"

enum {
    STOP_TIMEOUT_S = 2,       /* for the last packets to be acknowledged */
    SLOTS_FOR_NEWCOMERS = 16, /* so that a full game can still give them an idle pilot's place */
};

/* What the gateway calls. */

static Refusal on_login(void *context, Peer *peer, const Login *login)
{
    Instance *instance = context;
    return clients_on_login(&instance->clients, peer, login);
}

static void on_payload(void *context, Peer *peer, Channel channel, const uint8_t *bytes,
                       size_t size)
{
    Instance *instance = context;
    const Client *client = peer_user(peer);
    game_receive(instance->game, client->player, channel, bytes, size); /* it counts bad ones */
}

static void on_left(void *context, Peer *peer, Refusal why)
{
    Instance *instance = context;
    clients_on_left(&instance->clients, peer_user(peer), why);
}

static void on_out_of_band(void *context, Address from, const uint8_t *bytes, size_t size)
{
    const InstanceOptions *options = &((Instance *)context)->options;
    if (options->out_of_band)
        options->out_of_band(options->context, from, bytes, size);
}

/* What the game and the recordings call. */

static void send_payload(void *context, void *peer, Channel channel, const uint8_t *bytes,
                         size_t size)
{
    Instance *instance = context;
    gateway_send(instance->gateway, peer, channel, bytes, size);
}

static void disconnect(void *context, void *peer, Refusal why)
{
    Instance *instance = context;
    clients_disconnect(&instance->clients, peer_user(peer), why);
}

static void ask_keys(UNUSED void *context, void *peer, KeysAction action)
{
    added_keys_request(peer_user(peer), action);
}

static void log_line(UNUSED void *context, const char *line)
{
    log_info("%s", line);
}

static int64_t calendar_s(UNUSED void *context)
{
    return unix_time_s();
}

static void send_to_player(void *clients, PilotId id, const Message *message)
{
    const Client *client = clients_find_player(clients, id);
    if (client)
        player_send_now(client->player, message);
}

static bool load_identity(Instance *instance, Error *error)
{
    const char *folder = instance->options.folder;
    char key_path[PATH_SIZE];
    return path_join(key_path, folder, DATA_KEY_FILE, error) &&
           identity_load_or_create(&instance->identity, key_path, error);
}

static bool open_gateway(Instance *instance, Error *error)
{
    const ServerSettings *settings = &instance->options.settings->server;
    /* A node may have to take everybody: see check_room() in admission.c. */
    int pilots = node_is_member(instance->node) ? PILOTS_MAX : settings->max_pilots;
    GatewayOptions options = {
        .identity = &instance->identity,
        .slots = pilots + settings->max_spectators + SLOTS_FOR_NEWCOMERS,
        .password = settings->password,
        .peers_per_address = settings->max_per_address,
        .handlers = {.login = on_login,
                     .payload = on_payload,
                     .left = on_left,
                     .out_of_band = on_out_of_band,
                     .context = instance},
    };
    instance->gateway = gateway_open(&options, error);
    return instance->gateway;
}

static bool open_recordings(Instance *instance, Error *error)
{
    RecordingsOptions options = {.data_folder = instance->options.folder,
                                 .settings = instance->options.settings,
                                 .send = send_to_player,
                                 .context = &instance->clients};
    instance->recordings = recordings_open(&options, error);
    return instance->recordings;
}

static bool open_store(Instance *instance, Error *error)
{
    const InstanceOptions *options = &instance->options;
    if (!data_folder_note_url(options->folder, options->settings->cluster.store_url, error))
        return false;
    instance->store = store_open(options->folder, options->store_mode, error);
    if (!instance->store || !store_is_shared(instance->store))
        return instance->store;
    instance->node = node_open(
        &(NodeOptions){instance->store, options->settings, instance_receive_node_message, instance},
        &instance->identity, error);
    return instance->node;
}

static bool open_game(Instance *instance, Error *error)
{
    CommanderStore commanders;
    if (!acl_files_import(instance->store, instance->options.folder, error) ||
        !store_transact(instance->store, ACCESS_READ, acl_read, &instance->clients.acl, error) ||
        !sql_commander_store_open(&commanders, instance->store, (uint64_t)instance->seed, error))
        return false;
    GameServices services = {.send = send_payload,
                             .dismiss = disconnect,
                             .ask_keys = ask_keys,
                             .log = log_line,
                             .calendar_s = calendar_s,
                             .recording_store = recordings_store(instance->recordings),
                             .commander_store = commanders,
                             .match_store =
                                 sql_match_store(instance->store, &instance->identity.public_key),
                             .context = instance};
    if (node_is_member(instance->node))
        node_serve(instance->node, &services);
    instance->game = game_create(instance->options.settings, services, (uint64_t)instance->seed, 0);
    return true;
}

Instance *instance_open(const InstanceOptions *options, uint64_t now_ns, Error *error)
{
    const ServerSettings *settings = &options->settings->server;
    Instance *instance = allocate(1, sizeof *instance);
    instance->options = *options;
    instance->seed = settings->seed ? settings->seed : 1 + (int)randombytes_uniform(INT32_MAX);
    instance->state = INSTANCE_IDLE;
    instance->started_ns = now_ns;
    if (!load_identity(instance, error) || !open_store(instance, error) ||
        !open_gateway(instance, error) || !open_recordings(instance, error) ||
        !open_game(instance, error)) {
        instance_close(instance);
        return NULL;
    }
    instance->clients.settings = settings;
    instance->clients.gateway = instance->gateway;
    instance->clients.store = instance->store;
    instance->clients.node = instance->node;
    instance->clients.game = instance->game;
    instance->clients.recordings = instance->recordings;
    return instance;
}

void instance_close(Instance *instance)
{
    if (!instance)
        return;
    instance->clients.closing = true;
    clients_enforce(&instance->clients, NULL);
    node_stop(instance->node);
    if (instance->game)
        game_destroy(instance->game);
    node_close(instance->node);
    if (instance->recordings)
        recordings_close(instance->recordings);
    if (instance->store)
        store_close(instance->store);
    if (instance->gateway)
        gateway_close(instance->gateway);
    acl_free(&instance->clients.acl);
    free(instance->clients.remote.items);
    free(instance);
}

static void run_ticks(Instance *instance, int count, uint64_t now_ns)
{
    uint64_t began_ns = monotonic_ns();
    double uptime_s = (double)(now_ns - instance->started_ns) / NS_PER_SECOND;
    clients_expire_acl(&instance->clients, unix_time_s());
    node_check_lease(instance->node);
    gateway_poll(instance->gateway, uptime_s);
    game_run(instance->game, count);
    people_update(&instance->clients);
    node_update(instance->node);
    const InstanceTask *task = &instance->after_ticks;
    instance->task_is_busy = task->run && task->run(task->context);
    recordings_update(instance->recordings, uptime_s);
    gateway_flush(instance->gateway);
    uint64_t each_ns = (monotonic_ns() - began_ns) / count;
    for (int i = 0; i < count; i++)
        pace_record(&instance->pace, each_ns);
}

static InstanceState state_after_ticks(const Instance *instance, uint64_t now_ns)
{
    bool connected = gateway_busy(instance->gateway);
    if (instance_is_stopping(instance))
        return connected && now_ns < instance->stop_deadline_ns ? INSTANCE_BUSY : INSTANCE_STOPPED;
    return connected || instance->node || instance->task_is_busy || !game_at_rest(instance->game) ||
                   recordings_busy(instance->recordings)
               ? INSTANCE_BUSY
               : INSTANCE_IDLE;
}

InstanceState instance_update(Instance *instance, uint64_t now_ns)
{
    if (instance->state == INSTANCE_IDLE)
        pace_resume(&instance->pace, now_ns);
    int due = pace_take_due(&instance->pace, now_ns);
    if (due > 0)
        run_ticks(instance, due, now_ns);
    /* With no tick due, the packet that woke the instance has not been read yet. */
    instance->state = due > 0 ? state_after_ticks(instance, now_ns) : INSTANCE_BUSY;
    return instance->state;
}

void instance_poll_store(Instance *instance)
{
    node_check_lease(instance->node);
    game_poll_stores(instance->game, false);
    node_update(instance->node);
    gateway_flush(instance->gateway);
}

uint64_t instance_wait_ms(const Instance *instance, uint64_t now_ns)
{
    return pace_wait_ms(&instance->pace, game_ticks_at_once(instance->game), now_ns);
}

void instance_apply_settings(Instance *instance)
{
    const ServerSettings *settings = &instance->options.settings->server;
    gateway_set_password(instance->gateway, settings->password);
    gateway_set_peers_per_address(instance->gateway, settings->max_per_address);
    clients_enforce(&instance->clients, NULL);
    clients_reload_acl(&instance->clients);
}

void instance_announce(Instance *instance, const char *text, Urgency urgency)
{
    log_info("announced: %s", text);
    game_announce(instance->game, text, urgency);
}

void instance_stop(Instance *instance, uint64_t now_ns)
{
    instance->stop_deadline_ns = now_ns + (uint64_t)STOP_TIMEOUT_S * NS_PER_SECOND;
    instance->clients.closing = true;
    clients_enforce(&instance->clients, NULL);
}
