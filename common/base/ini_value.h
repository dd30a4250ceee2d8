/* The rules for quotes and comments in what follows the '=' of a settings line.
 *
 *     plain text ; a comment          a space and a ';' start a comment
 *     "any ; text" ; a comment        the value ends at a quote before a comment or the line's end
 *     """a quote " ; like this"""     for text that holds a quote, a space and a ';'
 */
#pragma once

#include "common/base/text_buffer.h"

typedef struct {
    /* Both point into the line. The value keeps one pair of quotes, which options_set() removes. */
    const char *text;
    size_t length;
    /* Whether the comment could be part of the value: nothing shows that it was meant as one. */
    bool may_be_cut;
    const char *comment; /* after its ';', or empty */
} IniValue;

/* `written` has no blanks at its end. */
bool ini_value_parse(const char *written, IniValue *value, Error *error);

/* Adds the text in a form that reads back unchanged. */
void ini_value_quote(const char *text, TextBuffer *output);
