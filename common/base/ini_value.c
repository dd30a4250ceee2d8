#include "common/base/ini_value.h"

#include <ctype.h>
#include <string.h>

#include "common/base/whitespace.h"

#define TRIPLE_QUOTE "\"\"\""

enum { TRIPLE_LENGTH = 3 };

/* The ';' that starts a comment, or else the end of the text. */
static const char *find_comment(const char *text)
{
    const char *at = text;
    while (*at && !(*at == ';' && at > text && isspace((unsigned char)at[-1])))
        at++;
    return at;
}

static bool comment_follows(const char *text)
{
    const char *next = whitespace_skip(text);
    return *next == ';' && next > text && isspace((unsigned char)next[-1]);
}

/* The first quote that has a comment straight after it, or null. */
static const char *find_quote_before_comment(const char *text)
{
    const char *quote = strchr(text, '"');
    while (quote && !comment_follows(quote + 1))
        quote = strchr(quote + 1, '"');
    return quote;
}

static bool is_triple_quoted(const char *text, size_t length)
{
    return length > (size_t)2 * TRIPLE_LENGTH && strncmp(text, TRIPLE_QUOTE, TRIPLE_LENGTH) == 0 &&
           strcmp(text + length - TRIPLE_LENGTH, TRIPLE_QUOTE) == 0 &&
           find_quote_before_comment(text + TRIPLE_LENGTH);
}

/* In `"a" ;b"`, the last quote may be the one that was meant to close the value. */
static bool ends_with_unpaired_quote(const char *comment)
{
    size_t quotes = 0, length = 0;
    for (; comment[length]; length++)
        quotes += comment[length] == '"';
    return quotes % 2 == 1 && comment[length - 1] == '"';
}

static IniValue quoted_value(const char *opening, const char *closing)
{
    const char *rest = whitespace_skip(closing + 1), *comment = rest + (*rest != '\0');
    return (IniValue){opening, (size_t)(closing + 1 - opening), ends_with_unpaired_quote(comment),
                      comment};
}

static bool parse_plain(const char *written, IniValue *value, Error *error)
{
    const char *end = find_comment(written), *start = whitespace_skip(written);
    *value = (IniValue){start, (size_t)(end - start), *end != '\0', end + (*end != '\0')};
    const char *hash = strstr(start, " # ");
    return !hash || hash + 2 >= end ||
           error_set(error, "start a comment after a value with ';', or put a value that "
                            "holds ' # ' in double quotes");
}

bool ini_value_parse(const char *written, IniValue *value, Error *error)
{
    const char *start = whitespace_skip(written);
    size_t length = strlen(start);
    if (*start != '"')
        return parse_plain(written, value, error);
    if (is_triple_quoted(start, length)) {
        *value = (IniValue){start + 2, length - 4, .comment = ""};
        return true;
    }
    const char *closing = find_quote_before_comment(start + 1), *last = strrchr(start + 1, '"');
    if (!last)
        return error_set(error, "no closing quote");
    if (!closing && last[1] && strchr(start + 1, '"') < find_comment(start))
        return parse_plain(written, value, error); /* such as: "Ace" Rimmer */
    if (!closing && last[1] && !strchr(";#", *whitespace_skip(last + 1)))
        return error_set(error, "there is text after the closing quote");
    *value = quoted_value(start, closing ? closing : last);
    return true;
}

void ini_value_quote(const char *text, TextBuffer *output)
{
    const char *quote = find_quote_before_comment(text) ? TRIPLE_QUOTE : "\"";
    text_buffer_printf(output, "%s%s%s", quote, text, quote);
}
