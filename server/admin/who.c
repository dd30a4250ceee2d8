#include "server/admin/who.h"

#include <string.h>
#include <strings.h>
#include <uv.h>

#include "proto/text.h"

bool who_parse(Who *who, const char *text, Problem *problem)
{
    PublicKey key;
    struct in_addr address;
    if (public_key_from_text(&key, text))
        public_key_to_text(&key, who->text);
    else if (uv_inet_pton(AF_INET, text, &address) == 0)
        uv_inet_ntop(AF_INET, &address, who->text, sizeof who->text);
    else
        return problem_set(problem, "'%.80s' is neither a key (64 hex digits) nor an IPv4 address",
                           text);
    return true;
}

bool who_is_listed(const Who *who, const char *list)
{
    while (*list) {
        size_t length = strcspn(list, " ");
        if (length == strlen(who->text) && strncasecmp(list, who->text, length) == 0)
            return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

bool who_is_called(const char *who, const char *name, const char *typed)
{
    Who parsed;
    if (who_parse(&parsed, typed, &(Problem){0}))
        return strcasecmp(who, parsed.text) == 0;
    char clean[NAME_SIZE], wanted[FOLDED_NAME_SIZE], folded[FOLDED_NAME_SIZE];
    if (!name_clean(typed, clean))
        return false;
    name_fold(clean, wanted);
    if (!name_clean(name, clean))
        return false;
    name_fold(clean, folded);
    return strcmp(wanted, folded) == 0;
}
