#include "client/net/address_list.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "proto/codec/limits.h"
#include "proto/link/server_address.h"

bool address_list_check(const char *list, Error *error)
{
    for (ServerAddress address; server_address_next(&address, &list, DEFAULT_PORT);)
        continue;
    return *list == '\0' ||
           error_set(error, "'%.*s' is not an address such as example.org or 192.0.2.1:19841",
                     (int)strcspn(list, " "), list);
}

static bool same(const ServerAddress *a, const char *typed)
{
    ServerAddress b;
    return server_address_parse(&b, typed) && server_address_equal(a, &b);
}

bool address_list_has(const char *list, const char *address)
{
    for (ServerAddress entry; server_address_next(&entry, &list, DEFAULT_PORT);)
        if (same(&entry, address))
            return true;
    return false;
}

static bool append(char list[ADDRESS_LIST_SIZE], const ServerAddress *address)
{
    char text[SERVER_ADDRESS_TEXT_SIZE];
    size_t length = strlen(list);
    if (length + 1 + strlen(server_address_to_text(address, text)) >= ADDRESS_LIST_SIZE)
        return false;
    snprintf(list + length, ADDRESS_LIST_SIZE - length, "%s%s", length ? " " : "", text);
    return true;
}

/* Appends up to `count` addresses of `from`, except `skipped`. Returns whether they all fitted. */
static bool append_others(char to[ADDRESS_LIST_SIZE], const char *from, const char *skipped,
                          int count)
{
    for (ServerAddress entry; count > 0 && server_address_next(&entry, &from, DEFAULT_PORT);) {
        if (same(&entry, skipped))
            continue;
        if (!append(to, &entry))
            return false;
        count--;
    }
    return true;
}

static bool put_first(char list[ADDRESS_LIST_SIZE], const char *address, int count, bool may_drop)
{
    char changed[ADDRESS_LIST_SIZE] = "";
    ServerAddress first;
    if (!server_address_parse(&first, address) || !append(changed, &first) ||
        (!append_others(changed, list, address, count - 1) && !may_drop))
        return false;
    memcpy(list, changed, sizeof changed);
    return true;
}

bool address_list_add(char list[ADDRESS_LIST_SIZE], const char *address)
{
    return put_first(list, address, INT_MAX, false);
}

void address_list_promote(char list[ADDRESS_LIST_SIZE], const char *address, int count)
{
    put_first(list, address, count, true);
}

bool address_list_remove(char list[ADDRESS_LIST_SIZE], const char *address)
{
    char changed[ADDRESS_LIST_SIZE] = "";
    if (!address_list_has(list, address) || !append_others(changed, list, address, INT_MAX))
        return false;
    memcpy(list, changed, sizeof changed);
    return true;
}
