#include "common/platform/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

#include "proto/codec/text.h"

enum { LINE_SIZE = 1024 };

/* JOURNAL_STREAM is inherited, so it must name this very stream: "device:inode". */
static bool output_is_journal(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat output;
    char *colon = NULL;
    return stream && fstat(STDOUT_FILENO, &output) == 0 &&
           strtoull(stream, &colon, 10) == output.st_dev && *colon == ':' &&
           strtoull(colon + 1, NULL, 10) == output.st_ino;
}

__attribute__((format(printf, 2, 0))) static void write_line(int priority, const char *format,
                                                             va_list arguments)
{
    char line[LINE_SIZE];
    vsnprintf(line, sizeof line, format, arguments);
    text_make_plain(line, line, sizeof line);
    if (output_is_journal()) {
        printf("<%d>%s\n", priority, line);
    } else {
        char stamp[sizeof "1984-09-20T12:00:00Z"];
        time_t now = time(NULL);
        strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
        printf("%s %s%s\n", stamp, priority == LOG_WARNING ? "warning: " : "", line);
    }
    fflush(stdout);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(LOG_INFO, format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(LOG_WARNING, format, arguments);
    va_end(arguments);
}
