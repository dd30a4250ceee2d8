#include "common/base/whitespace.h"

#include <string.h>

#include "common/base/util.h"

/* The length in bytes of the whitespace character that `text` starts with, or 0. */
static size_t whitespace_length(const char *text)
{
    static const char *const WHITESPACE[] = {" ",      "\t",     "\r",     "\n",
                                             "\u00A0", "\u2009", "\u200B", "\u200E",
                                             "\u200F", "\u202F", "\u3000", "\uFEFF"};
    for (int i = 0; i < COUNT_OF(WHITESPACE); i++)
        if (strncmp(text, WHITESPACE[i], strlen(WHITESPACE[i])) == 0)
            return strlen(WHITESPACE[i]);
    return 0;
}

const char *whitespace_skip(const char *text)
{
    while (whitespace_length(text) > 0)
        text += whitespace_length(text);
    return text;
}

size_t word_list_word_length(const char *text)
{
    size_t length = 0;
    while (text[length] && text[length] != ',' && whitespace_length(text + length) == 0)
        length++;
    return length;
}

const char *word_list_skip_gap(const char *text)
{
    text = whitespace_skip(text);
    while (*text == ',')
        text = whitespace_skip(text + 1);
    return text;
}

bool word_list_next(const char **list, char *word, size_t size)
{
    const char *start = word_list_skip_gap(*list);
    size_t length = word_list_word_length(start), copied = length < size ? length : 0;
    memcpy(word, start, copied);
    word[copied] = '\0';
    *list = start + length;
    return length > 0;
}

size_t whitespace_trim_end(const char *text, size_t length)
{
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        size_t blank = whitespace_length(text + at);
        at += blank > 0 ? blank : 1;
        if (blank == 0)
            kept = at;
    }
    return kept;
}
