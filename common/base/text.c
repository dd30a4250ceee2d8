#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    TYPED_NAME_BYTES_MAX = 1024,
    BRAILLE_BLANK = 0x2800, /* draws nothing, yet Unicode does not call it ignorable */
};

/* The result is the caller's to free. NULL if `text` is not UTF-8. */
static char *normalise(const char *text, utf8proc_option_t options)
{
    utf8proc_uint8_t *result = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &result,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                     options);
    return (char *)result;
}

/* The length of the first character, or a negative number if it is not UTF-8. */
static int decode(const char *text, size_t size, int32_t *character)
{
    return (int)utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size, character);
}

static bool is_plain(int32_t character)
{
    const utf8proc_property_t *property = utf8proc_get_property(character);
    bool reorders = (character >= 0x202a && character <= 0x202e) ||
                    (character >= 0x2066 && character <= 0x2069);
    return !reorders && property->category != UTF8PROC_CATEGORY_CC &&
           property->category != UTF8PROC_CATEGORY_ZL && property->category != UTF8PROC_CATEGORY_ZP;
}

static bool is_blank(int32_t character)
{
    return utf8proc_category_string(character)[0] == 'Z' || character == BRAILLE_BLANK ||
           (character >= '\t' && character <= '\r');
}

/* Drops control, format, private and unassigned characters, and spare blanks, in place. */
static void keep_visible(char *text)
{
    char *out = text;
    const char *end = text + strlen(text);
    bool gap = false;
    for (const char *in = text; in < end;) {
        int32_t character;
        int length = decode(in, (size_t)(end - in), &character);
        if (is_blank(character)) {
            gap = out > text;
        } else if (utf8proc_category_string(character)[0] != 'C' &&
                   !utf8proc_get_property(character)->ignorable) {
            if (gap)
                *out++ = ' ';
            gap = false;
            memmove(out, in, (size_t)length);
            out += length;
        }
        in += length;
    }
    *out = '\0';
}

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

bool name_clean(const char *typed, char name[NAME_SIZE])
{
    char *visible = strlen(typed) <= TYPED_NAME_BYTES_MAX ? normalise(typed, 0) : NULL;
    if (visible)
        keep_visible(visible);
    /* Normalise again: a dropped character may have separated a letter from its accent. */
    char *clean = visible ? normalise(visible, 0) : NULL;
    bool ok = clean && clean[0] && strlen(clean) < NAME_SIZE &&
              count_characters(clean) <= NAME_CHARACTERS_MAX;
    snprintf(name, NAME_SIZE, "%s", ok ? clean : "");
    free(visible);
    free(clean);
    return ok;
}

void name_fold(const char *name, char folded[FOLDED_NAME_SIZE])
{
    char *result = normalise(name, UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    if (result)
        keep_visible(result);
    snprintf(folded, FOLDED_NAME_SIZE, "%s", result ? result : "");
    free(result);
}

bool name_equal(const char *a, const char *b)
{
    char first[FOLDED_NAME_SIZE], second[FOLDED_NAME_SIZE];
    name_fold(a, first);
    name_fold(b, second);
    return strcmp(first, second) == 0;
}

bool text_is_plain(const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        int32_t character;
        int length = decode(text + at, size - at, &character);
        if (length < 0 || !is_plain(character))
            return false;
        at += (size_t)length;
    }
    return true;
}

size_t text_valid_length(const char *text, size_t size)
{
    size_t at = 0;
    int32_t character;
    for (int length; at < size && (length = decode(text + at, size - at, &character)) > 0;)
        at += (size_t)length;
    return at;
}

char *text_make_plain(const char *text, char *out, size_t capacity)
{
    size_t used = 0;
    for (const char *end = text + strlen(text); text < end;) {
        int32_t character;
        int length = decode(text, (size_t)(end - text), &character);
        bool plain = length > 0 && is_plain(character);
        size_t size = plain ? (size_t)length : 1;
        if (used + size >= capacity)
            break;
        memmove(out + used, plain ? text : "?", size);
        used += size;
        text += length > 0 ? length : 1;
    }
    out[used] = '\0';
    return out;
}
