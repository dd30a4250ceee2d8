/* A named pipe that only its owner can open. Pipes have no place in a folder, so the pipe gets a
 * random name, which nobody can take first, and a file in the folder holds that name. */
#include "common/platform/local_socket.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/fs.h"
#include "common/platform/windows/security.h"

#define PIPE_PREFIX "\\\\.\\pipe\\witchspace-"

enum { PIPE_NAME_SIZE = 64, BUSY_WAIT_MS = 5000, POLL_MS = 2 };

struct LocalSocket {
    uv_file file;
    int timeout_s;
};

bool local_socket_bind(uv_pipe_t *pipe, const char *folder, const char *name, Error *error)
{
    char path[PATH_SIZE], pipe_name[PIPE_NAME_SIZE];
    if (!path_join(path, folder, name, error))
        return false;
    uint64_t random = 0;
    int code = uv_random(NULL, NULL, &random, sizeof random, 0, NULL);
    snprintf(pipe_name, sizeof pipe_name, PIPE_PREFIX "%016" PRIx64, random);
    if (!code)
        code = uv_pipe_bind(pipe, pipe_name);
    if (!code)
        code = security_keep_private(pipe->pipe.serv.accept_reqs[0].pipeHandle);
    if (code)
        return error_set(error, "cannot make a pipe for %s: %s", path, os_error_text(code));
    local_socket_unbind(folder, name);
    return file_replace(path, pipe_name, error);
}

void local_socket_unbind(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    if (path_join(path, folder, name, &(Error){0}))
        file_remove(path, &(Error){0});
}

static int open_pipe(const char *name)
{
    HANDLE pipe;
    do { /* SECURITY_IDENTIFICATION keeps the other end from acting as us. */
        pipe = CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                           SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, NULL);
    } while (pipe == INVALID_HANDLE_VALUE && GetLastError() == ERROR_PIPE_BUSY &&
             WaitNamedPipeA(name, BUSY_WAIT_MS));
    if (pipe == INVALID_HANDLE_VALUE)
        return uv_translate_sys_error((int)GetLastError());
    /* Another user could have taken over the name that a killed server left in the file. */
    ULONG server = 0;
    if (GetNamedPipeServerProcessId(pipe, &server) && security_is_our_process(server))
        return uv_open_osfhandle(pipe);
    CloseHandle(pipe);
    return UV_EACCES;
}

LocalConnectResult local_socket_connect(const char *folder, const char *name, int timeout_s,
                                        LocalSocket **socket, Error *error)
{
    *socket = NULL;
    char path[PATH_SIZE];
    if (!path_join(path, folder, name, error))
        return LOCAL_FAILED;
    char *pipe_name = file_read(path, PIPE_NAME_SIZE, error);
    if (!pipe_name)
        return path_exists(path) ? LOCAL_FAILED : LOCAL_NOBODY_LISTENS;
    bool is_ours = strncmp(pipe_name, PIPE_PREFIX, strlen(PIPE_PREFIX)) == 0 &&
                   !strpbrk(pipe_name + strlen(PIPE_PREFIX), "/\\");
    uv_file file = is_ours ? open_pipe(pipe_name) : UV_ENOENT;
    free(pipe_name);
    if (file < 0) {
        error_set(error, "%s", os_error_text(file));
        return file == UV_ENOENT ? LOCAL_NOBODY_LISTENS : LOCAL_FAILED;
    }
    *socket = allocate(1, sizeof **socket);
    **socket = (LocalSocket){file, timeout_s};
    return LOCAL_CONNECTED;
}

bool local_socket_send_last(LocalSocket *socket, const char *text, Error *error)
{
    int code = fs_write_all(socket->file, text, strlen(text) + 1);
    return !code || error_set(error, "%s", os_error_text(code));
}

int local_socket_read(LocalSocket *socket, char *bytes, size_t size, Error *error)
{
    double deadline_s = monotonic_s() + socket->timeout_s;
    bool ready = socket->timeout_s == 0;
    while (!ready && !(ready = os_is_readable(socket->file)) && monotonic_s() < deadline_s)
        sleep_ms(POLL_MS);
    int count = ready ? fs_read(socket->file, bytes, size, -1) : UV_ETIMEDOUT;
    if (count < 0)
        error_set(error, "%s", os_error_text(count));
    return max_int(count, -1);
}

void local_socket_close(LocalSocket *socket)
{
    fs_close(socket->file);
    free(socket);
}
