/* A running server: the game, and everything that connects it to the world outside.
 *
 * It all runs on one libuv loop. Each time it wakes it drains the gateway, runs the game and
 * flushes. With nobody connected and the game at rest there are no ticks: the loop sleeps on the
 * socket. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "server/admin/admin_socket.h"
#include "server/admin/metrics.h"
#include "server/admin/sanctions.h"
#include "server/game/game.h"
#include "server/net/gateway.h"
#include "server/pace.h"
#include "server/publicity/publicity.h"
#include "server/recordings.h"
#include "server/settings.h"
#include "server/store/backup_timer.h"
#include "server/store/store.h"

typedef struct {
    char folder[PATH_SIZE];
    SettingsSource source;
    bool exit_with_stdin;
} HostOptions;

typedef struct Visitor Visitor;

typedef struct Host {
    const HostOptions *options;
    Settings settings;
    int folder_lock;
    Identity identity;
    Sanctions bans, mutes;
    Store *store;
    Archive archive;
    BackupTimer backups;
    Game *game;
    Recordings *recordings;
    Gateway *gateway;
    TAILQ_HEAD(, Visitor) visitors;
    AdminSocket *admin;
    Metrics *metrics;
    Publicity publicity;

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
bool host_run(const HostOptions *options, const Settings *settings, Problem *problem);

/* Reads the settings again and applies the live ones, or none if there is a mistake. Each change
 * is logged and, unless `report` is null, written there. */
bool host_reload(Host *host, FILE *report, Problem *problem);

/* Warns everybody as the time runs out, and then stops. It replaces any earlier countdown. */
void host_stop_after(Host *host, int seconds);

/* False if there was no countdown. */
bool host_cancel_stop(Host *host);

/* Shows a line to everybody who is connected. */
void host_announce(Host *host, const char *text, Urgency urgency);
