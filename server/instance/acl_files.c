#include "server/instance/acl_files.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/instance/acl.h"
#include "server/store/data_folder.h"

#define IMPORTED_SUFFIX ".imported"

enum { FORMAT_VERSION = 1, FILE_BYTES_MAX = 64 << 20 };

static const char *field(const cJSON *entry, const char *name)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(entry, name));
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

static bool check_form(const char *path, const cJSON *root, Error *error)
{
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version"));
    const cJSON *entries = cJSON_GetObjectItem(root, "entries");
    if (version > FORMAT_VERSION)
        return error_set(error, "%s is from a newer version of Witchspace: update to use it", path);
    if (version != FORMAT_VERSION || !cJSON_IsArray(entries))
        return error_set(
            error, "%s is not of the form {\"version\": %d, \"entries\": [...]}; mend or remove it",
            path, FORMAT_VERSION);
    return cJSON_GetArraySize(entries) <= ACL_ENTRIES_MAX ||
           error_set(error, "%s has more than %d entries", path, ACL_ENTRIES_MAX);
}

static AclEntry *take_entries(const char *path, const cJSON *items, AclList list, int *count,
                              Error *error)
{
    AclEntry *entries = allocate(cJSON_GetArraySize(items) + 1, sizeof *entries);
    *count = 0;
    for (const cJSON *item = items->child; item; item = item->next) {
        Who who;
        if (!who_parse(&who, field(item, "who"), error)) {
            error_set(error, "%s: %s", path, error->text);
            free(entries);
            return NULL;
        }
        AclEntry *entry = &entries[(*count)++];
        *entry = acl_entry_new(list, &who, field(item, "name"), path_last_part(path));
        text_make_plain(field(item, "reason"), entry->reason, sizeof entry->reason);
    }
    return entries;
}

AclEntry *acl_file_read(const char *path, AclList list, int *count, Error *error)
{
    char *text = file_read(path, FILE_BYTES_MAX, error);
    cJSON *root = text ? parse(path, text, error) : NULL;
    AclEntry *entries = NULL;
    if (root && check_form(path, root, error))
        entries = take_entries(path, cJSON_GetObjectItem(root, "entries"), list, count, error);
    cJSON_Delete(root);
    free(text);
    return entries;
}

typedef struct {
    AclList list;
    AclEntry *entries;
    int count;
} Batch;

static bool put_batch(Database *database, void *argument, Error *error)
{
    const Batch *batch = argument;
    if (!acl_table_make_room(database, batch->list, unix_time_s(), error))
        return false;
    for (int i = 0; i < batch->count; i++)
        if (!acl_table_put(database, &batch->entries[i], error))
            return false;
    return true;
}

static bool import_file(Store *store, const char *folder, const char *name, AclList list,
                        Error *error)
{
    char path[PATH_SIZE], renamed[PATH_SIZE + sizeof IMPORTED_SUFFIX];
    if (!path_join(path, folder, name, error))
        return false;
    if (!path_exists(path))
        return true;
    snprintf(renamed, sizeof renamed, "%s" IMPORTED_SUFFIX, path);
    Batch batch = {.list = list};
    batch.entries = acl_file_read(path, list, &batch.count, error);
    bool imported = batch.entries &&
                    store_transact(store, ACCESS_WRITE, put_batch, &batch, error) &&
                    path_rename(path, renamed, error);
    free(batch.entries);
    return imported;
}

bool acl_files_import(Store *store, const char *folder, Error *error)
{
    return import_file(store, folder, DATA_BANS_FILE, ACL_BANS, error) &&
           import_file(store, folder, DATA_MUTES_FILE, ACL_MUTES, error);
}
