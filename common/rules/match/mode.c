#include "common/rules/match/mode.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/suggestion.h"

#define KEY(constant, key, title, shown_as, summary) key,
#define TITLE(constant, key, title, shown_as, summary) title,
#define SHOWN_AS(constant, key, title, shown_as, summary) shown_as,
#define SUMMARY(constant, key, title, shown_as, summary) summary,

const char *const MODE_KEYS[MODE_COUNT] = {SERVER_MODES(KEY)};
const char *const MODE_TITLES[MODE_COUNT] = {SERVER_MODES(TITLE)};
const ServerMode MODE_SHOWN_AS[MODE_COUNT] = {SERVER_MODES(SHOWN_AS)};
const char *const MODE_SUMMARIES[MODE_COUNT] = {SERVER_MODES(SUMMARY)};

bool match_mode_parse(const char *key, ServerMode *mode, Error *error)
{
    Suggestion suggestion = {.typed = key};
    for (*mode = 0; *mode < MODE_COUNT; ++*mode) {
        if (*mode == MODE_UNIVERSE)
            continue;
        if (strcasecmp(key, MODE_KEYS[*mode]) == 0)
            return true;
        suggestion_consider(&suggestion, MODE_KEYS[*mode]);
    }
    return error_set(error, "'%.32s' is not a kind of match; did you mean %s?", key,
                     suggestion.best);
}

int mode_list_parse(const char *keys, ServerMode modes[ROTATION_MAX], Error *error)
{
    int count = 0, length;
    char key[32];
    for (; sscanf(keys, "%31s%n", key, &length) == 1; keys += length)
        if (count < ROTATION_MAX && !match_mode_parse(key, &modes[count++], error))
            return -1;
    return count;
}
