/* The ways in which commanders share a universe. A host may switch off each of them. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool markets, events, news, gifts, mail, friends;
} CommunityRules;
