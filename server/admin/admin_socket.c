#include "server/admin/admin_socket.h"

#include <cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/util.h"
#include "server/store/data_folder.h"

enum {
    REQUEST_BYTES_MAX = 4096,
    BACKLOG = 16,
    CALL_PATIENCE_SECONDS = 30,
};

static const char STATUS_OK[] = "ok\n", STATUS_ERROR[] = "error\n";

typedef struct Caller {
    LIST_ENTRY(Caller) link;
    AdminSocket *admin;
    uv_pipe_t pipe;
    uv_write_t write;
    char request[REQUEST_BYTES_MAX + 1];
    size_t request_size;
    char *answer;
} Caller;

struct AdminSocket {
    uv_pipe_t listener;
    char path[PATH_SIZE];
    AdminHandler *handler;
    void *context;
    LIST_HEAD(, Caller) callers;
};

/* A socket's address holds about 100 bytes, so a longer path is reached through a descriptor of
 * its folder. Returns the socket, or -1 with errno set. */
static int open_socket(const char *folder, bool listening)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int size = sizeof address.sun_path;
    int within = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (within < 0)
        return -1;
    if (snprintf(address.sun_path, size, "%s/" DATA_ADMIN_SOCKET, folder) >= size)
        snprintf(address.sun_path, size, "/proc/self/fd/%d/" DATA_ADMIN_SOCKET, within);
    int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool ready =
        end >= 0 && (listening ? bind(end, (struct sockaddr *)&address, sizeof address)
                               : connect(end, (struct sockaddr *)&address, sizeof address)) == 0;
    int cause = errno;
    close(within);
    if (!ready && end >= 0)
        close(end);
    errno = cause;
    return ready ? end : -1;
}

static void free_caller(uv_handle_t *handle)
{
    Caller *caller = handle->data;
    free(caller->answer);
    free(caller);
}

static void hang_up(Caller *caller)
{
    if (uv_is_closing((uv_handle_t *)&caller->pipe))
        return;
    LIST_REMOVE(caller, link);
    uv_close((uv_handle_t *)&caller->pipe, free_caller);
}

static void on_answered(uv_write_t *write, int status UNUSED)
{
    hang_up(write->handle->data);
}

static bool run_request(const Caller *caller, FILE *answer, Error *error)
{
    cJSON *request = cJSON_ParseWithLength(caller->request, caller->request_size);
    int count = cJSON_IsArray(request) ? cJSON_GetArraySize(request) : 0;
    char **words = allocate(count + 1, sizeof *words);
    bool valid = count > 0;
    for (int i = 0; i < count; i++) {
        words[i] = cJSON_GetStringValue(cJSON_GetArrayItem(request, i));
        valid = valid && words[i];
    }
    bool done = valid ? caller->admin->handler(caller->admin->context, words, answer, error)
                      : error_set(error, "a request is a JSON array of words, of up to %d bytes",
                                  REQUEST_BYTES_MAX);
    free(words);
    cJSON_Delete(request);
    return done;
}

static void answer_caller(Caller *caller)
{
    size_t size = 0;
    FILE *answer = open_memstream(&caller->answer, &size);
    if (!answer)
        abort();
    Error error;
    fputs(STATUS_OK, answer);
    if (!run_request(caller, answer, &error)) {
        fseek(answer, 0, SEEK_SET);
        fprintf(answer, "%s%s", STATUS_ERROR, error.text);
    }
    fclose(answer);
    uv_buf_t buffer = uv_buf_init(caller->answer, (unsigned)size);
    if (uv_write(&caller->write, (uv_stream_t *)&caller->pipe, &buffer, 1, on_answered) != 0)
        hang_up(caller);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted UNUSED, uv_buf_t *buffer)
{
    Caller *caller = handle->data;
    *buffer = uv_buf_init(caller->request + caller->request_size,
                          (unsigned)(sizeof caller->request - caller->request_size));
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer UNUSED)
{
    Caller *caller = stream->data;
    if (size >= 0) {
        caller->request_size += (size_t)size;
    } else { /* the end of the request, or of the room for it */
        uv_read_stop(stream);
        answer_caller(caller);
    }
}

static void on_call(uv_stream_t *listener, int status)
{
    if (status != 0)
        return;
    Caller *caller = allocate(1, sizeof *caller);
    caller->admin = listener->data;
    LIST_INSERT_HEAD(&caller->admin->callers, caller, link);
    uv_pipe_init(listener->loop, &caller->pipe, false);
    caller->pipe.data = caller;
    uv_stream_t *stream = (uv_stream_t *)&caller->pipe;
    if (uv_accept(listener, stream) != 0 || uv_read_start(stream, lend_buffer, on_read) != 0)
        hang_up(caller);
}

AdminSocket *admin_socket_open(uv_loop_t *loop, const char *folder, AdminHandler *handler,
                               void *context, Error *error)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, DATA_ADMIN_SOCKET, error))
        return NULL;
    unlink(path); /* left by a server that was killed */
    mode_t usual_mask = umask(S_IXUSR | S_IRWXG | S_IRWXO);
    int end = open_socket(folder, true);
    umask(usual_mask);
    if (end < 0) {
        error_set(error, "cannot make %s: %s", path, strerror(errno));
        return NULL;
    }
    AdminSocket *admin = allocate(1, sizeof *admin);
    *admin = (AdminSocket){.handler = handler, .context = context};
    memcpy(admin->path, path, sizeof path);
    uv_pipe_init(loop, &admin->listener, false);
    admin->listener.data = admin;
    uv_pipe_open(&admin->listener, end);
    int status = uv_listen((uv_stream_t *)&admin->listener, BACKLOG, on_call);
    if (status == 0)
        return admin;
    error_set(error, "cannot listen on %s: %s", path, uv_strerror(status));
    admin_socket_close(admin);
    return NULL;
}

static void free_admin(uv_handle_t *handle)
{
    free(handle->data);
}

void admin_socket_close(AdminSocket *admin)
{
    unlink(admin->path);
    while (!LIST_EMPTY(&admin->callers))
        hang_up(LIST_FIRST(&admin->callers));
    uv_close((uv_handle_t *)&admin->listener, free_admin);
}

static bool send_request(int end, char **words, int word_count, Error *error)
{
    cJSON *request = cJSON_CreateStringArray((const char *const *)words, word_count);
    char *text = cJSON_PrintUnformatted(request);
    ssize_t size = (ssize_t)strlen(text);
    bool sent = false;
    if (size > REQUEST_BYTES_MAX)
        error_set(error, "the command is longer than %d bytes", REQUEST_BYTES_MAX);
    else if (send(end, text, size, MSG_NOSIGNAL) != size || shutdown(end, SHUT_WR) != 0)
        error_set(error, "cannot reach the server: %s", strerror(errno));
    else
        sent = true;
    cJSON_free(text);
    cJSON_Delete(request);
    return sent;
}

static bool read_answer(FILE *answer, FILE *output, Error *error)
{
    char text[sizeof error->text];
    if (!fgets(text, sizeof text, answer))
        return error_set(error, "the server did not answer");
    if (strcmp(text, STATUS_OK) != 0)
        return error_set(error, "%s", fgets(text, sizeof text, answer) ? text : "it failed");
    while (fgets(text, sizeof text, answer))
        fputs(text, output);
    return !ferror(answer) || error_set(error, "the server's answer was cut short");
}

bool admin_socket_call(const char *folder, char **words, int word_count, FILE *output, Error *error)
{
    int end = open_socket(folder, false);
    if (end < 0 && (errno == ENOENT || errno == ECONNREFUSED))
        return error_set(error, "no server is running in %s; name its folder with --data", folder);
    if (end < 0)
        return error_set(error, "cannot reach the server in %s: %s", folder, strerror(errno));
    struct timeval patience = {.tv_sec = CALL_PATIENCE_SECONDS};
    setsockopt(end, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    FILE *answer = fdopen(end, "r");
    if (!answer)
        abort();
    bool done = send_request(end, words, word_count, error) && read_answer(answer, output, error);
    fclose(answer);
    return done;
}
