/* What looks like nothing: spaces, and the no-break spaces and invisible marks that come along
 * with text that is copied from a web page, a chat or a word processor. */
#pragma once

#include <stddef.h>

const char *blanks_skip(const char *text);

/* The bytes before the first blank, comma or end: one word of a list. */
size_t blanks_word_length(const char *text);

/* Past the blanks and commas between such words. */
const char *blanks_skip_gap(const char *text);

/* How many of the first `length` bytes are left without the blanks that end them. */
size_t blanks_trim_end(const char *text, size_t length);
