#include "common/platform/os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/fatal.h"
#include "common/base/util.h"
#include "common/platform/files.h"

enum { CRASH_STACK_BYTES = 64 * 1024, CRASH_MESSAGE_SIZE = 200 };

/* uv_strerror does not know every code: a full quota, for one, is an "unknown system error". */
const char *os_error_text(int code)
{
    return strerror(-code);
}

FILE *os_open_stream(uv_file file, const char *mode)
{
    FILE *stream = fdopen(file, mode);
    if (!stream)
        fatal("out of memory");
    return stream;
}

int os_lock(uv_file file, bool wait)
{
    return flock(file, LOCK_EX | (wait ? 0 : LOCK_NB)) == 0 ? 0 : -errno;
}

bool os_is_readable(uv_file file)
{
    return poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, 0) > 0;
}

void os_detach_thread(const uv_thread_t *thread)
{
    pthread_detach(*thread);
}

static char crash_message[CRASH_MESSAGE_SIZE];

/* The handler is reset on entry, so raising the signal again gives the usual core dump. */
static void report_crash(int number)
{
    ssize_t written UNUSED = write(STDERR_FILENO, crash_message, strlen(crash_message));
    raise(number);
}

/* Some libraries abort silently when they cannot get memory or a thread, and a stack that cannot
 * grow is a segmentation fault. The handler has its own stack so that it can report that too. */
static void report_crashes(const char *program)
{
    static const int signals[] = {SIGABRT, SIGSEGV, SIGBUS};
    static char stack[CRASH_STACK_BYTES];
    snprintf(crash_message, sizeof crash_message,
             "%s crashed. Either it ran out of memory (see `ulimit -v`), or this is a bug.\n",
             program);
    stack_t present;
    if (sigaltstack(NULL, &present) != 0 || !(present.ss_flags & SS_DISABLE))
        return; /* a sanitizer is already handling crashes */
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    for (int i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &action, NULL);
}

void os_set_up_signals(const char *program)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    report_crashes(program);
}

struct tm os_calendar(time_t time, bool local)
{
    struct tm calendar = {0};
    (local ? localtime_r : gmtime_r)(&time, &calendar);
    return calendar;
}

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
 * descriptor of its folder. */
static int open_local_socket(const char *folder, const char *name, SocketCall *attach)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int size = sizeof address.sun_path;
    if (snprintf(address.sun_path, size, "%s/%s", folder, name) < size)
        return attach_socket(&address, attach);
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

void os_unbind_local_socket(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    if (path_join(path, folder, name, &(Error){0}))
        unlink(path);
    struct sockaddr_un stand_in;
    if (find_stand_in(folder, name, false, &stand_in))
        unlink(stand_in.sun_path);
}

int os_bind_local_socket(const char *folder, const char *name)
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

int os_connect_local_socket(const char *folder, const char *name, int timeout_s)
{
    int end = open_local_socket(folder, name, connect);
    struct sockaddr_un stand_in;
    if ((end == -ENOENT || end == -ECONNREFUSED) && find_stand_in(folder, name, false, &stand_in))
        end = attach_socket(&stand_in, connect);
    struct timeval timeout = {.tv_sec = timeout_s};
    if (end >= 0)
        setsockopt(end, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    return end;
}

int os_shut_down_sending(uv_file socket)
{
    return shutdown(socket, SHUT_WR) == 0 ? 0 : -errno;
}
