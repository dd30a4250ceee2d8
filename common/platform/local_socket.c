#include "common/platform/local_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/util.h"
#include "common/platform/fs.h"

struct LocalSocket {
    uv_file file;
};

typedef int SocketCall(int socket, const struct sockaddr *address, socklen_t size);

static int attach_socket(const struct sockaddr_un *address, SocketCall *attach)
{
    int end = socket(AF_UNIX, SOCK_STREAM, 0);
    if (end < 0)
        return -errno;
    if (fcntl(end, F_SETFD, FD_CLOEXEC) == 0 &&
        attach(end, (const struct sockaddr *)address, sizeof *address) == 0)
        return end;
    int code = -errno;
    close(end);
    return code;
}

/* A socket's address holds about 100 bytes. On Linux, a longer path is reached through a
 * descriptor of its folder. Other systems have no /proc, and use the stand-in below. */
static int open_local_socket(const char *folder, const char *name, SocketCall *attach)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int size = sizeof address.sun_path;
    if (snprintf(address.sun_path, size, "%s/%s", folder, name) < size)
        return attach_socket(&address, attach);
    if (!path_exists("/proc/self/fd"))
        return -EOPNOTSUPP;
    int within = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (within < 0)
        return -errno;
    snprintf(address.sun_path, size, "/proc/self/fd/%d/%s", within, name);
    int end = attach_socket(&address, attach);
    close(within);
    return end;
}

/* FAT and exFAT cannot hold a socket. It then goes in a folder under /tmp that only this user can
 * enter, with a name made from the identity of the folder that it stands in for. */
static bool find_stand_in(const char *folder, const char *name, bool create,
                          struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    char *path = address->sun_path;
    int size = sizeof address->sun_path;
    int length = snprintf(path, size, "/tmp/witchspace-%ju", (uintmax_t)geteuid());
    if (create)
        mkdir(path, S_IRWXU);
    struct stat shelter, original;
    return lstat(path, &shelter) == 0 && shelter.st_uid == geteuid() &&
           (shelter.st_mode & (S_IFMT | S_IRWXG | S_IRWXO)) == S_IFDIR &&
           stat(folder, &original) == 0 &&
           snprintf(path + length, size - length, "/%jx-%jx-%s", (uintmax_t)original.st_dev,
                    (uintmax_t)original.st_ino, name) < size - length;
}

void local_socket_unbind(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    if (path_join(path, folder, name, &(Error){0}))
        unlink(path);
    struct sockaddr_un stand_in;
    if (find_stand_in(folder, name, false, &stand_in))
        unlink(stand_in.sun_path);
}

static int bind_socket(const char *folder, const char *name)
{
    mode_t usual_mask = umask(S_IXUSR | S_IRWXG | S_IRWXO);
    int end = open_local_socket(folder, name, bind);
    umask(usual_mask);
    bool unsupported = end == -EPERM || end == -EIO || end == -EOPNOTSUPP || end == -ENOSYS;
    struct sockaddr_un stand_in;
    if (unsupported && find_stand_in(folder, name, true, &stand_in))
        end = attach_socket(&stand_in, bind);
    return end;
}

static int connect_socket(const char *folder, const char *name, int timeout_s)
{
    int end = open_local_socket(folder, name, connect);
    struct sockaddr_un stand_in;
    if (end == -EOPNOTSUPP)
        end = -ENOENT;
    if ((end == -ENOENT || end == -ECONNREFUSED) && find_stand_in(folder, name, false, &stand_in))
        end = attach_socket(&stand_in, connect);
    struct timeval timeout = {.tv_sec = timeout_s};
    if (end >= 0)
        setsockopt(end, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    return end;
}

bool local_socket_bind(uv_pipe_t *pipe, const char *folder, const char *name, Error *error)
{
    local_socket_unbind(folder, name);
    uv_file file = bind_socket(folder, name);
    int code = file < 0 ? file : uv_pipe_open(pipe, file);
    if (code && file >= 0)
        fs_close(file);
    return !code || error_set(error, "cannot make %s/%s: %s", folder, name, os_error_text(code));
}

LocalConnectResult local_socket_connect(const char *folder, const char *name, int timeout_s,
                                        LocalSocket **socket, Error *error)
{
    *socket = NULL;
    uv_file file = connect_socket(folder, name, timeout_s);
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
    if (!code && shutdown(socket->file, SHUT_WR) != 0)
        code = -errno;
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
