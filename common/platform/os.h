/* The few system calls that libuv lacks. Only common/platform includes this header. Each
 * kind of system has its own os.c.
 *
 * A function that returns an int returns a libuv error code, which is negative, on failure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <time.h>
#include <uv.h>

#include "common/platform/files.h"

const char *os_error_text(int code);

/* Flags for uv_fs_open that keep the descriptor from waiting on a named pipe and from following a
 * symbolic link. */
#define OS_OPEN_PLAIN_FILE (UV_FS_O_NOFOLLOW | UV_FS_O_NONBLOCK)

/* Wraps a descriptor in a stream, which then owns it. */
FILE *os_open_stream(uv_file file, const char *mode);

/* Takes an exclusive lock that lasts until the descriptor closes. Without `wait`, it returns
 * UV_EAGAIN if another descriptor holds the lock. */
int os_lock(uv_file file, bool wait);

/* Whether a read would return without waiting. */
bool os_is_readable(uv_file file);

void os_detach_thread(const uv_thread_t *thread);

/* The system's part of process_init(). */
void os_set_up_process(const char *program);

struct tm os_calendar(time_t time, bool local);

/* Whether this may stand between the parts of a path that a user typed. */
bool os_is_separator(char character);

/* The folder in which this user's programs keep their data. */
bool os_user_data(char folder[PATH_SIZE], Error *error);

/* Shuts other users out of a new file or folder, on a system where its mode did not. */
void os_keep_private(const char *path);

/* Waits until a file's bytes, or a folder's list of names, are on the disk. */
int os_sync(const char *path);

/* The first replaces any file at `to`. The second then succeeds without doing so, and may leave
 * `from` in place either way. */
int os_rename(const char *from, const char *to);
int os_rename_unless_taken(const char *from, const char *to);
