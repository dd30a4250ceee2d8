/* Why something failed, in one line for the person who can mend it. A function that can fail
 * takes a Problem last and ends with `return problem_set(problem, ...)`. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char text[512];
} Problem;

/* Always returns false. An argument may be the problem's own text, to give it more context.
 * Control characters become '?', so that quoting bad input cannot upset a terminal. */
bool problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2);
void problem_set_list(Problem *problem, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
