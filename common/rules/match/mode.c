#include "common/rules/match/mode.h"

#define KEY(constant, key, title, shown_as, summary) key,
#define TITLE(constant, key, title, shown_as, summary) title,
#define SHOWN_AS(constant, key, title, shown_as, summary) shown_as,
#define SUMMARY(constant, key, title, shown_as, summary) summary,

const char *const MODE_KEYS[MODE_COUNT] = {SERVER_MODES(KEY)};
const char *const MODE_TITLES[MODE_COUNT] = {SERVER_MODES(TITLE)};
const ServerMode MODE_SHOWN_AS[MODE_COUNT] = {SERVER_MODES(SHOWN_AS)};
const char *const MODE_SUMMARIES[MODE_COUNT] = {SERVER_MODES(SUMMARY)};
