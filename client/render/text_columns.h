/* Measures UTF-8 text in columns, as a terminal does. No font is consulted, so a layout is the same
 * whichever fonts a machine has.
 *
 * The unit is the grapheme cluster: what a reader takes for one character, such as a letter with
 * its accents. Chinese, Japanese, Korean and emoji take two columns, and most others take one. */
#pragma once

#include <stdint.h>

typedef struct {
    const char *end; /* where the next one starts */
    int columns;
} Cluster;

/* Takes one code point off the front of some text. Each broken byte counts as U+FFFD. */
uint32_t text_take_code_point(const char **text);

/* The first cluster of some text that is not empty. */
Cluster text_first_cluster(const char *text);

/* Where the last cluster starts, in bytes. */
int text_last_cluster_offset(const char *text);

int text_columns(const char *text);

/* Where the clusters that fit in so many columns end. */
const char *text_skip_columns(const char *text, int columns);

/* The longest ending of the text that fits in so many columns. */
const char *text_last_columns(const char *text, int columns);
