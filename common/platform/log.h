/* The server's log: whole lines on standard output. Under journald a line carries its priority, and
 * elsewhere the time. Any argument may be text that a player typed.
 *
 * Logging never waits. If nobody reads the output, lines are dropped once the console's queue is
 * full, and the next line that fits says how many. */
#pragma once

#include "common/base/error.h"

void log_info(const char *format, ...) PRINTF_LIKE(1);
void log_warning(const char *format, ...) PRINTF_LIKE(1);

/* Logs each line of the text separately. */
void log_info_lines(const char *text);
