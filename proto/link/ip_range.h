/* A range of IP addresses that share their first bits, as in 192.0.2.0/24 or 2001:db8::/64. */
#pragma once

#include "proto/link/address.h"

typedef struct {
    IpAddress ip;
    int prefix_bits; /* of the 128, so an IPv4 range has 96 more than its text says */
} IpRange;

/* An address without a "/" is a range of one. */
bool ip_range_from_text(IpRange *range, const char *text);

bool ip_range_contains(IpRange range, IpAddress ip);
