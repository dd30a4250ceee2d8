#include "common/platform/console.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/fatal.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/fs.h"
#include "common/platform/process.h"
#include "common/platform/thread.h"

enum {
    STANDARD_OUTPUT = 1,
    WRITE_BYTES_MAX = 4096, /* small, so that console_flush() sees a slow reader make progress */
    RETRY_MS = 10,
};

/* There is one standard output, so there is one of these. */
static struct {
    Mutex *mutex; /* guards the rest, and is never held during a write */
    Condition *changed;
    uint64_t queued, written; /* bytes since the start; a byte's place in the ring is modulo */
    bool stalled;             /* a flush has given up, and nothing has been written since */
    bool is_journal;
    char ring[CONSOLE_QUEUE_BYTES];
} console;

/* Copies out the next bytes. It stops after a whole line where it can, so that a line is not split
 * by another writer to the same terminal or pipe. */
static size_t peek(char bytes[WRITE_BYTES_MAX])
{
    size_t size = (size_t)min_int((int)(console.queued - console.written), WRITE_BYTES_MAX);
    size_t whole_lines = 0;
    for (size_t i = 0; i < size; i++) {
        bytes[i] = console.ring[(console.written + i) % CONSOLE_QUEUE_BYTES];
        if (bytes[i] == '\n')
            whole_lines = i + 1;
    }
    return whole_lines ? whole_lines : size;
}

/* Returns how many bytes are finished with. Those that can never be written are dropped. */
static size_t write_some(const char *bytes, size_t size)
{
    int count = fs_write(STANDARD_OUTPUT, bytes, size);
    while (count == UV_EAGAIN) { /* another process made the terminal non-blocking */
        sleep_ms(RETRY_MS);
        count = fs_write(STANDARD_OUTPUT, bytes, size);
    }
    return count > 0 ? (size_t)count : size;
}

static void run_writer(void *context UNUSED)
{
    mutex_lock(console.mutex);
    for (;;) {
        while (console.written == console.queued)
            condition_wait(console.changed, console.mutex);
        char bytes[WRITE_BYTES_MAX];
        size_t size = peek(bytes);
        mutex_unlock(console.mutex);
        size = write_some(bytes, size);
        mutex_lock(console.mutex);
        console.written += size;
        console.stalled = false;
        condition_broadcast(console.changed);
    }
}

/* JOURNAL_STREAM is inherited, so it counts only if its "device:inode" names this very stream. */
static bool output_is_journal(void)
{
    const char *stream = environment_get("JOURNAL_STREAM");
    uv_fs_t request;
    char *colon = NULL;
    return stream && FS_CALL(&request, fstat, STANDARD_OUTPUT) == 0 &&
           strtoull(stream, &colon, 10) == request.statbuf.st_dev && *colon == ':' &&
           strtoull(colon + 1, NULL, 10) == request.statbuf.st_ino;
}

static void start(void)
{
    console.mutex = mutex_create();
    console.changed = condition_create();
    console.is_journal = output_is_journal();
    Error error;
    Thread *writer = thread_start(run_writer, NULL, &error);
    if (!writer)
        fatal("%s", error.text);
    thread_detach(writer);
    atexit(console_flush);
}

static void start_once(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start);
}

bool console_write(const char *text)
{
    start_once();
    size_t size = strlen(text);
    mutex_lock(console.mutex);
    bool fits = console.queued - console.written + size <= CONSOLE_QUEUE_BYTES;
    for (size_t i = 0; fits && i < size; i++)
        console.ring[console.queued++ % CONSOLE_QUEUE_BYTES] = text[i];
    mutex_unlock(console.mutex);
    condition_broadcast(console.changed);
    return fits;
}

void console_flush(void)
{
    start_once();
    mutex_lock(console.mutex);
    while (console.written != console.queued && !console.stalled)
        console.stalled = !condition_wait_ms(console.changed, console.mutex, CONSOLE_PATIENCE_MS);
    mutex_unlock(console.mutex);
}

bool console_is_journal(void)
{
    start_once();
    return console.is_journal;
}
