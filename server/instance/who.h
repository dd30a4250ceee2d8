/* A key, an address, a range of addresses or a name, as the access control lists hold them. Each is
 * kept in one spelling, so that two can be compared as text. */
#pragma once

#include "common/base/error.h"
#include "proto/link/identity.h"
#include "proto/link/ip_range.h"

typedef struct {
    char text[PUBLIC_KEY_TEXT_SIZE];
} Who;

Who who_of_key(const PublicKey *key);

/* An IPv6 address stands for its whole network, such as 2001:db8:0:1::/64, since its owner may use
 * any address in that. */
Who who_of_address(IpAddress ip);

/* The bits after the prefix are ignored. */
Who who_of_range(IpRange range);

/* Stands for whoever first logs in under this clean name, in any letter case. */
Who who_of_name(const char *name);

/* Accepts a key, an IP address with or without a port, or a range such as 192.0.2.0/24. */
bool who_parse(Who *who, const char *text, Error *error);

bool who_equal(const Who *a, const Who *b);
bool who_is_key(const Who *who);
bool who_is_name(const Who *who);

/* Whether it is an address or a range, and which. */
bool who_to_range(const Who *who, IpRange *range);

static inline bool who_is_address(const Who *who)
{
    return !who_is_key(who) && !who_is_name(who);
}

/* Whether `who` is this address, or a range that holds it. */
bool who_covers(const Who *who, IpAddress ip);

/* Whether a word of `list` is this key, or covers this address. `ip` may be NULL. */
bool who_is_listed(const Who *key, const IpAddress *ip, const char *list);
