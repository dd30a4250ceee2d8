#include "common/base/blanks.h"

#include <string.h>

#include "common/base/util.h"

/* The length in bytes of the whitespace character that `text` starts with, or 0. */
static size_t blank_length(const char *text)
{
    static const char *const BLANKS[] = {" ",      "\t",     "\r",     "\n",
                                         "\u00A0", "\u2009", "\u200B", "\u200E",
                                         "\u200F", "\u202F", "\u3000", "\uFEFF"};
    for (int i = 0; i < COUNT_OF(BLANKS); i++)
        if (strncmp(text, BLANKS[i], strlen(BLANKS[i])) == 0)
            return strlen(BLANKS[i]);
    return 0;
}

const char *blanks_skip(const char *text)
{
    while (blank_length(text) > 0)
        text += blank_length(text);
    return text;
}

size_t blanks_word_length(const char *text)
{
    size_t length = 0;
    while (text[length] && text[length] != ',' && blank_length(text + length) == 0)
        length++;
    return length;
}

const char *blanks_skip_gap(const char *text)
{
    text = blanks_skip(text);
    while (*text == ',')
        text = blanks_skip(text + 1);
    return text;
}

size_t blanks_trim_end(const char *text, size_t length)
{
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        size_t blank = blank_length(text + at);
        at += blank > 0 ? blank : 1;
        if (blank == 0)
            kept = at;
    }
    return kept;
}
