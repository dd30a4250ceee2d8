/* Splits a command that was typed in the game into words, as a shell does for witchspace-ctl. */
#pragma once

#include <stddef.h>

#include "proto/messages/flight.h"

enum { COMMAND_WORDS_MAX = LINE_SIZE };

/* It starts as all zeros, and must not be moved. */
typedef struct {
    char *words[COMMAND_WORDS_MAX + 1]; /* ends with null */
    int count;
    char text[3 * LINE_SIZE];
    size_t used;
} CommandLine;

/* Adds the words of a line of up to LINE_SIZE bytes. Double quotes around several words keep them
 * together. Any other quote is an ordinary character. */
void command_line_split(CommandLine *line, const char *text);

/* Adds one word, unless it is empty or there is no room. */
void command_line_add(CommandLine *line, const char *word, size_t length);
