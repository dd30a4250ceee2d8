/* For Windows 10 and later. Each program's manifest makes UTF-8 its code page, so that arguments,
 * the environment and the "A" calls all take UTF-8. */
#include "common/platform/os.h"

#include <conio.h>
#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <signal.h>
#include <string.h>

#include "common/base/fatal.h"
#include "common/base/util.h"
#include "common/platform/fs.h"
#include "common/platform/process.h"
#include "common/platform/windows/security.h"

enum { CRASH_MESSAGE_SIZE = 200, RENAME_ATTEMPTS = 50, RENAME_PAUSE_MS = 20 };

static int last_error(void)
{
    return uv_translate_sys_error((int)GetLastError());
}

const char *os_error_text(int code)
{
    return uv_strerror(code);
}

FILE *os_open_stream(uv_file file, const char *mode)
{
    FILE *stream = _fdopen(file, mode);
    if (!stream)
        fatal("out of memory");
    return stream;
}

/* Nobody else can read a locked byte, so it is one that lies far past the end of the file. */
int os_lock(uv_file file, bool wait)
{
    DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    if (LockFileEx(uv_get_osfhandle(file), flags, 0, 1, 0, &(OVERLAPPED){.OffsetHigh = 1}))
        return 0;
    return GetLastError() == ERROR_LOCK_VIOLATION ? UV_EAGAIN : last_error();
}

bool os_is_readable(uv_file file)
{
    DWORD waiting = 0;
    switch (uv_guess_handle(file)) {
    case UV_NAMED_PIPE: /* a failure means that the read will fail too, or find the end */
        return !PeekNamedPipe(uv_get_osfhandle(file), NULL, 0, NULL, &waiting, NULL) || waiting > 0;
    case UV_TTY:
        return _kbhit();
    default:
        return true;
    }
}

void os_detach_thread(const uv_thread_t *thread)
{
    CloseHandle(*thread);
}

static char crash_message[CRASH_MESSAGE_SIZE];

static void report_crash(int number UNUSED)
{
    _write(_fileno(stderr), crash_message, (unsigned)strlen(crash_message));
}

static LONG WINAPI report_exception(EXCEPTION_POINTERS *exception UNUSED)
{
    report_crash(SIGSEGV);
    return EXCEPTION_CONTINUE_SEARCH;
}

static bool is_open(FILE *stream)
{
    return _fileno(stream) >= 0 &&
           GetFileType(uv_get_osfhandle(_fileno(stream))) != FILE_TYPE_UNKNOWN;
}

/* The client has no console of its own, but answers --help in the one that started it. Every
 * program writes UTF-8 and bare newlines, as it does elsewhere. */
static void set_up_streams(void)
{
    if (!is_open(stderr) && AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (!is_open(stdout))
            freopen("CONOUT$", "w", stdout);
        freopen("CONOUT$", "w", stderr);
    }
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
}

/* Timers otherwise fire on a 15.6 ms grid, which is most of a tick. Windows 11 also ignores this
 * request from a program with no visible window, unless the program opts out of that. */
static void sharpen_timers(void)
{
    enum { THROTTLE_SPEED = 1, IGNORE_TIMER_RESOLUTION = 4 };
    PROCESS_POWER_THROTTLING_STATE never = {
        .Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        .ControlMask = THROTTLE_SPEED | IGNORE_TIMER_RESOLUTION,
    };
    /* Looked up, because Wine 8 lacks it. */
    typedef BOOL WINAPI Setter(HANDLE, PROCESS_INFORMATION_CLASS, void *, DWORD);
    Setter *set = (Setter *)(void (*)(void))GetProcAddress(GetModuleHandleA("kernel32"),
                                                           "SetProcessInformation");
    if (set)
        set(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
    timeBeginPeriod(1);
}

void os_set_up_process(const char *program)
{
    set_up_streams();
    sharpen_timers();
    snprintf(crash_message, sizeof crash_message,
             "%s crashed. Either it ran out of memory, or this is a bug.\n", program);
    signal(SIGABRT, report_crash);
    SetUnhandledExceptionFilter(report_exception);
}

bool process_signal_asks_reload(int number UNUSED)
{
    return false;
}

bool process_has_error_stream(void)
{
    return is_open(stderr);
}

/* Windows sets no limit on sockets. */
void process_allow_many_files(void)
{
}

struct tm os_calendar(time_t time, bool local)
{
    const struct tm *calendar = (local ? localtime : gmtime)(&time); /* each thread has its own */
    return calendar ? *calendar : (struct tm){0};
}

bool os_is_separator(char character)
{
    return character == '/' || character == '\\';
}

bool os_user_data(char folder[PATH_SIZE], Error *error)
{
    return uv_os_getenv("APPDATA", folder, &(size_t){PATH_SIZE}) == 0 ||
           error_set(error, "APPDATA does not say where to keep files");
}

/* FAT and exFAT have no permissions to set, so a failure is let pass. */
void os_keep_private(const char *path)
{
    HANDLE object = CreateFileA(path, READ_CONTROL | WRITE_DAC,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (object != INVALID_HANDLE_VALUE) {
        security_keep_private(object);
        CloseHandle(object);
    }
}

/* A folder needs no sync here, because move() waits for the disk. A file must be open to write. */
int os_sync(const char *path)
{
    if (path_info(path).kind == PATH_FOLDER)
        return 0;
    uv_file file = fs_open(path, UV_FS_O_RDWR, 0);
    return file < 0 ? file : fs_sync_and_close(file);
}

/* A virus scanner or an indexer holds a new file for a moment, and it cannot be moved meanwhile. */
static int move(const char *from, const char *to, DWORD flags)
{
    for (int attempt = 1; !MoveFileExA(from, to, flags | MOVEFILE_WRITE_THROUGH); attempt++) {
        int code = last_error();
        if ((code != UV_EPERM && code != UV_EBUSY) || attempt == RENAME_ATTEMPTS)
            return code;
        uv_sleep(RENAME_PAUSE_MS);
    }
    return 0;
}

int os_rename(const char *from, const char *to)
{
    return move(from, to, path_info(from).kind == PATH_FOLDER ? 0 : MOVEFILE_REPLACE_EXISTING);
}

int os_rename_unless_taken(const char *from, const char *to)
{
    int code = move(from, to, 0);
    return code == UV_EEXIST ? 0 : code;
}
