/* Whitespace in text that people type or paste. It includes the no-break spaces and invisible marks
 * that come with text copied from a web page, a chat or a word processor. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

const char *whitespace_skip(const char *text);

/* For lists whose words are separated by whitespace or commas: the length in bytes of the word that
 * `text` starts with. */
size_t word_list_word_length(const char *text);

/* Skips the whitespace and commas before the next word of such a list. */
const char *word_list_skip_gap(const char *text);

/* Copies out the next word and moves `list` past it, or returns false at the end. A word that does
 * not fit comes out empty, so that part of it is never taken for the whole. */
bool word_list_next(const char **list, char *word, size_t size);

/* The length of the first `length` bytes without their trailing whitespace. */
size_t whitespace_trim_end(const char *text, size_t length);
