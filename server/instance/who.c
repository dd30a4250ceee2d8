#include "server/instance/who.h"

#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/whitespace.h"
#include "proto/codec/limits.h"
#include "proto/link/server_address.h"

#define NAME_PREFIX "name:"

enum {
    ALL_BITS = IP_BYTES * CHAR_BIT,
    V4_OFFSET_BITS = ALL_BITS - 32,
    V6_SUBSCRIBER_BITS = 64,
    WIDEST_RANGE_BITS = 8, /* anything wider is taken for a mistake */
    NAME_HASH_BYTES = 16,
};

Who who_of_key(const PublicKey *key)
{
    Who who;
    public_key_to_text(key, who.text);
    return who;
}

Who who_of_range(IpRange range)
{
    int written_bits = range.prefix_bits - (ip_is_v4(range.ip) ? V4_OFFSET_BITS : 0);
    for (int bit = range.prefix_bits; bit < ALL_BITS; bit++)
        range.ip.bytes[bit / CHAR_BIT] &= (uint8_t) ~(0x80 >> bit % CHAR_BIT);
    char text[IP_TEXT_SIZE];
    Who who;
    if (range.prefix_bits == ALL_BITS)
        ip_to_text(range.ip, who.text);
    else
        snprintf(who.text, sizeof who.text, "%s/%d", ip_to_text(range.ip, text), written_bits);
    return who;
}

Who who_of_address(IpAddress ip)
{
    bool is_whole = ip_is_v4(ip) || ip_is_loopback(ip);
    return who_of_range((IpRange){ip, is_whole ? ALL_BITS : V6_SUBSCRIBER_BITS});
}

/* A folded name can be longer than a key, so it is hashed. */
Who who_of_name(const char *name)
{
    char folded[FOLDED_NAME_SIZE];
    name_fold(name, folded);
    uint8_t hash[NAME_HASH_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)folded, strlen(folded), NULL, 0);
    Who who = {NAME_PREFIX};
    sodium_bin2hex(who.text + strlen(NAME_PREFIX), 2 * sizeof hash + 1, hash, sizeof hash);
    return who;
}

static bool read_address(IpAddress *ip, const char *text)
{
    ServerAddress pasted;
    const char *rest = server_address_read(&pasted, text, DEFAULT_PORT);
    return rest && ip_from_text(ip, pasted.host) && server_address_is_end(rest + (*rest == '/'));
}

static bool parse_range(Who *who, IpRange range, Error *error)
{
    bool is_v4 = ip_is_v4(range.ip);
    if (range.prefix_bits - (is_v4 ? V4_OFFSET_BITS : 0) < WIDEST_RANGE_BITS)
        return error_set(error, "a range may be no wider than /%d", WIDEST_RANGE_BITS);
    *who = is_v4 || range.prefix_bits < V6_SUBSCRIBER_BITS ? who_of_range(range)
                                                           : who_of_address(range.ip);
    return true;
}

bool who_parse(Who *who, const char *text, Error *error)
{
    PublicKey key;
    IpRange range;
    if (public_key_from_text(&key, text))
        *who = who_of_key(&key);
    else if (read_address(&range.ip, text))
        *who = who_of_address(range.ip);
    else if (ip_range_from_text(&range, whitespace_skip(text)))
        return parse_range(who, range, error);
    else
        return error_set(error, "'%.80s' is neither a key (64 hex digits) nor an IP address", text);
    return true;
}

bool who_to_range(const Who *who, IpRange *range)
{
    return ip_range_from_text(range, who->text);
}

bool who_covers(const Who *who, IpAddress ip)
{
    IpRange range;
    return who_to_range(who, &range) && ip_is_v4(range.ip) == ip_is_v4(ip) &&
           ip_range_contains(range, ip);
}

bool who_is_listed(const Who *key, const IpAddress *ip, const char *list)
{
    for (char word[SERVER_ADDRESS_TEXT_SIZE]; word_list_next(&list, word, sizeof word);) {
        Who listed;
        if (who_parse(&listed, word, &(Error){0}) &&
            (who_equal(&listed, key) || (ip && who_covers(&listed, *ip))))
            return true;
    }
    return false;
}

bool who_equal(const Who *a, const Who *b)
{
    return strcmp(a->text, b->text) == 0;
}

bool who_is_key(const Who *who)
{
    return public_key_from_text(&(PublicKey){0}, who->text);
}

bool who_is_name(const Who *who)
{
    return strncmp(who->text, NAME_PREFIX, strlen(NAME_PREFIX)) == 0;
}
