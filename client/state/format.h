/* Formats numbers and short phrases for the player. Each result is returned by value, so that it
 * can be used as an argument: format_credits(cash).text. */
#pragma once

#include "common/base/error.h"
#include "common/rules/career/commander.h"

enum { UNITS_PER_KM = 1000 };

typedef struct {
    char text[256];
} ShortText;

ShortText format_text(const char *format, ...) PRINTF_LIKE(1);
ShortText format_upper(const char *text);

/* "1,234.5", "+12.0" and "16,200", all without the unit. */
ShortText format_credits(int64_t tenths);
ShortText format_gain(int64_t tenths);
ShortText format_whole_credits(int64_t tenths);

/* "3.6 LY". */
ShortText format_distance(int tenths);

/* A distance in flight: "1.2 km" or "340 km". */
ShortText format_range(double units);

/* "12 t" or "3 kg"; "-" for none. */
ShortText format_units(Good good, int units);

/* "4:07" or "1:04:07". */
ShortText format_clock(int seconds);

/* A rough length of time: "5 min", "23 h" or "3 days". */
ShortText format_duration(int64_t seconds);

/* "1 jump", "2 jumps". */
ShortText format_count(int count, const char *noun);

ShortText format_registration(Registration registration);

/* "Front". */
const char *mount_name(View mount);
