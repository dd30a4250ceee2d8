/* A player's key or address, as bans, mutes and the allow-list name them. Each is kept in one
 * spelling, so that two can be compared as text. */
#pragma once

#include "common/base/error.h"
#include "proto/link/address.h"
#include "proto/link/identity.h"

typedef struct {
    char text[PUBLIC_KEY_TEXT_SIZE];
} Who;

/* An IPv6 address stands for its whole network, such as 2001:db8:0:1::/64, since its owner may use
 * any address in that. */
Who who_of_address(IpAddress ip);

/* Accepts a key, an IP address with or without a port, or an IPv6 network of that size. */
bool who_parse(Who *who, const char *text, Error *error);

bool who_equal(const Who *a, const Who *b);
bool who_is_key(const Who *who);

/* Whether `who` is among the words of `list`. */
bool who_is_listed(const Who *who, const char *list);
