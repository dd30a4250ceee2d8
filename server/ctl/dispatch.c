#include "server/ctl/dispatch.h"

#include <sodium.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "common/platform/classic_file.h"
#include "server/admin/admin_socket.h"
#include "server/admin/edits.h"
#include "server/store/data_folder.h"
#include "server/store/store.h"

enum { STOP_TIMEOUT_MS = 60 * 1000, STOP_POLL_MS = 20 };

/* So that the next line of a host's script finds the folder free. */
static bool await_stop(const Request *request)
{
    fflush(request->answer);
    for (int waited_ms = 0; waited_ms < STOP_TIMEOUT_MS; waited_ms += STOP_POLL_MS) {
        int lock = data_folder_lock(request->data, request->error);
        if (lock >= 0)
            close(lock);
        if (lock != DATA_FOLDER_IN_USE)
            return lock >= 0;
        uv_sleep(STOP_POLL_MS);
    }
    return error_set(request->error, "the server has not stopped: see its log");
}

static bool edit(const Command *command, Request *request, char **words, int word_count)
{
    char path[PATH_SIZE];
    if (!data_folder_find_store(path, request->data, request->error))
        return false;
    int lock = data_folder_lock(request->data, request->error);
    if (lock == DATA_FOLDER_IN_USE)
        return admin_socket_call(request->data, words, word_count, request->answer, request->error);
    if (lock < 0)
        return false;
    request->store = store_open(request->data, request->error);
    bool done = request->store && command->run(request);
    if (request->store)
        store_close(request->store);
    close(lock);
    return done;
}

static bool import(const Command *command, Request *request, char **words, int word_count)
{
    ClassicSave save;
    char hex[2 * sizeof save.bytes + 1], word[sizeof hex + sizeof ".bbc"], *path = words[1];
    if (!classic_file_read(path, &save, request->error))
        return false;
    snprintf(word, sizeof word, "%s.%s", sodium_bin2hex(hex, sizeof hex, save.bytes, save.size),
             classic_format_name(save.format));
    words[1] = word;
    bool done = edit(command, request, words, word_count);
    words[1] = path;
    return done;
}

bool dispatch(const char *data, char **words, int word_count, FILE *answer, Error *error)
{
    CommandPlace place = RUNS_IN_SERVER;
    const Command *command = command_find(words, &place, error);
    if (!command)
        return false;
    Request request = {.data = data, .operands = words + 1, .answer = answer, .error = error};
    bool stops = word_count == 1 && strcmp(command->name, "shutdown") == 0;
    if (place == RUNS_IN_SERVER)
        return admin_socket_call(data, words, word_count, answer, error) &&
               (!stops || await_stop(&request));
    if (place == RUNS_IN_CTL)
        return command->run(&request);
    return (command->run == run_import ? import : edit)(command, &request, words, word_count);
}
