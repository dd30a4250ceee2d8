#include "common/base/error.h"

#include <ctype.h>
#include <stdio.h>

void error_set_list(Error *error, const char *format, va_list arguments)
{
    Error worded;
    vsnprintf(worded.text, sizeof worded.text, format, arguments);
    for (char *c = worded.text; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    *error = worded;
}

bool error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, format, arguments);
    va_end(arguments);
    return false;
}
