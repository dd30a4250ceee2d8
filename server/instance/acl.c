#include "server/instance/acl.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/clock.h"

Who acl_entry_who(const AclEntry *entry)
{
    Who who;
    memcpy(who.text, entry->who, sizeof who.text);
    return who;
}

AclEntry acl_entry_new(AclList list, const Who *who, const char *name, const char *author)
{
    AclEntry entry = {.list = list, .since_s = unix_time_s()};
    memcpy(entry.who, who->text, strlen(who->text));
    text_make_plain(name, entry.name, sizeof entry.name);
    text_make_plain(author, entry.author, sizeof entry.author);
    return entry;
}

static int compare(const AclEntry *entry, AclList list, const char *who)
{
    return entry->list != list ? (int)entry->list - (int)list : strcmp(entry->who, who);
}

static int compare_entries(const void *a, const void *b)
{
    const AclEntry *other = *(AclEntry *const *)b;
    return compare(*(AclEntry *const *)a, other->list, other->who);
}

/* Whether it is there. Either way, `place` is where it belongs. */
static bool search(const Acl *acl, AclList list, const char *who, int *place)
{
    int low = 0, high = acl->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (compare(acl->entries[middle], list, who) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return low < acl->count && compare(acl->entries[low], list, who) == 0;
}

static void note_end(Acl *acl, const AclEntry *entry)
{
    if (entry->until_s != 0 && (acl->next_end_s == 0 || entry->until_s < acl->next_end_s))
        acl->next_end_s = entry->until_s;
}

static void insert(Acl *acl, int place, const AclEntry *entry)
{
    acl->entries = array_reserve(acl->entries, acl->count, &acl->capacity, sizeof(AclEntry *));
    memmove(acl->entries + place + 1, acl->entries + place,
            (acl->count++ - place) * sizeof(AclEntry *));
    AclEntry *copy = acl->entries[place] = allocate(1, sizeof *entry);
    *copy = *entry;
    copy->role = copy->role < STAFF_ROLE_COUNT ? copy->role : STAFF_NONE; /* as if edited by hand */
    Who who = acl_entry_who(entry);
    IpRange range;
    if (entry->list < ACL_LIST_COUNT && strchr(who.text, '/') && who_to_range(&who, &range))
        acl->has_prefix[entry->list][ip_is_v4(range.ip)][range.prefix_bits] = true;
    note_end(acl, entry);
}

bool acl_read(Database *database, void *argument, Error *error)
{
    Acl *acl = argument;
    int count = 0;
    AclEntry *rows = acl_table_read_all(database, unix_time_s(), &count, error);
    if (!rows)
        return false;
    for (int i = 0; i < count; i++)
        insert(acl, i, &rows[i]);
    free(rows);
    if (count > 0) /* a database's order of text may not be strcmp's */
        qsort(acl->entries, count, sizeof(AclEntry *), compare_entries);
    return true;
}

void acl_free(Acl *acl)
{
    for (int i = 0; i < acl->count; i++)
        free(acl->entries[i]);
    free(acl->entries);
    *acl = (Acl){0};
}

const AclEntry *acl_find(const Acl *acl, AclList list, const Who *who)
{
    int place;
    return search(acl, list, who->text, &place) ? acl->entries[place] : NULL;
}

const AclEntry *acl_find_address(const Acl *acl, AclList list, IpAddress ip)
{
    Who who = who_of_address(ip);
    const AclEntry *found = acl_find(acl, list, &who);
    const bool *has_prefix = acl->has_prefix[list][ip_is_v4(ip)];
    for (int bits = 0; !found && bits < COUNT_OF(acl->has_prefix[0][0]); bits++) {
        if (!has_prefix[bits])
            continue;
        who = who_of_range((IpRange){ip, bits});
        found = acl_find(acl, list, &who);
    }
    return found;
}

void acl_remove(Acl *acl, AclList list, const Who *who)
{
    int place;
    if (!search(acl, list, who->text, &place))
        return;
    free(acl->entries[place]);
    memmove(acl->entries + place, acl->entries + place + 1,
            (--acl->count - place) * sizeof(AclEntry *));
}

void acl_put(Acl *acl, const AclEntry *entry)
{
    Who who = acl_entry_who(entry);
    acl_remove(acl, entry->list, &who);
    int place;
    search(acl, entry->list, entry->who, &place);
    insert(acl, place, entry);
}

bool acl_expire(Acl *acl, int64_t now_s)
{
    if (acl->next_end_s == 0 || now_s < acl->next_end_s)
        return false;
    acl->next_end_s = 0;
    int kept = 0;
    for (int i = 0; i < acl->count; i++) {
        AclEntry *entry = acl->entries[i];
        if (entry->until_s != 0 && entry->until_s <= now_s) {
            free(entry);
            continue;
        }
        note_end(acl, entry);
        acl->entries[kept++] = entry;
    }
    acl->count = kept;
    return true;
}
