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

bool admin_client_call(const char *folder, char **words, int word_count, TextBuffer *answer,
                       Error *error)
{
    LocalSocket *socket = NULL;
    LocalConnectResult result =
        local_socket_connect(folder, DATA_ADMIN_SOCKET, REPLY_TIMEOUT_S, &socket, error);
    if (result == LOCAL_NOBODY_LISTENS)
        return error_set(error, "no server is running in %s; name its folder with --data", folder);
    if (result == LOCAL_FAILED)
        return error_set(error, "cannot reach the server in %s: %s", folder, error->text);
    bool done = send_request(socket, words, word_count, error) && read_reply(socket, answer, error);
    local_socket_close(socket);
    return done;
}
