#include "server/host/solo_import.h"

#include "common/platform/classic_file.h"
#include "common/platform/clock.h"
#include "common/platform/ownership.h"
#include "server/store/backup.h"
#include "server/store/data_folder.h"

static bool import_into(Store *store, const char *data, const Import *import, TextBuffer *report,
                        Error *error)
{
    char kept[PATH_SIZE];
    bool replaces = admin_edit_find_now(store, import->who, &(CommanderSummary){0});
    if (replaces && !(backup_choose_path(kept, data, "replaced", unix_time_s(), error) &&
                      backup_make(data, kept, error)))
        return false;
    if (!admin_edit_import(&(AdminEdit){.store = store, .answer = report, .error = error}, import))
        return false;
    if (replaces)
        text_buffer_printf(report, "The commander that it replaced is in %s\n", kept);
    return true;
}

bool solo_import(const char *data, const char *file, Import *import, TextBuffer *report,
                 Error *error)
{
    import->replace = true;
    if (!classic_file_read(file, &import->save, error))
        return false;
    FolderOwner owner = folder_owner(data);
    FileLock *lock;
    if (data_folder_lock(data, &lock, error) != LOCK_TAKEN)
        return false;
    Store *store = store_open(data, STORE_PUMPED, error);
    bool done = store && import_into(store, data, import, report, error);
    if (store)
        store_close(store);
    file_lock_release(lock);
    return folder_give_to_owner(&owner, error) && done;
}
