/* The local server in a web page. It runs in a worker (client/browser/page/server-worker.js), and
 * takes the arguments that client/connection/local_server.c gives to witchspace-server. main() only
 * starts the game, and the worker then asks for each update. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/browser/js.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"
#include "proto/control/server_status.h"
#include "proto/transport/local.h"
#include "server/host/settings_source.h"
#include "server/host/solo_import.h"
#include "server/instance/instance.h"
#include "server/modes/universe/preset.h"

enum { ENDED = -1 };

/* The worker's calls carry no context, and it has one game. */
static Settings settings;
static Instance *instance;
static char folder[PATH_SIZE];

/* Returns the milliseconds until the next update, or ENDED. */
EXPORTED int server_update(void);

static void report(ServerPhase phase, const char *message)
{
    ServerStatus status = {.phase = phase, .port = phase == SERVER_RUNNING ? DEFAULT_PORT : 0};
    snprintf(status.message, sizeof status.message, "%s", message);
    char *line = server_status_encode(&status);
    js_parent_tell(line);
    free(line);
}

static const char *value_of(char **argv, const char *flag)
{
    for (; argv[0] && argv[1]; argv++)
        if (strcmp(argv[0], flag) == 0)
            return argv[1];
    return NULL;
}

static bool load_settings(int argc, char **argv, Error *error)
{
    SettingsSource source = {.overrides = allocate(argc, sizeof(SettingOverride))};
    for (int i = 1; i + 1 < argc; i++)
        if (strcmp(argv[i], "--set") == 0)
            source.overrides[source.override_count++].text = argv[i + 1];
    bool loaded = settings_load(&settings, &source, NULL, error);
    free(source.overrides);
    return loaded;
}

static bool import_commander(char **argv, Error *error)
{
    Import import = {.who = value_of(argv, "--import-key"),
                     .typed_name = value_of(argv, "--import-name"),
                     .as_saved_game = preset_hard_rules(&settings).saved_games,
                     .rules = preset_house_rules(&settings).deals};
    TextBuffer outcome = {0};
    bool imported = solo_import(folder, value_of(argv, "--import"), &import, &outcome, error);
    if (imported)
        report(SERVER_FINISHED, text_buffer_text(&outcome));
    text_buffer_free(&outcome);
    return imported;
}

static bool start_game(Error *error)
{
    InstanceOptions options = {.folder = folder, .settings = &settings, .store_mode = STORE_PUMPED};
    instance = instance_open(&options, monotonic_ns(), error);
    if (!instance)
        return false;
    gateway_add_listener(instance->gateway, local_listen());
    report(SERVER_RUNNING, "");
    return true;
}

int main(int argc, char **argv)
{
    process_init("witchspace-server");
    snprintf(folder, sizeof folder, "%s", value_of(argv, "--data"));
    Error error;
    if (!load_settings(argc, argv, &error) ||
        !(value_of(argv, "--import") ? import_commander(argv, &error) : start_game(&error)))
        report(SERVER_FAILED, error.text);
    return EXIT_SUCCESS;
}

int server_update(void)
{
    if (!instance)
        return ENDED;
    if (js_parent_wants_stop() && !instance_is_stopping(instance))
        instance_stop(instance, monotonic_ns());
    if (instance_update(instance, monotonic_ns()) != INSTANCE_STOPPED)
        return (int)instance_wait_ms(instance, monotonic_ns());
    instance_close(instance);
    instance = NULL;
    report(SERVER_FINISHED, "");
    return ENDED;
}
