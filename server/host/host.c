#include "server/host/host.h"

#include <signal.h>
#include <uv.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/event_loop.h"
#include "common/platform/log.h"
#include "common/platform/process.h"
#include "server/admin/admin_socket.h"
#include "server/admin/commands.h"
#include "server/discovery/discovery.h"
#include "server/host/game_port.h"
#include "server/instance/instance.h"
#include "server/store/backup.h"
#include "server/store/backup_timer.h"
#include "server/store/data_folder.h"
#include "server/web/api.h"
#include "server/web/front_page.h"
#include "server/web/metrics.h"

enum { STATUS_INTERVAL_MS = 100, STANDARD_INPUT = 0 };

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    const HostOptions *options;
    Settings settings;
    FileLock *folder_lock;
    Instance *instance;
    BackupTimer *backups;
    GamePort port;
    Api *api; /* NULL unless the port takes TCP */
    Discovery discovery;
    Admin *admin;
    AdminSocket *admin_socket;
    Webhook *webhook;
    ShutdownTimer shutdown;
    HttpServer *metrics;

    uv_loop_t loop;
    uv_timer_t tick_timer, status_timer;
    uv_async_t store_wake;
    uv_signal_t signals[COUNT_OF(SIGNALS)];
    uv_pipe_t input;
    char discarded_input[64];
} Host;

/* Ticking and sleeping */

static void on_tick_timer(uv_timer_t *timer);

static void schedule_tick(Host *host)
{
    uv_update_time(&host->loop);
    uv_timer_start(&host->tick_timer, on_tick_timer,
                   instance_wait_ms(host->instance, monotonic_ns()), 0);
}

static void wake(void *context)
{
    Host *host = context;
    if (uv_is_active((uv_handle_t *)&host->tick_timer))
        return;
    game_port_watch(&host->port, false);
    schedule_tick(host);
}

static void on_tick_timer(uv_timer_t *timer)
{
    Host *host = timer->data;
    InstanceState state = instance_update(host->instance, monotonic_ns());
    if (state == INSTANCE_BUSY)
        schedule_tick(host);
    else if (state == INSTANCE_IDLE)
        game_port_watch(&host->port, true);
    else
        uv_stop(&host->loop);
}

static void wake_for_commands(Host *host)
{
    if (admin_is_busy(host->admin))
        wake(host);
}

/* Runs on one of the store's threads. */
static void wake_for_store(void *store_wake)
{
    uv_async_send(store_wake);
}

static void on_store_wake(uv_async_t *store_wake)
{
    Host *host = store_wake->data;
    instance_poll_store(host->instance);
    wake_for_commands(host);
}

/* Stopping and reloading */

static void stop(Host *host, const char *why)
{
    if (instance_is_stopping(host->instance))
        return;
    log_info("stopping: %s", why);
    shutdown_timer_stop(&host->shutdown);
    instance_stop(host->instance, monotonic_ns());
    wake(host);
}

static void on_countdown_warning(void *context, const char *text)
{
    Host *host = context;
    instance_announce(host->instance, text, ANNOUNCE_AT_ONCE);
}

static void on_countdown_end(void *host)
{
    stop(host, "the host asked");
}

static bool reload(void *context, TextBuffer *report, Error *error)
{
    Host *host = context;
    if (!settings_reload(&host->settings, &host->options->source, report, error)) {
        log_warning("settings not reloaded: %s", error->text);
        return false;
    }
    log_info_lines(text_buffer_text(report));
    instance_apply_settings(host->instance);
    if (host->backups)
        backup_timer_change_settings(host->backups, host->settings.backup);
    log_info("settings reloaded");
    return true;
}

static void on_signal(uv_signal_t *signal, int number)
{
    if (process_signal_asks_reload(number)) {
        TextBuffer report = {0};
        reload(signal->data, &report, &(Error){0});
        text_buffer_free(&report);
    } else {
        stop(signal->data, number == SIGINT    ? "SIGINT"
                           : number == SIGTERM ? "SIGTERM"
                                               : "the console closed");
    }
}

static void watch_signals(Host *host)
{
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_init(&host->loop, &host->signals[i]);
        host->signals[i].data = host;
        uv_signal_start(&host->signals[i], on_signal, SIGNALS[i]);
    }
}

/* The parent process */

static void provide_input_buffer(uv_handle_t *pipe, UNUSED size_t wanted, uv_buf_t *buffer)
{
    Host *host = pipe->data;
    *buffer = uv_buf_init(host->discarded_input, sizeof host->discarded_input);
}

static void on_input(uv_stream_t *pipe, ssize_t count, UNUSED const uv_buf_t *buffer)
{
    if (count >= 0)
        return;
    uv_read_stop(pipe);
    stop(pipe->data, "standard input closed");
}

static bool watch_input(Host *host, Error *error)
{
    uv_handle_type type = uv_guess_handle(STANDARD_INPUT);
    uv_pipe_init(&host->loop, &host->input, false);
    host->input.data = host;
    return (type != UV_FILE && type != UV_UNKNOWN_HANDLE &&
            uv_pipe_open(&host->input, STANDARD_INPUT) == 0 &&
            uv_read_start((uv_stream_t *)&host->input, provide_input_buffer, on_input) == 0) ||
           error_set(error, "--exit-with-stdin needs a pipe on standard input");
}

static void on_status_timer(uv_timer_t *timer)
{
    const Host *host = timer->data;
    ServerStatus status = {.phase = SERVER_RUNNING,
                           .port = gateway_port(host->instance->gateway),
                           .advice = host->discovery.inviter.advice};
    status_pipe_update(host->options->status_pipe, &status);
}

static void report_status(Host *host)
{
    uv_timer_init(&host->loop, &host->status_timer);
    host->status_timer.data = host;
    uv_timer_start(&host->status_timer, on_status_timer, 0, STATUS_INTERVAL_MS);
}

/* Starting and finishing */

static void on_discovery_packet(void *discovery, Address from, const uint8_t *bytes, size_t size)
{
    discovery_receive(discovery, from, bytes, size);
}

static void on_command(void *context, char **words, AdminReply *reply)
{
    Host *host = context;
    command_serve(host->admin, &ACTOR_HOST, words, reply);
    wake_for_commands(host);
}

static bool open_instance(Host *host, Error *error)
{
    const char *folder = host->options->folder;
    const SettingsSource *source = &host->options->source;
    if (data_folder_lock(folder, &host->folder_lock, error) != LOCK_TAKEN)
        return false;
    bool is_new = !data_folder_find_store((char[PATH_SIZE]){0}, folder, &(Error){0});
    InstanceOptions options = {.folder = folder,
                               .settings = &host->settings,
                               .out_of_band = on_discovery_packet,
                               .context = &host->discovery};
    host->instance = instance_open(&options, monotonic_ns(), error);
    if (!host->instance ||
        !backup_note_settings(folder, source->path_may_be_missing ? NULL : source->path, error))
        return false;
    uv_async_init(&host->loop, &host->store_wake, on_store_wake);
    host->store_wake.data = host;
    store_set_wake(host->instance->store, wake_for_store, &host->store_wake);
    if (host->instance->node) /* PostgreSQL has its own backups */
        return true;
    host->backups = backup_timer_start(folder, host->settings.backup, is_new, error);
    return host->backups;
}

static bool open_port(Host *host, Error *error)
{
    uv_timer_init(&host->loop, &host->tick_timer);
    host->tick_timer.data = host;
    host->port = (GamePort){.settings = &host->settings,
                            .gateway = host->instance->gateway,
                            .wake = wake,
                            .context = host};
    if (!game_port_open(&host->port, &host->loop, error))
        return false;
    if (host->port.web) {
        front_page_add(host->port.web);
        host->api = api_open(&(ApiOptions){host->port.web, host->instance, wake, host});
    }
    return true;
}

static bool open_administration(Host *host, Error *error)
{
    shutdown_timer_init(&host->shutdown, &host->loop,
                        (ShutdownHandlers){on_countdown_warning, on_countdown_end, host});
    ProcessControl process = {.advice = &host->discovery.inviter.advice,
                              .shutdown = &host->shutdown,
                              .reload = reload,
                              .context = host};
    host->webhook = webhook_open(&host->loop, host->settings.moderation.webhook);
    host->admin = admin_open(host->instance, process, host->webhook);
    host->admin_socket =
        admin_socket_open(&host->loop, host->options->folder, on_command, host, error);
    if (!host->admin_socket || host->settings.metrics.port == 0)
        return host->admin_socket;
    host->metrics = metrics_open(&host->loop, &host->settings.metrics, host->instance, error);
    return host->metrics;
}

static void log_start(const Host *host)
{
    const Instance *instance = host->instance;
    const ServerSettings *server = &host->settings.server;
    char key[PUBLIC_KEY_TEXT_SIZE];
    log_info("witchspace-server %s, %s, seed %d, data in %s", WITCHSPACE_VERSION,
             MODE_KEYS[server->mode], instance->seed, host->options->folder);
    log_info("server key %s", public_key_to_text(&instance->identity.public_key, key));
    log_info("listening on %s:%d", server->bind, gateway_port(instance->gateway));
}

static bool start_node(Host *host, Error *error)
{
    Instance *instance = host->instance;
    host->port.node = instance->node;
    return !instance->node || node_start(instance->node, instance->game, instance->gateway,
                                         host->discovery.node_address, error);
}

static bool start(Host *host, Error *error)
{
    watch_signals(host);
    if ((host->options->exit_with_stdin && !watch_input(host, error)) ||
        !open_instance(host, error) || !open_port(host, error) || !open_administration(host, error))
        return false;
    log_start(host);
    discovery_start(&host->discovery, &host->loop,
                    &(DiscoveryOptions){.settings = &host->settings,
                                        .instance = host->instance,
                                        .tcp = host->port.tcp,
                                        .wake = wake,
                                        .context = host});
    if (!start_node(host, error))
        return false;
    if (host->options->status_pipe)
        report_status(host);
    wake(host);
    return true;
}

static void close_own_handle(uv_handle_t *handle, void *host)
{
    if (handle->data == host)
        event_loop_close_handle(handle, NULL);
}

/* Undoes as much of start() as was done. */
static void finish(Host *host)
{
    if (host->instance)
        store_set_wake(host->instance->store, NULL, NULL);
    admin_close(host->admin);
    if (host->admin_socket)
        admin_socket_close(host->admin_socket);
    /* Closing an HTTP server turns the loop, and nothing may tick or reload meanwhile. */
    uv_walk(&host->loop, close_own_handle, host);
    webhook_close(host->webhook);
    game_port_close(&host->port);
    discovery_leave_relay(&host->discovery);
    http_server_close(host->metrics);
    event_loop_close(&host->loop);
    discovery_stop(&host->discovery);
    api_close(host->api);
    instance_close(host->instance);
    discovery_release_port(&host->discovery);
    backup_timer_stop(host->backups);
    file_lock_release(host->folder_lock);
}

bool host_run(const HostOptions *options, const Settings *settings, Error *error)
{
    Host host = {.options = options, .settings = *settings};
    int code = uv_loop_init(&host.loop);
    if (code)
        return error_set(error, "cannot start an event loop: %s", uv_strerror(code));
    bool started = start(&host, error);
    if (started)
        uv_run(&host.loop, UV_RUN_DEFAULT);
    finish(&host);
    return started;
}
