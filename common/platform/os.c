/* For Linux, macOS and other POSIX systems. */
#include "common/platform/os.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/fatal.h"
#include "common/base/util.h"
#include "common/platform/fs.h"
#include "common/platform/process.h"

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

void os_set_up_process(const char *program)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    report_crashes(program);
}

bool process_signal_asks_reload(int number)
{
    return number == SIGHUP;
}

bool process_has_error_stream(void)
{
    return true;
}

void process_allow_many_files(void)
{
    enum { OPEN_FILES_MAX = 65536 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        /* A container may allow a billion, and libwebsockets sizes a table by the limit. */
        limit.rlim_cur = limit.rlim_max < OPEN_FILES_MAX ? limit.rlim_max : OPEN_FILES_MAX;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

struct tm os_calendar(time_t time, bool local)
{
    struct tm calendar = {0};
    (local ? localtime_r : gmtime_r)(&time, &calendar);
    return calendar;
}

bool os_is_separator(char character)
{
    return character == '/';
}

bool os_user_data(char folder[PATH_SIZE], Error *error)
{
    const char *data = environment_get("XDG_DATA_HOME"), *home = environment_get("HOME");
    if (data && data[0] == '/')
        return snprintf(folder, PATH_SIZE, "%s", data) < PATH_SIZE ||
               error_set(error, "XDG_DATA_HOME is too long");
    return home ? path_join(folder, home, ".local/share", error)
                : error_set(error, "neither HOME nor XDG_DATA_HOME says where to keep files");
}

void os_keep_private(const char *path UNUSED)
{
}

/* EINVAL means that this file system has no way to sync it. */
int os_sync(const char *path)
{
    uv_file file = fs_open(path, UV_FS_O_RDONLY, 0);
    int code = file < 0 ? file : fs_sync_and_close(file);
    return code == UV_EINVAL ? 0 : code;
}

int os_rename(const char *from, const char *to)
{
    uv_fs_t request;
    return FS_CALL(&request, rename, from, to);
}

/* A hard link fails if the name is taken, which a rename does not. FAT and exFAT have no hard
 * links, so there a lock on the folder keeps our other processes out between a check and a rename.
 */
int os_rename_unless_taken(const char *from, const char *to)
{
    uv_fs_t request;
    int code = FS_CALL(&request, link, from, to);
    if (!code || code == UV_EEXIST)
        return 0;
    char parent[PATH_SIZE];
    uv_file folder = fs_open(path_parent(parent, to), UV_FS_O_RDONLY, 0);
    if (folder < 0)
        return folder;
    code = os_lock(folder, true);
    if (!code && !path_exists(to))
        code = os_rename(from, to);
    fs_close(folder);
    return code;
}
