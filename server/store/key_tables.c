#include "server/store/key_tables.h"

#include <string.h>

#include "server/store/table.h"

typedef struct {
    PublicKey key, owner;
} AddedKey;

static const Column KEY_COLUMNS[] = {
    COLUMN(AddedKey, "key", key.bytes),
    COLUMN(AddedKey, "owner", owner.bytes),
};
static const Table ADDED_KEYS = TABLE("added_keys", AddedKey, KEY_COLUMNS, 1);

typedef struct {
    PublicKey owner;
    KeyCode code;
    char name[NAME_SIZE];
    int64_t expires_s;
} CodeRow;

static const Column CODE_COLUMNS[] = {
    COLUMN(CodeRow, "owner", owner.bytes),
    COLUMN(CodeRow, "code", code.text),
    COLUMN(CodeRow, "name", name),
    COLUMN(CodeRow, "expires_s", expires_s),
};
static const Table CODES = TABLE("key_codes", CodeRow, CODE_COLUMNS, 1);

static bool redeem(Database *database, KeyLookup *lookup, Error *error)
{
    CodeRow row = {.code = lookup->code, .expires_s = lookup->now_s};
    LoadResult result =
        table_find(database, &CODES, "WHERE code = :code AND expires_s > :expires_s", &row, error);
    if (result != LOAD_FOUND)
        return result == LOAD_ABSENT;
    lookup->code_accepted = true;
    memcpy(lookup->name, row.name, NAME_SIZE);
    AddedKey added = {lookup->key, row.owner};
    return table_delete(database, &CODES, &row, error) &&
           (public_key_equal(&added.key, &added.owner)
                ? table_delete(database, &ADDED_KEYS, &added, error)
                : table_put(database, &ADDED_KEYS, &added, error));
}

bool key_tables_look_up(Database *database, void *key_lookup, Error *error)
{
    KeyLookup *lookup = key_lookup;
    AddedKey row = {lookup->key, lookup->key};
    if ((lookup->code.text[0] && !redeem(database, lookup, error)) ||
        table_find(database, &ADDED_KEYS, "WHERE key = :key", &row, error) == LOAD_FAILED)
        return false;
    lookup->owner = row.owner;
    return true;
}

static bool forget_others(Database *database, const AddedKey *kept, Error *error)
{
    return table_delete(database, &CODES, &(CodeRow){.owner = kept->owner}, error) &&
           table_execute(database, &ADDED_KEYS,
                         "DELETE FROM added_keys WHERE owner = :owner AND key <> :key", kept,
                         error);
}

static bool put_code(Database *database, const KeyAction *action, Error *error)
{
    CodeRow row = {.owner = action->owner, .code = action->answer.code, .expires_s = action->now_s};
    memcpy(row.name, action->name, NAME_SIZE);
    if (!table_execute(database, &CODES, "DELETE FROM key_codes WHERE expires_s <= :expires_s",
                       &row, error))
        return false;
    row.expires_s += (int64_t)KEY_CODE_MINUTES * 60;
    return table_put(database, &CODES, &row, error);
}

bool key_tables_act(Database *database, void *key_action, Error *error)
{
    KeyAction *action = key_action;
    MsgKeys *answer = &action->answer;
    AddedKey asker = {action->key, action->owner}, rows[ADDED_KEYS_MAX];
    if (answer->action == KEYS_FORGET && !forget_others(database, &asker, error))
        return false;
    int count = table_select(database, &ADDED_KEYS,
                             (Query){.clause = "WHERE owner = :owner", .parameters = &asker}, rows,
                             ADDED_KEYS_MAX, error);
    if (count < 0)
        return false;
    answer->added = (uint8_t)count;
    if (answer->action != KEYS_MAKE_CODE)
        return true;
    if (count < ADDED_KEYS_MAX)
        return put_code(database, action, error);
    answer->outcome = KEYS_FULL;
    return true;
}

bool key_tables_forget(Database *database, const PublicKey *key, Error *error)
{
    AddedKey own = {*key, *key};
    return forget_others(database, &own, error) && table_delete(database, &ADDED_KEYS, &own, error);
}
