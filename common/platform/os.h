/* The few system calls that libuv lacks. Only common/platform includes this header. A port to
 * another system supplies its own version of os_posix.c.
 *
 * A function that returns an int returns a libuv error code, which is negative, on failure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <time.h>
#include <uv.h>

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

/* Makes a closed pipe and a file size limit into failed writes, and has a crash print a line. */
void os_set_up_signals(const char *program);

struct tm os_calendar(time_t time, bool local);

/* Return a socket that is bound to, or connected to, the name in that folder. */
int os_bind_local_socket(const char *folder, const char *name);
int os_connect_local_socket(const char *folder, const char *name, int timeout_s);

void os_unbind_local_socket(const char *folder, const char *name);
int os_shut_down_sending(uv_file socket);
