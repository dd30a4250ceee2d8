/* Finds what a mistyped word was meant to be: start from `Suggestion suggestion = {.typed =
 * word};`, offer every valid word, and read `best`. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *typed;
    const char *best;
    int edits; /* letters to add, drop or change, ignoring case */
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

/* Whether `best` is close enough to suggest a typo rather than a different word. */
bool suggestion_is_likely(const Suggestion *suggestion);
