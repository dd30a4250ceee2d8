#include "server/instance/who.h"

#include <stdio.h>
#include <string.h>

#include "common/base/whitespace.h"
#include "proto/codec/limits.h"
#include "proto/link/server_address.h"

#define NETWORK_SUFFIX "/64"

Who who_of_address(IpAddress ip)
{
    char text[IP_TEXT_SIZE];
    Who who;
    if (ip_is_v4(ip) || ip_is_loopback(ip))
        ip_to_text(ip, who.text);
    else
        snprintf(who.text, sizeof who.text, "%s" NETWORK_SUFFIX,
                 ip_to_text(ip_subscriber(ip), text));
    return who;
}

static bool read_address(IpAddress *ip, const char *text)
{
    ServerAddress pasted;
    const char *rest = server_address_read(&pasted, text, DEFAULT_PORT);
    if (!rest || !ip_from_text(ip, pasted.host))
        return false;
    if (!ip_is_v4(*ip) && strncmp(rest, NETWORK_SUFFIX, strlen(NETWORK_SUFFIX)) == 0)
        rest += strlen(NETWORK_SUFFIX);
    return server_address_is_end(rest + (*rest == '/'));
}

bool who_parse(Who *who, const char *text, Error *error)
{
    PublicKey key;
    IpAddress ip;
    if (public_key_from_text(&key, text))
        public_key_to_text(&key, who->text);
    else if (read_address(&ip, text))
        *who = who_of_address(ip);
    else
        return error_set(error, "'%.80s' is neither a key (64 hex digits) nor an IP address", text);
    return true;
}

bool who_is_listed(const Who *who, const char *list)
{
    while (*list) {
        int length = (int)word_list_word_length(list);
        char word[SERVER_ADDRESS_TEXT_SIZE];
        snprintf(word, sizeof word, "%.*s", length, list);
        Who listed;
        if (who_parse(&listed, word, &(Error){0}) && who_equal(&listed, who))
            return true;
        list = word_list_skip_gap(list + length);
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
