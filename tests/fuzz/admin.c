/* Anything at all, written to the admin sockets of two real servers: a universe and a duel. Each
 * runs on a thread of this process, where the fuzzer can see what it does. */
#include <cJSON.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/util.h"
#include "common/rules/career/classic_save.h"
#include "server/admin/commands.h"
#include "server/host/host.h"
#include "server/store/data_folder.h"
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
    Error error;
    if (!host_run(&served->options, &served->settings, &error))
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

static void *open_fixture(void)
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
        assert_true(settings_load(&served->settings, &served->options.source, NULL, &(Error){0}));
        assert_int_equal(uv_thread_create(&served->thread, serve, served), 0);
        assert_true(call(served, bytes_of("[\"status\"]")));
    }
    return servers;
}

static void close_fixture(void *fixture)
{
    Served *servers = fixture;
    for (int i = 0; i < SERVERS; i++) {
        assert_true(call(&servers[i], bytes_of("[\"shutdown\"]")));
        uv_thread_join(&servers[i].thread);
    }
    free(servers);
}

/* A shutdown is not sent, because it would end the run. */
static bool is_shutdown(Bytes request)
{
    cJSON *words = cJSON_ParseWithLength((const char *)request.bytes, request.size);
    const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(words, 0));
    bool found = name && strcmp(name, "shutdown") == 0;
    cJSON_Delete(words);
    return found;
}

/* Builds a request from words on separate lines, because few mutations of raw JSON would parse. */
static char *request_of_words(Bytes words)
{
    char *text = strndup((const char *)words.bytes, words.size);
    cJSON *array = cJSON_CreateArray();
    for (char *rest = text; rest;)
        cJSON_AddItemToArray(array, cJSON_CreateString(strsep(&rest, "\n")));
    char *request = cJSON_PrintUnformatted(array);
    cJSON_Delete(array);
    free(text);
    return request;
}

/* A piece is a call. Its tag picks the server, and says whether it is sent as it is. */
enum { TO_UNIVERSE, TO_DUEL, AS_IT_IS = SERVERS, CALLS_MAX = 6 };

static bool run(void *fixture, Bytes input)
{
    const Served *servers = fixture;
    bool obeyed = false;
    Piece piece;
    for (int i = 0; i < CALLS_MAX && piece_next(&input, &piece); i++) {
        char *made = piece.tag & AS_IT_IS ? NULL : request_of_words(piece.body);
        Bytes request = made ? bytes_of(made) : piece.body;
        obeyed |= !is_shutdown(request) && call(&servers[piece.tag % SERVERS], request);
        cJSON_free(made);
    }
    return obeyed;
}

static void seed_call(SeedWriter *seeds, int tag, const char *words)
{
    seed_piece(seeds, tag, words, strlen(words));
}

#define KEY "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"
#define OTHER_KEY "ff112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"

static void seed_edits(SeedWriter *seeds)
{
    uint8_t save[CLASSIC_BBC_SIZE];
    char hex[2 * sizeof save + 1];
    size_t size = bytes_from_file(SOURCE_DIR "/tests/fixtures/veteran.c64", save, sizeof save);
    sodium_bin2hex(hex, sizeof hex, save, size);
    const char *const edits[] = {"rename\nal\nBo", "give\nAl\n" OTHER_KEY, "ban\nAl\nrude",
                                 scratch_text("import\n%s\nAl\n--replace", hex)};
    for (int i = 0; i < SERVERS * COUNT_OF(edits); i++) {
        seed_call(seeds, i % SERVERS, scratch_text("import\n%s\n" KEY "\nAl", hex));
        seed_call(seeds, i % SERVERS, edits[i / SERVERS]);
        seed_call(seeds, i % SERVERS, "delete\n" KEY);
        seed_call(seeds, i % SERVERS, "delete\n" OTHER_KEY);
        seed_end(seeds);
    }
}

static void write_seeds(SeedWriter *seeds)
{
    const char *const operands[] = {"",         "\n192.0.2.1",     "\n3",
                                    "\n--json", ("\n" KEY "\nAl"), "\nlaser=beam\nship=krait"};
    for (CommandPlace place = 0; place < RUNS_IN_CTL; place++)
        for (int row = 0; row < command_groups[place].count; row++) {
            for (int i = 0; i < COUNT_OF(operands); i++)
                seed_call(seeds, TO_DUEL,
                          scratch_text("%s%s", command_groups[place].rows[row].name, operands[i]));
            seed_end(seeds);
        }
    seed_call(seeds, TO_UNIVERSE | AS_IT_IS, "[\"say\", \"Right \\u006fn\"]");
    seed_call(seeds, TO_UNIVERSE, "pause");
    seed_end(seeds);
    seed_edits(seeds);
}

const FuzzTarget fuzz_admin = {"admin", write_seeds, run, open_fixture, close_fixture};
