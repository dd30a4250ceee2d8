#include "common/rules/match/arena_kind.h"

const char *const ARENA_KEYS[ARENA_KIND_COUNT] = {"open", "asteroids", "station", "sun", "random"};
