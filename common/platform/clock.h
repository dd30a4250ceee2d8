/* The system's clocks.
 *
 * Time-outs, schedules and intervals use the monotonic clock, which only moves forward. The
 * calendar clock can step either way at any moment, so it is only for dates that are stored or
 * shown. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Since an arbitrary moment. */
uint64_t monotonic_ns(void);
double monotonic_s(void);

/* The processor time that this process has used. */
double process_cpu_s(void);

void sleep_ms(int milliseconds);

/* The calendar clock: seconds since 1970, UTC. */
int64_t unix_time_s(void);

typedef enum {
    TIME_ISO,         /* 1984-09-20T12:00:00Z */
    TIME_ISO_IN_NAME, /* 1984-09-20T120000Z, since a file's name cannot hold a colon everywhere */
    TIME_COMPACT,     /* 19840920-120000 */
} TimeFormat;

typedef struct {
    char text[32];
} TimeText;

TimeText time_format_utc(int64_t unix_s, TimeFormat format);
TimeText time_format_local(int64_t unix_s, TimeFormat format);

/* Reads what time_format_utc() writes. Returns the rest of the text, or null if it does not start
 * with a real date and time in that format. */
const char *time_parse_utc(const char *text, TimeFormat format, int64_t *unix_s);
