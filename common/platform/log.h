/* The server's log: whole lines on standard output, written at once. Under journald a line carries
 * its priority, and elsewhere the time. Any argument may be text that a player typed. */
#pragma once

#include "common/base/error.h"

void log_info(const char *format, ...) PRINTF_LIKE(1);
void log_warning(const char *format, ...) PRINTF_LIKE(1);
