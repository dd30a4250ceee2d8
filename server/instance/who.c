#include "server/instance/who.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "common/base/blanks.h"
#include "proto/codec/text.h"
#include "proto/link/server_address.h"

bool who_parse(Who *who, const char *text, Error *error)
{
    PublicKey key;
    ServerAddress pasted;
    struct in_addr address;
    if (public_key_from_text(&key, text))
        public_key_to_text(&key, who->text);
    else if (server_address_parse(&pasted, text) &&
             uv_inet_pton(AF_INET, pasted.host, &address) == 0)
        uv_inet_ntop(AF_INET, &address, who->text, sizeof who->text);
    else
        return error_set(error, "'%.80s' is neither a key (64 hex digits) nor an IPv4 address",
                         text);
    return true;
}

bool who_is_listed(const Who *who, const char *list)
{
    while (*list) {
        int length = (int)blanks_word_length(list);
        char word[SERVER_ADDRESS_TEXT_SIZE];
        snprintf(word, sizeof word, "%.*s", length, list);
        Who listed;
        if (who_parse(&listed, word, &(Error){0}) && strcmp(listed.text, who->text) == 0)
            return true;
        list = blanks_skip_gap(list + length);
    }
    return false;
}

bool who_is_called(const char *who, const char *name, const char *typed)
{
    Who parsed;
    if (who_parse(&parsed, typed, &(Error){0}))
        return strcmp(who, parsed.text) == 0;
    char wanted[NAME_SIZE], known[NAME_SIZE];
    return name_clean(typed, wanted) && name_clean(name, known) && name_equal(wanted, known);
}
