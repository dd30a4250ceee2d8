#include "client/connection/server_launcher.h"

#include <assert.h>
#include <stdio.h>

static void remove_temporary_data(const Launch *launch)
{
    if (launch->lifetime == DATA_TEMPORARY)
        folder_remove(launch->folder);
}

static void start_next(ServerLauncher *launcher)
{
    Launch *launch = &launcher->current;
    *launch = launcher->next;
    const char *settings[LAUNCH_SETTINGS_MAX + 1] = {0};
    for (int i = 0; i < launch->setting_count; i++)
        settings[i] = launch->settings[i];
    remove_temporary_data(launch);
    launcher->running = local_server_start(launch->folder, settings);
    launcher->start_pending = false;
}

static void finish_stopping(ServerLauncher *launcher)
{
    local_server_stop(launcher->stopping);
    launcher->stopping = NULL;
    remove_temporary_data(&launcher->current);
    launcher->current = (Launch){0};
}

void server_launcher_start(ServerLauncher *launcher, const char *folder, DataLifetime lifetime,
                           const char *const *settings)
{
    server_launcher_stop(launcher);
    Launch *launch = &launcher->next;
    *launch = (Launch){.lifetime = lifetime};
    snprintf(launch->folder, sizeof launch->folder, "%s", folder);
    for (; *settings; settings++) {
        assert(launch->setting_count < LAUNCH_SETTINGS_MAX);
        snprintf(launch->settings[launch->setting_count++], LAUNCH_SETTING_SIZE, "%s", *settings);
    }
    launcher->start_pending = true;
    server_launcher_update(launcher);
}

void server_launcher_stop(ServerLauncher *launcher)
{
    LocalServer *server = launcher->running;
    launcher->running = NULL;
    launcher->start_pending = false;
    if (server)
        server_launcher_retire(launcher, server);
}

void server_launcher_retire(ServerLauncher *launcher, LocalServer *server)
{
    assert(server_launcher_idle(launcher));
    local_server_request_stop(server);
    launcher->stopping = server;
}

void server_launcher_update(ServerLauncher *launcher)
{
    if (launcher->stopping && !local_server_poll(launcher->stopping, &(Error){0}))
        finish_stopping(launcher);
    if (launcher->start_pending && !launcher->stopping)
        start_next(launcher);
}

bool server_launcher_idle(const ServerLauncher *launcher)
{
    return !launcher->running && !launcher->stopping && !launcher->start_pending;
}

void server_launcher_close(ServerLauncher *launcher)
{
    server_launcher_stop(launcher);
    if (launcher->stopping)
        finish_stopping(launcher);
}
