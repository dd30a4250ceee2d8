/* Finds what a mistyped word was meant to be: start from `Nearest nearest = {.typed = word};`,
 * offer every valid word, and read `best`. */
#pragma once

typedef struct {
    const char *typed;
    const char *best;
    int edits; /* letters to add, drop or change, ignoring case */
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);
