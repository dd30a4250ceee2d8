/* Another program, run as a child, whose output is read line by line. The child is not killed when
 * we end. Instead its standard input is a pipe from us, which closes however we end. */
#pragma once

#include "common/base/error.h"

enum { CHILD_LINE_SIZE = 8192 }; /* a longer line is cut */

typedef struct ChildProcess ChildProcess;

typedef enum {
    CHILD_OUTPUT,
    CHILD_ERRORS,
    CHILD_STATUS, /* what the child gives to process_tell_parent() */
    CHILD_STREAM_COUNT,
} ChildStream;

typedef struct {
    const char *const *arguments; /* the program's path first, and null last */
    const char *variable, *value; /* optional: set in the child's environment */
    /* Called only from child_process_poll() and child_process_wait(). */
    void (*on_line)(void *context, ChildStream stream, const char *line);
    void *context;
} ChildOptions;

/* Returns null if the program cannot be run. */
ChildProcess *child_process_start(const ChildOptions *options, Error *error);

/* These deliver the lines that have arrived. They return false once the child has ended and all of
 * its lines are delivered. The first never waits, and the second waits for the end or the limit. */
bool child_process_poll(ChildProcess *child);
bool child_process_wait(ChildProcess *child, int limit_ms);

/* Whether it has exited with status 0. */
bool child_process_succeeded(const ChildProcess *child);

void child_process_close_input(ChildProcess *child);

/* Closes the pipes, and leaves a child that is still running to end by itself. */
void child_process_free(ChildProcess *child);
