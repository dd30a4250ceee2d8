/* A running server: the game, and everything that connects it to the world outside.
 *
 * It all runs on one libuv loop. Each time it wakes it drains the gateway, runs the game and
 * flushes. With nobody connected and the game at rest there are no ticks: the loop sleeps on the
 * socket. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "server/admin/admin_socket.h"
#include "server/core/game.h"
#include "server/discovery/discovery.h"
#include "server/host/settings.h"
#include "server/instance/pace.h"
#include "server/instance/recordings.h"
#include "server/instance/sanctions.h"
#include "server/net/gateway.h"
#include "server/store/backup_timer.h"
#include "server/store/store.h"
#include "server/web/metrics.h"

typedef struct {
    char folder[PATH_SIZE];
    SettingsSource source;
    bool exit_with_stdin;
} HostOptions;

typedef struct Client Client;

typedef struct Host {
    const HostOptions *options;
    Settings settings;
    int folder_lock;
    Identity identity;
    Sanctions bans, mutes;
    Store *store;
    CommanderStore commander_store;
    BackupTimer backups;
    Game *game;
    Recordings *recordings;
    Gateway *gateway;
    TAILQ_HEAD(, Client) clients;
    AdminSocket *admin;
    Metrics *metrics;
    Discovery discovery;

    uv_loop_t loop;
    uv_timer_t tick_timer, countdown_timer;
    uv_poll_t doorbell; /* watches the gateway's socket while the loop sleeps */
    uv_signal_t interrupt, terminate, hang_up;
    uv_poll_t parent;
    Pace pace;
    uint64_t started_ns;
    int countdown_seconds;
    uint64_t leave_by_ns; /* nonzero once it is stopping */
} Host;

/* Serves until it is told to stop. False if it could not start. */
bool host_run(const HostOptions *options, const Settings *settings, Error *error);

/* Reads the settings again and applies the live ones, or none if there is a mistake. Each change
 * is logged and, unless `report` is null, written there. */
bool host_reload(Host *host, FILE *report, Error *error);

/* Warns everybody as the time runs out, and then stops. It replaces any earlier countdown. */
void host_stop_after(Host *host, int seconds);

/* False if there was no countdown. */
bool host_cancel_stop(Host *host);

/* Shows a line to everybody who is connected. */
void host_announce(Host *host, const char *text, Urgency urgency);
