#include "client/state/timed_text.h"

#include <stdio.h>

#include "common/base/util.h"

static const double FADE_S = 0.5;

void timed_text_vset(TimedText *line, double now_s, const char *format, va_list arguments)
{
    vsnprintf(line->text, sizeof line->text, format, arguments);
    line->since_s = now_s;
}

void timed_text_set(TimedText *line, double now_s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    timed_text_vset(line, now_s, format, arguments);
    va_end(arguments);
}

double timed_text_opacity(const TimedText *line, double now_s, double life_s)
{
    return line->text[0] ? clamp((line->since_s + life_s - now_s) / FADE_S, 0, 1) : 0;
}
