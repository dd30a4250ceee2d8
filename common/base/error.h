/* Why something failed, in one line for the person who can fix it. A function that can fail takes
 * an Error last, and fails with `return error_set(error, ...)`. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char text[512];
} Error;

/* Always returns false. An argument may be the error's own text, to give it more context.
 * Control characters become '?', so that quoting bad input cannot upset a terminal. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_set_list(Error *error, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
