#include "server/ctl/dispatch.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>

#include "common/platform/classic_file.h"
#include "common/platform/clock.h"
#include "common/platform/ownership.h"
#include "server/admin/commands.h"
#include "server/admin/edits.h"
#include "server/ctl/admin_client.h"
#include "server/instance/acl_files.h"
#include "server/store/data_folder.h"
#include "server/store/store.h"

enum { STOP_TIMEOUT_MS = 60 * 1000, STOP_POLL_MS = 20 };

/* Waits for the server to release its folder, so that the next line of a script can use it. */
static bool await_stop(const char *data, Error *error)
{
    for (int waited_ms = 0; waited_ms < STOP_TIMEOUT_MS; waited_ms += STOP_POLL_MS) {
        FileLock *lock;
        LockResult result = data_folder_lock(data, &lock, error);
        file_lock_release(lock);
        if (result != LOCK_BUSY)
            return result == LOCK_TAKEN;
        sleep_ms(STOP_POLL_MS);
    }
    return error_set(error, "the server has not stopped: see its log");
}

typedef struct {
    const Request *request;
    bool succeeded;
} Outcome;

static void take_reply(AdminReply *reply, bool succeeded)
{
    Outcome *outcome = reply->recipient;
    outcome->succeeded = succeeded;
    *outcome->request->error = reply->error;
    text_buffer_puts(outcome->request->answer, text_buffer_text(&reply->text));
}

static bool run_here(const Command *command, const Request *request)
{
    Outcome outcome = {request, false};
    request_run(*request, command->run, admin_reply_new(take_reply, &outcome));
    if (request->store)
        store_poll(request->store, true);
    return outcome.succeeded;
}

/* Edits the store directly if no server has it, and otherwise asks that server. */
static bool edit(const Command *command, Request *request, char **words, int word_count)
{
    char path[PATH_SIZE];
    if (!data_folder_find_store(path, request->data, request->error))
        return false;
    FileLock *lock;
    if (data_folder_lock(request->data, &lock, request->error) == LOCK_BUSY)
        return admin_client_call(request->data, words, word_count, request->answer, request->error);
    if (!lock)
        return false;
    request->store = store_open(request->data, STORE_PUMPED, request->error);
    bool done = request->store && acl_files_import(request->store, request->data, request->error);
    if (done) {
        request->journal = journal_open(request->store, NULL);
        done = run_here(command, request);
        journal_close(request->journal);
    }
    if (request->store)
        store_close(request->store);
    file_lock_release(lock);
    return done;
}

/* Replaces the file's path by its contents, because the server may not be able to read the file.
 * The format follows as an extension, because the contents alone do not always show it. */
static bool import(const Command *command, Request *request, char **words, int word_count)
{
    ClassicSave save;
    char hex[2 * sizeof save.bytes + 1], word[sizeof hex + sizeof ".unbound"], *path = words[1];
    if (!classic_file_read(path, &save, request->error))
        return false;
    snprintf(word, sizeof word, "%s.%s", sodium_bin2hex(hex, sizeof hex, save.bytes, save.size),
             classic_format_name(save.format));
    words[1] = word;
    bool done = edit(command, request, words, word_count);
    words[1] = path;
    return done;
}

static bool run_command(Request *request, char **words, int word_count)
{
    CommandPlace place = RUNS_IN_SERVER;
    const Command *command = command_find(words, &place, request->error);
    if (!command)
        return false;
    if (place == RUNS_IN_SERVER)
        return admin_client_call(request->data, words, word_count, request->answer, request->error);
    FolderOwner owner = folder_owner(request->data);
    bool done =
        place == RUNS_IN_CTL
            ? run_here(command, request)
            : (command->run == run_import ? import : edit)(command, request, words, word_count);
    return folder_give_to_owner(&owner, request->error) && done;
}

bool dispatch(const char *data, char **words, int word_count, FILE *output, Error *error)
{
    if (strcmp(words[0], "feed") == 0)
        return admin_client_follow(data, words, word_count, output, error);
    TextBuffer answer = {0};
    Request request = {.data = data,
                       .actor = ACTOR_HOST,
                       .operands = words + 1,
                       .answer = &answer,
                       .error = error};
    bool done = run_command(&request, words, word_count);
    if (done && (fputs(text_buffer_text(&answer), output) < 0 || fflush(output) != 0) &&
        errno != EPIPE)
        done = error_set(error, "the command was carried out, but its answer could not be written");
    text_buffer_free(&answer);
    bool stops = word_count == 1 && strcmp(words[0], "shutdown") == 0;
    return done && (!stops || await_stop(data, error));
}
