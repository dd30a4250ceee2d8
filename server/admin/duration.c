#include "server/admin/duration.h"

#include <stdlib.h>
#include <string.h>

enum { MINUTE_S = 60, HOUR_S = 60 * MINUTE_S, DAY_S = 24 * HOUR_S, DAYS_MAX = 3650 };

bool duration_parse(const char *text, int64_t *seconds, Error *error)
{
    static const char UNITS[] = "smhdw";
    static const int UNIT_SECONDS[] = {1, MINUTE_S, HOUR_S, DAY_S, 7 * DAY_S};
    size_t digits = strspn(text, "0123456789");
    const char *unit = text[digits] && !text[digits + 1] ? strchr(UNITS, text[digits]) : NULL;
    if (digits == 0 || !unit)
        return error_set(error, "'%.64s' is not a length of time such as 90s, 15m, 2h or 7d", text);
    double length_s = (double)strtoll(text, NULL, 10) * UNIT_SECONDS[unit - UNITS];
    if (length_s < 1 || length_s > (double)DAYS_MAX * DAY_S)
        return error_set(error, "a length of time is from 1s to %dd", DAYS_MAX);
    *seconds = (int64_t)length_s;
    return true;
}
