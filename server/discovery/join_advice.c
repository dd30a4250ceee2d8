#include "server/discovery/join_advice.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/platform/log.h"

_Static_assert((int)JOIN_WAY_COUNT <= (int)ADVICE_LINES_MAX, "each way in needs a line");

static const char *const SUBJECTS[JOIN_WAY_COUNT] = {
    [JOIN_BY_LAN] = "friends on this network",
    [JOIN_BY_INTERNET] = "friends on the internet",
    [JOIN_BY_DIRECTORY] = "friends who use the directory",
};

/* Returns whether the sentence has changed. */
__attribute__((format(printf, 3, 0))) static bool set_line(JoinAdvice *advice, JoinWay way,
                                                           const char *format, va_list arguments)
{
    Error rest;
    error_set_list(&rest, format, arguments);
    char line[ADVICE_LINE_SIZE];
    snprintf(line, sizeof line, "%s %s", SUBJECTS[way], rest.text);
    bool changed = strcmp(line, advice->lines[way]) != 0;
    memcpy(advice->lines[way], line, sizeof line);
    return changed;
}

void join_advice_set(JoinAdvice *advice, JoinWay way, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool changed = set_line(advice, way, format, arguments);
    va_end(arguments);
    if (changed)
        log_info("%s", advice->lines[way]);
}

void join_advice_warn(JoinAdvice *advice, JoinWay way, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool changed = set_line(advice, way, format, arguments);
    va_end(arguments);
    if (changed)
        log_warning("%s", advice->lines[way]);
}
