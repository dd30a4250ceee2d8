#include "common/base/suggestion.h"

#include <ctype.h>
#include <string.h>

#include "common/base/util.h"

enum { LETTERS_COMPARED_MAX = 64 };

/* The Levenshtein distance, computed one row of its table at a time. */
static int count_edits(const char *from, const char *to)
{
    int from_length = (int)strnlen(from, LETTERS_COMPARED_MAX);
    int to_length = (int)strnlen(to, LETTERS_COMPARED_MAX);
    int row[LETTERS_COMPARED_MAX + 1] = {0};
    for (int j = 0; j <= to_length; j++)
        row[j] = j;
    for (int i = 0; i < from_length; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < to_length; j++) {
            bool differ = tolower((unsigned char)from[i]) != tolower((unsigned char)to[j]);
            int edits = min_int(diagonal + differ, min_int(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = edits;
        }
    }
    return row[to_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    int edits = count_edits(suggestion->typed, candidate);
    if (!suggestion->best || edits < suggestion->edits) {
        suggestion->best = candidate;
        suggestion->edits = edits;
    }
}

bool suggestion_is_likely(const Suggestion *suggestion)
{
    return suggestion->edits <= (int)strnlen(suggestion->typed, LETTERS_COMPARED_MAX) / 3;
}
