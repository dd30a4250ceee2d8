#include "server/instance/sanctions.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    ENTRIES_MAX = 10000,
    FILE_BYTES_MAX = 64 << 20,
};

const char *sanction_field(const cJSON *entry, const char *field)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(entry, field));
    return text ? text : "";
}

static cJSON *parse(const char *path, const char *text, Error *error)
{
    const char *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    if (root)
        return root;
    int line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    error_set(error, "%s, line %d: this is not JSON; mend or remove the file", path, line);
    return NULL;
}

static bool take_entries(Sanctions *list, cJSON *root, Error *error)
{
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version"));
    if (version > FORMAT_VERSION)
        return error_set(error, "%s is from a newer version of Witchspace: update to use it",
                         list->path);
    if (version != FORMAT_VERSION || !cJSON_IsArray(cJSON_GetObjectItem(root, "entries")))
        return error_set(
            error, "%s is not of the form {\"version\": %d, \"entries\": [...]}; mend or remove it",
            list->path, FORMAT_VERSION);
    list->entries = cJSON_DetachItemFromObject(root, "entries");
    for (cJSON *entry = list->entries->child; entry; entry = entry->next) {
        Who who;
        if (!who_parse(&who, sanction_field(entry, "who"), error))
            return error_set(error, "%s: %s", list->path, error->text);
        /* A host may have pasted it in with a port or spaces. */
        cJSON_ReplaceItemInObject(entry, "who", cJSON_CreateString(who.text));
    }
    return true;
}

bool sanctions_load(Sanctions *list, const char *folder, const char *file, Error *error)
{
    list->entries = NULL;
    if (!path_join(list->path, folder, file, error))
        return false;
    if (!path_exists(list->path)) {
        list->entries = cJSON_CreateArray();
        return true;
    }
    char *text = file_read(list->path, FILE_BYTES_MAX, error);
    if (!text)
        return false;
    cJSON *root = parse(list->path, text, error);
    bool loaded = root && take_entries(list, root, error);
    cJSON_Delete(root);
    free(text);
    return loaded;
}

void sanctions_free(Sanctions *list)
{
    cJSON_Delete(list->entries);
}

/* Saves `entries` and makes them the list, or frees them if they cannot be saved. */
static bool commit(Sanctions *list, cJSON *entries, Error *error)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", FORMAT_VERSION);
    cJSON_AddItemReferenceToObject(root, "entries", entries);
    char *text = cJSON_Print(root);
    bool saved = file_replace(list->path, text, error);
    cJSON_free(text);
    cJSON_Delete(root);
    cJSON_Delete(saved ? list->entries : entries);
    if (saved)
        list->entries = entries;
    return saved;
}

bool sanctions_include(const Sanctions *list, const Who *who)
{
    for (const cJSON *entry = list->entries->child; entry; entry = entry->next)
        if (strcmp(sanction_field(entry, "who"), who->text) == 0)
            return true;
    return false;
}

bool sanctions_add(Sanctions *list, const Who *who, const char *name, const char *reason,
                   Error *error)
{
    if (cJSON_GetArraySize(list->entries) >= ENTRIES_MAX)
        return error_set(error, "the list is full, at %d entries", ENTRIES_MAX);
    cJSON *entries = cJSON_Duplicate(list->entries, true);
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "who", who->text);
    cJSON_AddStringToObject(entry, "name", name);
    cJSON_AddStringToObject(entry, "reason", reason);
    cJSON_AddItemToArray(entries, entry);
    return commit(list, entries, error);
}

bool sanctions_remove(Sanctions *list, const Who *who, Error *error)
{
    cJSON *kept = cJSON_CreateArray();
    for (const cJSON *entry = list->entries->child; entry; entry = entry->next)
        if (strcmp(sanction_field(entry, "who"), who->text) != 0)
            cJSON_AddItemToArray(kept, cJSON_Duplicate(entry, true));
    return commit(list, kept, error);
}
