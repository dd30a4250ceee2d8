/* This process and its environment. */
#pragma once

#include <stdbool.h>

/* The first call in every main(). Afterwards a write to a closed pipe or past a file size limit
 * fails rather than killing the program, and running out of memory or crashing prints a line. */
void process_init(const char *program);

/* Null if the variable is unset or empty. */
const char *environment_get(const char *name);

/* Whether we inherited a pipe for process_tell_parent(). Ask before opening anything, since a new
 * descriptor could take the place of a missing pipe. */
bool process_has_parent_pipe(void);

/* Sends text to a parent that started us with child_process_start(), as its CHILD_STATUS. */
bool process_tell_parent(const char *text);
