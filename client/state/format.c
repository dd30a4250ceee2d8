#include "client/state/format.h"

#include <ctype.h>
#include <stdio.h>

ShortText format_text(const char *format, ...)
{
    ShortText result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

ShortText format_upper(const char *text)
{
    ShortText result = format_text("%s", text);
    for (char *letter = result.text; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return result;
}

static ShortText group_thousands(uint64_t number)
{
    ShortText lower = {""};
    for (; number >= 1000; number /= 1000)
        lower = format_text(",%03d%s", (int)(number % 1000), lower.text);
    return format_text("%d%s", (int)number, lower.text);
}

static uint64_t magnitude(int64_t number)
{
    return number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
}

ShortText format_whole_credits(int64_t tenths)
{
    return format_text("%s%s", tenths < 0 ? "-" : "", group_thousands(magnitude(tenths) / 10).text);
}

ShortText format_credits(int64_t tenths)
{
    return format_text("%s.%d", format_whole_credits(tenths).text, (int)(magnitude(tenths) % 10));
}

ShortText format_gain(int64_t tenths)
{
    return format_text("%s%s", tenths > 0 ? "+" : "", format_credits(tenths).text);
}

ShortText format_distance(int tenths)
{
    return format_text("%d.%d LY", tenths / 10, tenths % 10);
}

ShortText format_range(double units)
{
    const double whole_from_km = 99.95;
    double km = units / UNITS_PER_KM;
    return format_text("%.*f km", km < whole_from_km, km);
}

ShortText format_units(Good good, int units)
{
    return units ? format_text("%d %s", units, good_unit(good)) : (ShortText){"-"};
}

ShortText format_clock(int seconds)
{
    if (seconds < 3600)
        return format_text("%d:%02d", seconds / 60, seconds % 60);
    return format_text("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

ShortText format_duration(int64_t seconds)
{
    double minutes = fmax(0, (double)seconds / 60), hours = minutes / 60;
    return hours < 1.5  ? format_text("%.0f min", minutes)
           : hours < 48 ? format_text("%.0f h", hours)
                        : format_text("%.0f days", hours / 24);
}

ShortText format_count(int count, const char *noun)
{
    return format_text("%d %s%s", count, noun, count == 1 ? "" : "s");
}

ShortText format_registration(Registration registration)
{
    ShortText result;
    registration_print(registration, result.text);
    return result;
}

const char *mount_name(View mount)
{
    static const char *const NAMES[VIEW_COUNT] = {"Front", "Rear", "Left", "Right"};
    return NAMES[mount % VIEW_COUNT];
}
