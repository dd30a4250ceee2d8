/* This process and its environment. */
#pragma once

#include <stdbool.h>

/* The first call in every main(). Afterwards a write to a closed pipe or past a file size limit
 * fails rather than killing the program, and running out of memory or crashing prints a line. */
void process_init(const char *program);

/* Whether a signal asks a server to read its settings again. Any other that it watches asks it to
 * stop: on Windows, SIGHUP means that its console is closing. */
bool process_signal_asks_reload(int number);

/* Whether anybody can read standard error. A program that was started from a Windows desktop has
 * none, and must show its last words in a window. */
bool process_has_error_stream(void);

/* Raises the limit on open files and sockets as far as this user may. */
void process_allow_many_files(void);

/* Null if the variable is unset or empty. */
const char *environment_get(const char *name);

/* Whether we inherited a pipe for process_tell_parent(). Ask before opening anything, since a new
 * descriptor could take the place of a missing pipe. */
bool process_has_parent_pipe(void);

/* Sends text to a parent that started us with child_process_start(), as its CHILD_STATUS. */
bool process_tell_parent(const char *text);
