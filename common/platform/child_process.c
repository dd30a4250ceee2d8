#include "common/platform/child_process.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/fatal.h"
#include "common/base/text_buffer.h"
#include "common/base/util.h"
#include "common/platform/event_loop.h"
#include "common/platform/os.h"

typedef struct {
    uv_pipe_t pipe;
    ChildStream stream;
    size_t length;
    char line[CHILD_LINE_SIZE];
} LineReader;

struct ChildProcess {
    uv_loop_t loop; /* its own, so that the caller needs none */
    uv_process_t process;
    uv_timer_t limit;
    uv_pipe_t input;
    LineReader readers[CHILD_STREAM_COUNT];
    int open_readers;
    bool running, succeeded, timed_out;
    ChildOptions options;
    char chunk[CHILD_LINE_SIZE];
};

static void deliver_line(const ChildProcess *child, LineReader *reader)
{
    reader->line[reader->length] = '\0';
    reader->length = 0;
    child->options.on_line(child->options.context, reader->stream, reader->line);
}

static void lend_chunk(uv_handle_t *pipe, size_t wanted UNUSED, uv_buf_t *buffer)
{
    ChildProcess *child = pipe->loop->data;
    *buffer = uv_buf_init(child->chunk, sizeof child->chunk);
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer)
{
    ChildProcess *child = pipe->loop->data;
    LineReader *reader = pipe->data;
    for (ssize_t i = 0; i < count; i++) {
        if (buffer->base[i] == '\n')
            deliver_line(child, reader);
        else if (reader->length < sizeof reader->line - 1)
            reader->line[reader->length++] = buffer->base[i];
    }
    if (count >= 0)
        return;
    if (reader->length > 0)
        deliver_line(child, reader);
    event_loop_close_handle((uv_handle_t *)pipe, NULL);
    child->open_readers--;
}

static void on_child_exit(uv_process_t *process, int64_t status, int signal_number)
{
    ChildProcess *child = process->loop->data;
    child->running = false;
    child->succeeded = status == 0 && signal_number == 0;
}

static char *make_assignment(const char *name, const char *value)
{
    TextBuffer assignment = {0};
    text_buffer_printf(&assignment, "%s=%s", name, value);
    return assignment.bytes;
}

/* Our environment with one variable set. The array ends with null; free it and each text in it. */
static char **environment_with(const char *name, const char *value)
{
    uv_env_item_t *items;
    int count;
    if (uv_os_environ(&items, &count) != 0)
        fatal("out of memory");
    char **environment = allocate(count + 2, sizeof *environment), **next = environment;
    for (int i = 0; i < count; i++)
        if (!name || strcmp(items[i].name, name) != 0)
            *next++ = make_assignment(items[i].name, items[i].value);
    if (name)
        *next = make_assignment(name, value);
    uv_os_free_environ(items, count);
    return environment;
}

static uv_stdio_container_t open_pipe(ChildProcess *child, uv_pipe_t *pipe, uv_stdio_flags way)
{
    uv_pipe_init(&child->loop, pipe, false);
    return (uv_stdio_container_t){UV_CREATE_PIPE | way, .data.stream = (uv_stream_t *)pipe};
}

static int spawn(ChildProcess *child)
{
    uv_stdio_container_t streams[1 + CHILD_STREAM_COUNT];
    streams[0] = open_pipe(child, &child->input, UV_READABLE_PIPE);
    for (ChildStream stream = 0; stream < CHILD_STREAM_COUNT; stream++) {
        LineReader *reader = &child->readers[stream];
        streams[1 + stream] = open_pipe(child, &reader->pipe, UV_WRITABLE_PIPE);
        reader->pipe.data = reader;
        reader->stream = stream;
    }
    uv_process_options_t options = {
        .file = child->options.arguments[0],
        .args = (char **)child->options.arguments,
        .env = environment_with(child->options.variable, child->options.value),
        .flags = UV_PROCESS_DETACHED, /* or Windows would kill it with us, before it could save */
        .exit_cb = on_child_exit,
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
    };
    int code = uv_spawn(&child->loop, &child->process, &options);
    for (char **assignment = options.env; *assignment; assignment++)
        free(*assignment);
    free(options.env);
    return code;
}

ChildProcess *child_process_start(const ChildOptions *options, Error *error)
{
    ChildProcess *child = allocate(1, sizeof *child);
    int code = uv_loop_init(&child->loop);
    if (code) {
        free(child);
    } else {
        child->loop.data = child;
        child->options = *options;
        uv_timer_init(&child->loop, &child->limit);
        code = spawn(child);
        if (code)
            child_process_free(child);
    }
    if (code) {
        error_set(error, "cannot run %s: %s", options->arguments[0], os_error_text(code));
        return NULL;
    }
    child->running = true;
    for (LineReader *reader = child->readers; reader < child->readers + CHILD_STREAM_COUNT;
         reader++)
        child->open_readers +=
            uv_read_start((uv_stream_t *)&reader->pipe, lend_chunk, on_read) == 0;
    return child;
}

static bool is_active(const ChildProcess *child)
{
    return child->running || child->open_readers > 0;
}

bool child_process_poll(ChildProcess *child)
{
    uv_run(&child->loop, UV_RUN_NOWAIT);
    return is_active(child);
}

static void on_limit(uv_timer_t *timer)
{
    ChildProcess *child = timer->loop->data;
    child->timed_out = true;
    uv_stop(timer->loop);
}

bool child_process_wait(ChildProcess *child, int limit_ms)
{
    child->timed_out = false;
    uv_update_time(&child->loop);
    uv_timer_start(&child->limit, on_limit, (uint64_t)limit_ms, 0);
    while (is_active(child) && !child->timed_out)
        uv_run(&child->loop, UV_RUN_ONCE);
    uv_timer_stop(&child->limit);
    return is_active(child);
}

bool child_process_succeeded(const ChildProcess *child)
{
    return child->succeeded;
}

void child_process_close_input(ChildProcess *child)
{
    event_loop_close_handle((uv_handle_t *)&child->input, NULL);
}

void child_process_free(ChildProcess *child)
{
    event_loop_close(&child->loop);
    free(child);
}
