#include "client/app/wording.h"

#include <SDL.h>
#include <stdio.h>

Words words_format(const char *format, ...)
{
    Words words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

Words words_capitals(const char *text)
{
    Words words = words_format("%s", text);
    SDL_strupr(words.text);
    return words;
}

static Words grouped(uint64_t number)
{
    Words lower = {""};
    for (; number >= 1000; number /= 1000)
        lower = words_format(",%03d%s", (int)(number % 1000), lower.text);
    return words_format("%d%s", (int)number, lower.text);
}

static uint64_t magnitude(int64_t number)
{
    return number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
}

Words words_whole_credits(int64_t tenths)
{
    return words_format("%s%s", tenths < 0 ? "-" : "", grouped(magnitude(tenths) / 10).text);
}

Words words_credits(int64_t tenths)
{
    return words_format("%s.%d", words_whole_credits(tenths).text, (int)(magnitude(tenths) % 10));
}

Words words_gain(int64_t tenths)
{
    return words_format("%s%s", tenths > 0 ? "+" : "", words_credits(tenths).text);
}

Words words_distance(int tenths)
{
    return words_format("%d.%d LY", tenths / 10, tenths % 10);
}

Words words_units(Good good, int units)
{
    return units ? words_format("%d %s", units, good_unit(good)) : (Words){"-"};
}

Words words_clock(int seconds)
{
    if (seconds < 3600)
        return words_format("%d:%02d", seconds / 60, seconds % 60);
    return words_format("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

Words words_count(int count, const char *noun)
{
    return words_format("%d %s%s", count, noun, count == 1 ? "" : "s");
}

Words words_registration(Registration registration)
{
    Words words;
    registration_print(registration, words.text);
    return words;
}

const char *words_mount(View mount)
{
    static const char *const NAMES[VIEW_COUNT] = {"Front", "Rear", "Left", "Right"};
    return NAMES[mount % VIEW_COUNT];
}
