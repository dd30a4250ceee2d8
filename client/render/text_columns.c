#include "client/render/text_columns.h"

#include <utf8proc.h>

#include "common/base/util.h"

enum {
    ASCII_END = 0x80,
    EMOJI_STYLE_SELECTOR = 0xFE0F,
    REPLACEMENT_CHARACTER = 0xFFFD,
    WIDE_COLUMNS = 2,
};

uint32_t text_take_code_point(const char **text)
{
    utf8proc_int32_t code_point;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &code_point);
    *text += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)code_point : REPLACEMENT_CHARACTER;
}

Cluster text_first_cluster(const char *text)
{
    if ((uint8_t)text[0] < ASCII_END && (uint8_t)text[1] < ASCII_END)
        return (Cluster){text + 1, 1};

    int32_t state = 0, previous = (int32_t)text_take_code_point(&text);
    int columns = utf8proc_charwidth(previous);
    for (const char *next = text; *next; text = next) {
        int32_t code_point = (int32_t)text_take_code_point(&next);
        if (utf8proc_grapheme_break_stateful(previous, code_point, &state))
            break;
        bool widens = code_point == EMOJI_STYLE_SELECTOR ||
                      utf8proc_category(code_point) == UTF8PROC_CATEGORY_MC; /* a spacing mark */
        columns += widens ? 1 : utf8proc_charwidth(code_point);
        previous = code_point;
    }
    return (Cluster){text, clamp_int(columns, 1, WIDE_COLUMNS)};
}

int text_last_cluster_offset(const char *text)
{
    const char *last = text;
    for (const char *at = text; *at; at = text_first_cluster(at).end)
        last = at;
    return (int)(last - text);
}

int text_columns(const char *text)
{
    int columns = 0;
    while (*text) {
        Cluster cluster = text_first_cluster(text);
        columns += cluster.columns;
        text = cluster.end;
    }
    return columns;
}

const char *text_skip_columns(const char *text, int columns)
{
    while (*text) {
        Cluster cluster = text_first_cluster(text);
        columns -= cluster.columns;
        if (columns < 0)
            break;
        text = cluster.end;
    }
    return text;
}

const char *text_last_columns(const char *text, int columns)
{
    for (int excess = text_columns(text) - columns; *text && excess > 0;) {
        Cluster cluster = text_first_cluster(text);
        excess -= cluster.columns;
        text = cluster.end;
    }
    return text;
}
