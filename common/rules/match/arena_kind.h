/* What stands in the place where a match is fought. */
#pragma once

typedef enum {
    ARENA_OPEN,
    ARENA_ASTEROIDS,
    ARENA_STATION,
    ARENA_SUN,
    ARENA_RANDOM, /* one of those above, drawn for each round */
    ARENA_KIND_COUNT,
} ArenaKind;

/* As settings spell them. */
extern const char *const ARENA_KEYS[ARENA_KIND_COUNT];
