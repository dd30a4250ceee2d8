/* Stepping over the characters of UTF-8 text. */
#pragma once

#include <stdbool.h>

static inline bool utf8_continues(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* The place `count` characters on, or the end of the text. */
static inline const char *utf8_skip(const char *text, int count)
{
    for (; *text && count > 0; count--)
        for (text++; utf8_continues(*text);)
            text++;
    return text;
}
