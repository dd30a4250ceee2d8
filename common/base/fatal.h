/* Ending the program when it cannot go on, such as when memory has run out. A failure that the
 * caller can report or recover from returns an error instead, and a bug is an assertion. */
#pragma once

#include "common/base/error.h"

/* Prints "fatal error: ..." on standard error and exits with status 1, running no clean-up. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1);
