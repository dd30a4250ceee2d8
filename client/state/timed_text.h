/* A line of text that shows for a while and then fades. A zeroed one never shows. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char text[256];
    double since_s;
} TimedText;

void timed_text_set(TimedText *line, double now_s, const char *format, ...) PRINTF_LIKE(3);
void timed_text_vset(TimedText *line, double now_s, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

/* 1 for most of `life_s`, then fading to 0. */
double timed_text_opacity(const TimedText *line, double now_s, double life_s);
