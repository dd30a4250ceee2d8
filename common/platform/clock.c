#include "common/platform/clock.h"

#include <ctype.h>
#include <string.h>

#include "common/platform/os.h"

/* Each letter stands for one digit of the field with that index in FIELD_LETTERS. */
static const char FIELD_LETTERS[] = "ymdhns";
static const char *const PATTERNS[] = {
    [TIME_ISO] = "yyyy-mm-ddThh:nn:ssZ",
    [TIME_ISO_IN_NAME] = "yyyy-mm-ddThhnnssZ",
    [TIME_COMPACT] = "yyyymmdd-hhnnss",
};

enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, FIELD_COUNT };

uint64_t monotonic_ns(void)
{
    return uv_hrtime();
}

double monotonic_s(void)
{
    return (double)uv_hrtime() / 1e9;
}

double process_cpu_s(void)
{
    uv_rusage_t usage = {0};
    uv_getrusage(&usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

void sleep_ms(int milliseconds)
{
    uv_sleep((unsigned)milliseconds);
}

int64_t unix_time_s(void)
{
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    return now.tv_sec;
}

static TimeText format_calendar(struct tm calendar, TimeFormat format)
{
    int fields[FIELD_COUNT] = {calendar.tm_year + 1900, calendar.tm_mon + 1, calendar.tm_mday,
                               calendar.tm_hour,        calendar.tm_min,     calendar.tm_sec};
    TimeText time = {""};
    const char *pattern = PATTERNS[format];
    for (size_t i = strlen(pattern); i-- > 0;) {
        const char *letter = strchr(FIELD_LETTERS, pattern[i]);
        time.text[i] = pattern[i];
        if (letter) {
            time.text[i] = (char)('0' + fields[letter - FIELD_LETTERS] % 10);
            fields[letter - FIELD_LETTERS] /= 10;
        }
    }
    return time;
}

TimeText time_format_utc(int64_t unix_s, TimeFormat format)
{
    return format_calendar(os_calendar((time_t)unix_s, false), format);
}

TimeText time_format_local(int64_t unix_s, TimeFormat format)
{
    return format_calendar(os_calendar((time_t)unix_s, true), format);
}

/* Years are counted from March, so that the leap day comes last. */
static int64_t days_since_1970(int year, int month, int day)
{
    enum { DAYS_FROM_YEAR_0_TO_1970 = 719468 };
    int years = year - (month <= 2), months = (month + 9) % 12;
    int64_t days = 365LL * years + years / 4 - years / 100 + years / 400;
    return days + (153 * months + 2) / 5 + day - 1 - DAYS_FROM_YEAR_0_TO_1970;
}

const char *time_parse_utc(const char *text, TimeFormat format, int64_t *unix_s)
{
    int fields[FIELD_COUNT] = {0};
    const char *pattern = PATTERNS[format];
    size_t length = strlen(pattern);
    for (size_t i = 0; i < length; i++) {
        const char *letter = strchr(FIELD_LETTERS, pattern[i]);
        if (letter ? !isdigit((unsigned char)text[i]) : text[i] != pattern[i])
            return NULL;
        if (letter)
            fields[letter - FIELD_LETTERS] = 10 * fields[letter - FIELD_LETTERS] + text[i] - '0';
    }
    int64_t days = days_since_1970(fields[YEAR], fields[MONTH], fields[DAY]);
    int64_t seconds = ((days * 24 + fields[HOUR]) * 60 + fields[MINUTE]) * 60 + fields[SECOND];
    /* A date such as 31 February does not come back the same. */
    if (strncmp(time_format_utc(seconds, format).text, text, length) != 0)
        return NULL;
    *unix_s = seconds;
    return text + length;
}
