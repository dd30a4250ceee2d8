/* Text that people type: names, and anything bound for a log, a terminal or another player. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/name.h"

enum { FOLDED_NAME_SIZE = 4 * NAME_SIZE };

/* A typed name as it is shown and stored: NFKC, without invisible characters, its spaces trimmed
 * and collapsed. False if it is not UTF-8, or if nothing or too much is left. */
bool name_clean(const char *typed, char name[NAME_SIZE]);

/* Two clean names are the same name when their folds are equal. */
void name_fold(const char *name, char folded[FOLDED_NAME_SIZE]);
bool name_equal(const char *a, const char *b);

/* Whether `size` bytes are UTF-8 without control characters, line breaks or direction overrides. */
bool text_is_plain(const char *text, size_t size);

/* How many of `size` bytes come before the first that is not part of a whole UTF-8 character. */
size_t text_valid_length(const char *text, size_t size);

/* Copies any bytes as plain text, with '?' for what is not, cut at a whole character to fit.
 * Returns `out`, which may be `text` itself. */
char *text_make_plain(const char *text, char *out, size_t capacity);
