/* A player's key or address, as bans, mutes and the allow-list name them. Each is kept in one
 * spelling, so that two can be compared as text. */
#pragma once

#include "common/base/error.h"
#include "proto/link/identity.h"

typedef struct {
    char text[PUBLIC_KEY_TEXT_SIZE];
} Who;

/* Accepts a key, or an IPv4 address with or without a port. */
bool who_parse(Who *who, const char *text, Error *error);

bool who_equal(const Who *a, const Who *b);
bool who_is_key(const Who *who);

/* Whether `who` is among the words of `list`. */
bool who_is_listed(const Who *who, const char *list);
