#include "server/host/host.h"

#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/admin/commands.h"
#include "server/instance/clients.h"
#include "server/store/backup.h"
#include "server/store/data_folder.h"
#include "server/store/sql_commander_store.h"

enum {
    GOODBYE_SECONDS = 2, /* how long a stopping server waits for its last packets to be heard */
    SECOND_MS = 1000,
};

static void on_tick_timer(uv_timer_t *timer);

static void arm_tick_timer(Host *host)
{
    uv_update_time(&host->loop);
    uint64_t wait_ms = pace_wait_ms(&host->pace, game_ticks_at_once(host->game), uv_hrtime());
    uv_timer_start(&host->tick_timer, on_tick_timer, wait_ms, 0);
}

static void wake(Host *host)
{
    if (uv_is_active((uv_handle_t *)&host->tick_timer))
        return;
    uv_poll_stop(&host->doorbell);
    pace_resume(&host->pace, uv_hrtime());
    arm_tick_timer(host);
}

static void on_doorbell(uv_poll_t *poll, int status UNUSED, int events UNUSED)
{
    wake(poll->data);
}

static void run_ticks(Host *host, int count)
{
    uint64_t began_ns = uv_hrtime();
    double now_s = (double)(began_ns - host->started_ns) / NS_PER_SECOND;
    gateway_poll(host->gateway, now_s);
    game_run(host->game, count);
    gateway_flush(host->gateway);
    recordings_tick(host->recordings, now_s);
    uint64_t each_ns = (uv_hrtime() - began_ns) / count;
    for (int i = 0; i < count; i++)
        pace_record(&host->pace, each_ns);
}

static void on_tick_timer(uv_timer_t *timer)
{
    Host *host = timer->data;
    int due = pace_take_due(&host->pace, uv_hrtime());
    if (due > 0)
        run_ticks(host, due);
    bool busy = due == 0 || gateway_busy(host->gateway);
    if (host->leave_by_ns && (!busy || uv_hrtime() > host->leave_by_ns))
        uv_stop(&host->loop);
    else if (busy || !game_at_rest(host->game))
        arm_tick_timer(host);
    else
        uv_poll_start(&host->doorbell, UV_READABLE, on_doorbell);
}

void host_announce(Host *host, const char *text, Urgency urgency)
{
    log_info("announced: %s", text);
    game_announce(host->game, text, urgency);
}

static void stop(Host *host, const char *why)
{
    if (host->leave_by_ns)
        return;
    log_info("stopping: %s", why);
    uv_timer_stop(&host->countdown_timer);
    host->leave_by_ns = uv_hrtime() + (uint64_t)GOODBYE_SECONDS * NS_PER_SECOND;
    clients_enforce(host); /* which now turns everybody away */
    wake(host);
}

static void announce_countdown(Host *host)
{
    char warning[SETTING_TEXT_SIZE];
    snprintf(warning, sizeof warning, "The server shuts down in %d s.", host->countdown_seconds);
    host_announce(host, warning, ANNOUNCE_AT_ONCE);
}

static void on_countdown(uv_timer_t *timer)
{
    Host *host = timer->data;
    int left = --host->countdown_seconds;
    if (left <= 0)
        stop(host, "the host asked");
    else if (left % 60 == 0 || left == 30 || left == 10 || left <= 3)
        announce_countdown(host);
}

void host_stop_after(Host *host, int seconds)
{
    host->countdown_seconds = seconds;
    if (seconds > 0)
        announce_countdown(host);
    uv_timer_start(&host->countdown_timer, on_countdown, seconds > 0 ? SECOND_MS : 0, SECOND_MS);
}

bool host_cancel_stop(Host *host)
{
    if (!uv_is_active((uv_handle_t *)&host->countdown_timer))
        return false;
    uv_timer_stop(&host->countdown_timer);
    host_announce(host, "The shutdown is called off.", ANNOUNCE_AT_ONCE);
    return true;
}

bool host_reload(Host *host, FILE *report, Error *error)
{
    TextBuffer lines = {0};
    if (!settings_reload(&host->settings, &host->options->source, &lines, error)) {
        log_warning("settings not reloaded: %s", error->text);
        text_buffer_free(&lines);
        return false;
    }
    log_info_lines(text_buffer_text(&lines));
    if (report)
        fputs(text_buffer_text(&lines), report);
    text_buffer_free(&lines);
    gateway_set_password(host->gateway, host->settings.server.password);
    clients_enforce(host);
    log_info("settings reloaded");
    return true;
}

static void on_signal(uv_signal_t *signal, int number)
{
    if (number == SIGHUP)
        host_reload(signal->data, NULL, &(Error){0});
    else
        stop(signal->data, number == SIGINT ? "SIGINT" : "SIGTERM");
}

static void watch_signal(Host *host, uv_signal_t *signal, int number)
{
    uv_signal_init(&host->loop, signal);
    signal->data = host;
    uv_signal_start(signal, on_signal, number);
}

static void on_parent(uv_poll_t *poll, int status, int events UNUSED)
{
    char ignored[BUFSIZ];
    if (status == 0 && read(STDIN_FILENO, ignored, sizeof ignored) > 0)
        return;
    uv_poll_stop(poll);
    stop(poll->data, "standard input closed");
}

static bool watch_parent(Host *host, Error *error)
{
    if (uv_poll_init(&host->loop, &host->parent, STDIN_FILENO) != 0)
        return error_set(error, "--exit-with-stdin needs a pipe on standard input");
    host->parent.data = host;
    uv_poll_start(&host->parent, UV_READABLE, on_parent);
    return true;
}

static bool open_folder(Host *host, Error *error)
{
    const char *folder = host->options->folder;
    char key_path[PATH_SIZE];
    host->folder_lock = data_folder_lock(folder, error);
    return host->folder_lock >= 0 && path_join(key_path, folder, DATA_KEY_FILE, error) &&
           identity_load_or_create(&host->identity, key_path, error) &&
           sanctions_load(&host->bans, folder, DATA_BANS_FILE, error) &&
           sanctions_load(&host->mutes, folder, DATA_MUTES_FILE, error);
}

static bool open_store(Host *host, uint64_t seed, Error *error)
{
    const HostOptions *options = host->options;
    const char *config = options->source.path_may_be_missing ? NULL : options->source.path;
    char path[PATH_SIZE];
    if (!path_join(path, options->folder, DATA_STORE_FILE, error))
        return false;
    bool is_new = !path_exists(path);
    host->store = store_open(options->folder, error);
    if (!host->store ||
        !sql_commander_store_open(&host->commander_store, host->store, seed, error) ||
        !backup_note_settings(options->folder, config, error))
        return false;
    backup_timer_start(&host->backups, &host->loop, options->folder, &host->settings.backup,
                       is_new);
    return true;
}

static bool open_gateway(Host *host, Error *error)
{
    const ServerSettings *server = &host->settings.server;
    GatewayOptions options = {
        .identity = &host->identity,
        .slots = server->max_pilots + server->max_spectators,
        .password = server->password,
        .peers_per_address = server->max_per_address,
        .handlers = clients_gateway_handlers(host),
    };
    host->gateway = gateway_open(&options, error);
    if (!host->gateway ||
        !gateway_listen_udp(host->gateway, server->bind, (uint16_t)server->port, error))
        return false;
    int granted = gateway_buffer_bytes(host->gateway);
    if (granted < GATEWAY_BUFFER_BYTES)
        log_info("the system granted socket buffers of %d bytes; a crowded server loses fewer "
                 "packets with net.core.rmem_max and wmem_max at %d",
                 granted, GATEWAY_BUFFER_BYTES);
    uv_poll_init_socket(&host->loop, &host->doorbell,
                        (uv_os_sock_t)udp_socket_handle(gateway_socket(host->gateway)));
    host->doorbell.data = host;
    return true;
}

static bool open_administration(Host *host, Error *error)
{
    host->admin = admin_socket_open(&host->loop, host->options->folder, command_run, host, error);
    if (!host->admin || host->settings.metrics.port == 0)
        return host->admin;
    host->metrics = metrics_open(host, error);
    return host->metrics;
}

static bool start(Host *host, Error *error)
{
    watch_signal(host, &host->interrupt, SIGINT);
    watch_signal(host, &host->terminate, SIGTERM);
    watch_signal(host, &host->hang_up, SIGHUP);
    uv_timer_init(&host->loop, &host->tick_timer);
    uv_timer_init(&host->loop, &host->countdown_timer);
    host->tick_timer.data = host->countdown_timer.data = host;
    if ((host->options->exit_with_stdin && !watch_parent(host, error)) || !open_folder(host, error))
        return false;
    const ServerSettings *server = &host->settings.server;
    int seed = server->seed ? server->seed : 1 + (int)randombytes_uniform(INT32_MAX);
    if (!open_store(host, (uint64_t)seed, error) || !open_gateway(host, error) ||
        !open_administration(host, error))
        return false;

    host->recordings = recordings_open(host);
    host->game = game_create(&host->settings, clients_game_host(host), (uint64_t)seed, 0);
    char key[PUBLIC_KEY_TEXT_SIZE];
    log_info("witchspace-server %s, %s, seed %d, data in %s", WITCHSPACE_VERSION,
             server_mode_name(server->mode), seed, host->options->folder);
    log_info("server key %s", public_key_to_text(&host->identity.public_key, key));
    log_info("listening on %s:%d", server->bind, gateway_port(host->gateway));
    discovery_start(&host->discovery, host);
    wake(host);
    return true;
}

static void close_handle(uv_handle_t *handle, void *context UNUSED)
{
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

/* Undoes as much of start() as was done. */
static void finish(Host *host)
{
    if (host->admin)
        admin_socket_close(host->admin);
    if (host->metrics)
        metrics_close(host->metrics);
    uv_walk(&host->loop, close_handle, NULL);
    uv_run(&host->loop, UV_RUN_DEFAULT);
    uv_loop_close(&host->loop);
    discovery_stop(&host->discovery);
    if (host->game)
        game_destroy(host->game);
    if (host->recordings)
        recordings_close(host->recordings);
    if (host->store)
        store_close(host->store);
    if (host->gateway)
        gateway_close(host->gateway);
    sanctions_free(&host->bans);
    sanctions_free(&host->mutes);
    if (host->folder_lock >= 0)
        close(host->folder_lock);
}

bool host_run(const HostOptions *options, const Settings *settings, Error *error)
{
    Host host = {
        .options = options, .settings = *settings, .folder_lock = -1, .started_ns = uv_hrtime()};
    TAILQ_INIT(&host.clients);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file sizes is then a failed write, like a full disk */
    int status = uv_loop_init(&host.loop);
    if (status)
        return error_set(error, "cannot start an event loop: %s", uv_strerror(status));
    bool started = start(&host, error);
    if (started)
        uv_run(&host.loop, UV_RUN_DEFAULT);
    finish(&host);
    return started;
}
