/* Anything at all, written to the admin sockets of two real servers: a universe and a duel. Each
 * runs on a thread of this process, where the fuzzer can see what it does. */
#include <cJSON.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/util.h"
#include "server/admin/commands.h"
#include "server/data_folder.h"
#include "server/host.h"
#include "tests/fuzz/target.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { SERVERS = 2, CALL_TRIES_MAX = 6000, CALL_PAUSE_MS = 10 };

typedef struct {
    HostOptions options;
    SettingOverride overrides[4];
    Settings settings;
    uv_thread_t thread;
} Served;

static void serve(void *context)
{
    Served *served = context;
    Problem problem;
    if (!host_run(&served->options, &served->settings, &problem))
        abort();
}

/* Returns whether the answer was "ok". It waits for a server that is still starting. */
static bool call(const Served *served, Bytes request)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/" DATA_ADMIN_SOCKET,
             served->options.folder);
    int end = socket(AF_UNIX, SOCK_STREAM, 0);
    for (int tries = 0; connect(end, (struct sockaddr *)&address, sizeof address) != 0; tries++) {
        assert_true(tries < CALL_TRIES_MAX);
        uv_sleep(CALL_PAUSE_MS);
    }
    send(end, request.bytes, request.size, MSG_NOSIGNAL);
    shutdown(end, SHUT_WR);
    char status[3] = "";
    while (recv(end, status, sizeof status, MSG_WAITALL) < 0 && errno == EINTR)
        continue;
    close(end);
    bool ok = memcmp(status, "ok\n", sizeof status) == 0;
    assert_true(ok || memcmp(status, "err", sizeof status) == 0);
    return ok;
}

static Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static void *open_rig(void)
{
    Served *servers = allocate(SERVERS, sizeof *servers);
    for (int i = 0; i < SERVERS; i++) {
        Served *served = &servers[i];
        *served = (Served){.overrides = {{"server.bind", "127.0.0.1"},
                                         {"server.port", "0"},
                                         {"network.lan", "false"},
                                         {"server.mode", i ? "duel" : "universe"}}};
        served->options.source = (SettingsSource){.overrides = served->overrides,
                                                  .override_count = COUNT_OF(served->overrides)};
        snprintf(served->options.folder, PATH_SIZE, "%s", scratch_folder());
        assert_true(settings_load(&served->settings, &served->options.source, &(Problem){0}));
        assert_int_equal(uv_thread_create(&served->thread, serve, served), 0);
        assert_true(call(served, bytes_of("[\"status\"]")));
    }
    return servers;
}

static void close_rig(void *rig)
{
    Served *servers = rig;
    for (int i = 0; i < SERVERS; i++) {
        assert_true(call(&servers[i], bytes_of("[\"shutdown\"]")));
        uv_thread_join(&servers[i].thread);
    }
    free(servers);
}

/* One would end the run, and the other reads whatever file it is told to. */
static bool is_barred(Bytes input)
{
    cJSON *words = cJSON_ParseWithLength((const char *)input.bytes, input.size);
    const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(words, 0));
    bool barred = name && (strcmp(name, "shutdown") == 0 || strcmp(name, "import") == 0);
    cJSON_Delete(words);
    return barred;
}

static bool run(void *rig, Bytes input)
{
    const Served *servers = rig;
    bool obeyed = false;
    for (int i = 0; i < SERVERS && !is_barred(input); i++)
        obeyed |= call(&servers[i], input);
    return obeyed;
}

static void sow(Sower *sower)
{
    const char *const operands[] = {"", ",\"192.0.2.1\"", ",\"3\"", ",\"laser=beam\",\"Al\""};
    for (CommandPlace place = 0; place < RUNS_IN_CTL; place++)
        for (int i = 0; i < command_groups[place].count * COUNT_OF(operands); i++) {
            const char *text =
                scratch_text("[\"%s\"%s]", command_groups[place].rows[i / COUNT_OF(operands)].name,
                             operands[i % COUNT_OF(operands)]);
            sow_bytes(sower, text, strlen(text));
            sow_end(sower);
        }
}

const FuzzTarget fuzz_admin = {"admin", sow, run, open_rig, close_rig};
