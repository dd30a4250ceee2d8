/* The only program that a page can run is the local server, in a worker. */
#include "common/platform/child_process.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/browser/js.h"

struct ChildProcess {
    ChildOptions options;
};

ChildProcess *child_process_start(const ChildOptions *options, UNUSED Error *error)
{
    ChildProcess *child = allocate(1, sizeof *child);
    child->options = *options;
    js_child_start(options->arguments);
    return child;
}

bool child_process_poll(ChildProcess *child)
{
    char line[CHILD_LINE_SIZE];
    int stream;
    while ((stream = js_child_read_line(line, sizeof line)) >= 0)
        child->options.on_line(child->options.context, (ChildStream)stream, line);
    return stream == JS_CHILD_RUNNING;
}

/* A page cannot wait. The worker goes on saving by itself. */
bool child_process_wait(ChildProcess *child, UNUSED int limit_ms)
{
    return child_process_poll(child);
}

void child_process_close_input(UNUSED ChildProcess *child)
{
    js_child_stop();
}

void child_process_free(ChildProcess *child)
{
    free(child);
}
