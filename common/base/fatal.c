#include "common/base/fatal.h"

#include <stdio.h>
#include <stdlib.h>

void fatal(const char *format, ...)
{
    Error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&error, format, arguments);
    va_end(arguments);
    /* fputs needs neither the heap nor much stack, and either may be exhausted. */
    fputs("fatal error: ", stderr);
    fputs(error.text, stderr);
    fputs("\n", stderr);
    _Exit(EXIT_FAILURE);
}
