#include "server/instance/who.h"

#include <stdio.h>
#include <string.h>

#include "common/base/whitespace.h"
#include "proto/link/address.h"
#include "proto/link/server_address.h"

bool who_parse(Who *who, const char *text, Error *error)
{
    PublicKey key;
    ServerAddress pasted;
    IpAddress ip;
    if (public_key_from_text(&key, text))
        public_key_to_text(&key, who->text);
    else if (server_address_parse(&pasted, text) && ip_from_text(&ip, pasted.host) && ip_is_v4(ip))
        ip_to_text(ip, who->text);
    else
        return error_set(error, "'%.80s' is neither a key (64 hex digits) nor an IPv4 address",
                         text);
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
