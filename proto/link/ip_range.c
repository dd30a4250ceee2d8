#include "proto/link/ip_range.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/base/options.h"

enum { IP_BITS = IP_BYTES * CHAR_BIT, V4_BITS = 32 };

bool ip_range_from_text(IpRange *range, const char *text)
{
    size_t length = strcspn(text, "/");
    char address[IP_TEXT_SIZE];
    if (length >= sizeof address)
        return false;
    snprintf(address, sizeof address, "%.*s", (int)length, text);
    int written_bits = strchr(address, ':') ? IP_BITS : V4_BITS, bits = written_bits;
    if (!ip_from_text(&range->ip, address) ||
        (text[length] && !parse_integer(text + length + 1, 0, written_bits, &bits, &(Error){0})))
        return false;
    range->prefix_bits = IP_BITS - written_bits + bits;
    return true;
}

bool ip_range_contains(IpRange range, IpAddress ip)
{
    int whole_bytes = range.prefix_bits / CHAR_BIT, spare_bits = range.prefix_bits % CHAR_BIT;
    return memcmp(range.ip.bytes, ip.bytes, (size_t)whole_bytes) == 0 &&
           (spare_bits == 0 ||
            (range.ip.bytes[whole_bytes] ^ ip.bytes[whole_bytes]) >> (CHAR_BIT - spare_bits) == 0);
}
