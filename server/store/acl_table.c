#include "server/store/acl_table.h"

#define IN_FORCE "(until_s = 0 OR until_s > :until_s)"

static const Column COLUMNS[] = {
    COLUMN(AclEntry, "list", list),       COLUMN(AclEntry, "who", who),
    COLUMN(AclEntry, "name", name),       COLUMN(AclEntry, "reason", reason),
    COLUMN(AclEntry, "author", author),   COLUMN(AclEntry, "since_s", since_s),
    COLUMN(AclEntry, "until_s", until_s), COLUMN(AclEntry, "role", role),
};
static const Table ACL = TABLE("acl", AclEntry, COLUMNS, 2);

LoadResult acl_table_find(Database *database, AclEntry *entry, int64_t now_s, Error *error)
{
    AclEntry found = *entry;
    found.until_s = now_s;
    LoadResult result = table_find(
        database, &ACL, "WHERE list = :list AND who = :who AND " IN_FORCE, &found, error);
    if (result == LOAD_FOUND)
        *entry = found;
    return result;
}

AclEntry *acl_table_read_list(Database *database, AclList list, int64_t now_s, int *count,
                              Error *error)
{
    Query query = {.clause = "WHERE list = :list AND " IN_FORCE " ORDER BY since_s, who",
                   .parameters = &(AclEntry){.list = list, .until_s = now_s}};
    return table_select_new(database, &ACL, query, ROWS_ALL, count, error);
}

AclEntry *acl_table_read_all(Database *database, int64_t now_s, int *count, Error *error)
{
    Query query = {.clause = "WHERE " IN_FORCE, .parameters = &(AclEntry){.until_s = now_s}};
    return table_select_new(database, &ACL, query, ROWS_ALL, count, error);
}

bool acl_table_make_room(Database *database, AclList list, int64_t now_s, Error *error)
{
    AclEntry row = {.list = list, .until_s = now_s};
    if (!table_execute(database, &ACL, "DELETE FROM acl WHERE until_s > 0 AND until_s <= :until_s",
                       &row, error))
        return false;
    Query last_place = {"WHERE list = :list", &row, .skip = ACL_ENTRIES_MAX - 1};
    int found = table_select(database, &ACL, last_place, &row, 1, error);
    if (found > 0)
        error_set(error, "the list is full, at %d entries", ACL_ENTRIES_MAX);
    return found == 0;
}

bool acl_table_put(Database *database, const AclEntry *entry, Error *error)
{
    return table_put(database, &ACL, entry, error);
}

bool acl_table_delete(Database *database, const AclEntry *entry, Error *error)
{
    return table_delete(database, &ACL, entry, error);
}

typedef struct {
    AclList list;
    char from[PUBLIC_KEY_TEXT_SIZE], to[PUBLIC_KEY_TEXT_SIZE];
} WhoChange;

bool acl_table_change_key(Database *database, AclList list, const PublicKey *from,
                          const PublicKey *to, Error *error)
{
    static const Column CHANGE_COLUMNS[] = {COLUMN(WhoChange, "list", list),
                                            COLUMN(WhoChange, "old_who", from),
                                            COLUMN(WhoChange, "new_who", to)};
    static const Table CHANGE = TABLE("", WhoChange, CHANGE_COLUMNS, 0);
    WhoChange change = {.list = list};
    public_key_to_text(from, change.from);
    public_key_to_text(to, change.to);
    return table_execute(database, &CHANGE,
                         "UPDATE acl SET who = :new_who WHERE list = :list AND who = :old_who AND "
                         "NOT EXISTS (SELECT 1 FROM acl WHERE list = :list AND who = :new_who)",
                         &change, error);
}
