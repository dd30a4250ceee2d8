#include "common/platform/local_socket.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/fs.h"

struct LocalSocket {
    uv_file file;
};

bool local_socket_bind(uv_pipe_t *pipe, const char *folder, const char *name, Error *error)
{
    local_socket_unbind(folder, name);
    uv_file file = os_bind_local_socket(folder, name);
    int code = file < 0 ? file : uv_pipe_open(pipe, file);
    if (code && file >= 0)
        fs_close(file);
    return !code || error_set(error, "cannot make %s/%s: %s", folder, name, os_error_text(code));
}

void local_socket_unbind(const char *folder, const char *name)
{
    os_unbind_local_socket(folder, name);
}

LocalConnectResult local_socket_connect(const char *folder, const char *name, int timeout_s,
                                        LocalSocket **socket, Error *error)
{
    *socket = NULL;
    uv_file file = os_connect_local_socket(folder, name, timeout_s);
    if (file < 0) {
        error_set(error, "%s", os_error_text(file));
        return file == UV_ENOENT || file == UV_ECONNREFUSED ? LOCAL_NOBODY_LISTENS : LOCAL_FAILED;
    }
    *socket = allocate(1, sizeof **socket);
    (*socket)->file = file;
    return LOCAL_CONNECTED;
}

bool local_socket_send_last(LocalSocket *socket, const char *text, Error *error)
{
    int code = fs_write_all(socket->file, text, strlen(text));
    if (!code)
        code = os_shut_down_sending(socket->file);
    return !code || error_set(error, "%s", os_error_text(code));
}

int local_socket_read(LocalSocket *socket, char *bytes, size_t size, Error *error)
{
    int count = fs_read(socket->file, bytes, size, -1);
    if (count < 0)
        error_set(error, "%s", os_error_text(count == UV_EAGAIN ? UV_ETIMEDOUT : count));
    return max_int(count, -1);
}

void local_socket_close(LocalSocket *socket)
{
    fs_close(socket->file);
    free(socket);
}
