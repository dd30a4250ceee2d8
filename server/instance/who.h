/* How bans and the allow-list name somebody: by key or by IPv4 address, each in one spelling. */
#pragma once

#include "common/base/error.h"
#include "proto/link/identity.h"

typedef struct {
    char text[PUBLIC_KEY_TEXT_SIZE];
} Who;

bool who_parse(Who *who, const char *text, Error *error);

/* Whether `who` is among the words of `list`. */
bool who_is_listed(const Who *who, const char *list);

/* Whether what a host typed means this key or address, which goes by this name. Text in the form of
 * a key or an address never means a name, so that nobody can draw a ban by choosing one. */
bool who_is_called(const char *who, const char *name, const char *typed);
