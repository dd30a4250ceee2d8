/* Starts and stops the client's local server without ever making a frame wait.
 *
 * A server that is asked to stop needs time to save, and keeps its data folder locked until then.
 * So the launcher runs one at a time, and holds back a start until the last server has ended. */
#pragma once

#include "client/connection/local_server.h"
#include "common/platform/files.h"

enum { LAUNCH_SETTINGS_MAX = 16, LAUNCH_SETTING_SIZE = 256 };

typedef enum {
    DATA_KEPT,
    DATA_TEMPORARY, /* the folder is removed before the server starts and after it ends */
} DataLifetime;

typedef struct {
    char folder[PATH_SIZE];
    DataLifetime lifetime;
    char settings[LAUNCH_SETTINGS_MAX][LAUNCH_SETTING_SIZE];
    int setting_count;
} Launch;

/* Starts as all zeros. */
typedef struct {
    LocalServer *running; /* NULL if there is none */
    bool start_pending;   /* the last server is still stopping */

    /* The rest is private. */
    LocalServer *stopping;
    Launch current; /* of `running` or `stopping` */
    Launch next;
} ServerLauncher;

/* Stops any running server, and starts another as soon as that has ended. `settings` are
 * SECTION.KEY=VALUE texts, ending with NULL. They are copied. */
void server_launcher_start(ServerLauncher *launcher, const char *folder, DataLifetime lifetime,
                           const char *const *settings);

/* Asks the running server to save and stop, and cancels a start that is pending. */
void server_launcher_stop(ServerLauncher *launcher);

/* Takes over a server that was started elsewhere, and stops it. The launcher must be idle. */
void server_launcher_retire(ServerLauncher *launcher, LocalServer *server);

/* Call it every frame. The caller polls `running` itself. */
void server_launcher_update(ServerLauncher *launcher);

/* Whether no server is running, stopping or about to start. */
bool server_launcher_idle(const ServerLauncher *launcher);

/* Stops any server and waits for it. It returns at once if the launcher is idle. */
void server_launcher_close(ServerLauncher *launcher);
