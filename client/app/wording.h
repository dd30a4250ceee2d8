/* Figures and short phrases as the player reads them. Each comes back by value, so that it can be
 * used in the middle of a call: words_credits(cash).text. */
#pragma once

#include "common/base/error.h"
#include "common/rules/career/commander.h"

typedef struct {
    char text[256];
} Words;

Words words_format(const char *format, ...) PRINTF_LIKE(1);
Words words_capitals(const char *text);

/* "1,234.5", "+12.0" and "16,200", all without the unit. */
Words words_credits(int64_t tenths);
Words words_gain(int64_t tenths);
Words words_whole_credits(int64_t tenths);

/* "3.6 LY". */
Words words_distance(int tenths);

/* "12 t" or "3 kg"; "-" for none. */
Words words_units(Good good, int units);

/* "4:07" or "1:04:07". */
Words words_clock(int seconds);

/* "1 jump", "2 jumps". */
Words words_count(int count, const char *noun);

Words words_registration(Registration registration);

/* "Front". */
const char *words_mount(View mount);
