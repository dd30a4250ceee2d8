#include "common/platform/log.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/console.h"

enum { MESSAGE_SIZE = 1024, PREFIX_SIZE = 64 };

typedef enum { PRIORITY_WARNING = 4, PRIORITY_INFO = 6 } Priority; /* syslog's numbers */

static atomic_int lines_dropped;

static bool queue_line(Priority priority, const char *message)
{
    char line[PREFIX_SIZE + MESSAGE_SIZE];
    if (console_is_journal())
        snprintf(line, sizeof line, "<%d>%s\n", (int)priority, message);
    else
        snprintf(line, sizeof line, "%s %s%s\n", time_format_utc(unix_time_s(), TIME_ISO).text,
                 priority == PRIORITY_WARNING ? "warning: " : "", message);
    return console_write(line);
}

/* Returns false if there is a gap in the log that could not yet be reported. */
static bool report_dropped_lines(void)
{
    int count = atomic_exchange(&lines_dropped, 0);
    if (count == 0)
        return true;
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message, "%d lines were dropped while the log was not being read",
             count);
    bool queued = queue_line(PRIORITY_WARNING, message);
    if (!queued)
        lines_dropped += count;
    return queued;
}

__attribute__((format(printf, 2, 0))) static void write_line(Priority priority, const char *format,
                                                             va_list arguments)
{
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    text_make_plain(message, message, sizeof message);
    if (!report_dropped_lines() || !queue_line(priority, message))
        lines_dropped++;
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(PRIORITY_INFO, format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(PRIORITY_WARNING, format, arguments);
    va_end(arguments);
}

void log_info_lines(const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        log_info("%.*s", length, text);
        text += length + (text[length] == '\n');
    }
}
