#include "server/ctl/admin_client.h"

#include <cJSON.h>
#include <string.h>

#include "common/platform/local_socket.h"
#include "server/admin/admin_socket.h"
#include "server/store/data_folder.h"

enum { REPLY_TIMEOUT_S = 30, CHUNK_BYTES = 4096 };

static bool send_request(LocalSocket *socket, char **words, int word_count, Error *error)
{
    cJSON *request = cJSON_CreateStringArray((const char *const *)words, word_count);
    char *text = cJSON_PrintUnformatted(request);
    bool sent = false;
    if (strlen(text) > ADMIN_REQUEST_BYTES_MAX)
        error_set(error, "the command is longer than %d bytes", ADMIN_REQUEST_BYTES_MAX);
    else if (!local_socket_send_last(socket, text, error))
        error_set(error, "cannot reach the server: %s", error->text);
    else
        sent = true;
    cJSON_free(text);
    cJSON_Delete(request);
    return sent;
}

/* The rest of the text, or null if it does not start with the prefix. */
static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool read_reply(LocalSocket *socket, TextBuffer *answer, Error *error)
{
    TextBuffer reply = {0};
    char chunk[CHUNK_BYTES];
    int count;
    while ((count = local_socket_read(socket, chunk, sizeof chunk, error)) > 0)
        text_buffer_append(&reply, chunk, (size_t)count);

    const char *text = after_prefix(text_buffer_text(&reply), ADMIN_REPLY_OK);
    const char *refusal = after_prefix(text_buffer_text(&reply), ADMIN_REPLY_ERROR);
    if (refusal)
        error_set(error, "%s", refusal);
    else if (!text)
        error_set(error, "the server did not answer");
    else if (count < 0)
        error_set(error, "the server's answer was cut short");
    else
        text_buffer_puts(answer, text);
    bool succeeded = text && count == 0;
    text_buffer_free(&reply);
    return succeeded;
}

/* Returns null on failure. */
static LocalSocket *begin_call(const char *folder, char **words, int word_count, int timeout_s,
                               Error *error)
{
    LocalSocket *socket = NULL;
    LocalConnectResult result =
        local_socket_connect(folder, DATA_ADMIN_SOCKET, timeout_s, &socket, error);
    if (result == LOCAL_NOBODY_LISTENS)
        error_set(error, "no server is running in %s; name its folder with --data", folder);
    else if (result == LOCAL_FAILED)
        error_set(error, "cannot reach the server in %s: %s", folder, error->text);
    else if (send_request(socket, words, word_count, error))
        return socket;
    else
        local_socket_close(socket);
    return NULL;
}

bool admin_client_call(const char *folder, char **words, int word_count, TextBuffer *answer,
                       Error *error)
{
    LocalSocket *socket = begin_call(folder, words, word_count, REPLY_TIMEOUT_S, error);
    if (!socket)
        return false;
    bool done = read_reply(socket, answer, error);
    local_socket_close(socket);
    return done;
}

static bool copy_lines(LocalSocket *socket, FILE *output, Error *error)
{
    TextBuffer status = {0}; /* the first line, or the whole of a refusal */
    bool following = false, writable = true;
    char chunk[CHUNK_BYTES], last = '\n';
    for (int count;
         writable && (count = local_socket_read(socket, chunk, sizeof chunk, error)) > 0;) {
        for (int i = 0; i < count; last = chunk[i++]) {
            if (!following)
                text_buffer_append(&status, &chunk[i], 1);
            else if (chunk[i] != '\n' || last != '\n')
                fputc(chunk[i], output);
            following = following || strcmp(text_buffer_text(&status), ADMIN_REPLY_OK) == 0;
        }
        writable = fflush(output) == 0;
    }
    const char *refusal = after_prefix(text_buffer_text(&status), ADMIN_REPLY_ERROR);
    if (!following)
        error_set(error, "%s", refusal ? refusal : "the server did not answer");
    text_buffer_free(&status);
    return following;
}

bool admin_client_follow(const char *folder, char **words, int word_count, FILE *output,
                         Error *error)
{
    LocalSocket *socket = begin_call(folder, words, word_count, 0, error);
    if (!socket)
        return false;
    bool done = copy_lines(socket, output, error);
    local_socket_close(socket);
    return done;
}
