/* Finds what a mistyped word was meant to be: start from `Nearest nearest = {.typed = word};`,
 * offer every valid word, and read `best`. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *typed;
    const char *best;
    int edits; /* letters to add, drop or change, ignoring case */
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

/* Whether `best` is close enough to suggest a typo rather than a different word. */
bool nearest_is_likely(const Nearest *nearest);
