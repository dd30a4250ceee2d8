#include "server/host/solo_import.h"

#include "common/platform/classic_file.h"
#include "common/platform/clock.h"
#include "common/platform/ownership.h"
#include "server/store/backup.h"
#include "server/store/data_folder.h"
#include "server/store/store.h"

static bool find_commander(Database *database, void *who, Error *error)
{
    return admin_edit_find(database, who, &(CommanderSummary){0}, error) == LOAD_FOUND;
}

static bool import_into(Store *store, const char *data, const Import *import, TextBuffer *report,
                        Error *error)
{
    char kept[PATH_SIZE];
    bool replaces = store_transact(store, ACCESS_READ, find_commander, (void *)import->who, error);
    if (replaces && !(backup_choose_path(kept, data, "replaced", unix_time_s(), error) &&
                      backup_make(data, kept, error)))
        return false;
    EditPlan plan;
    admin_edit_plan_import(&plan, import);
    if (!store_transact(store, ACCESS_READ, admin_edit_check, &plan, error) ||
        !store_transact(store, ACCESS_WRITE, admin_edit_apply, &plan, error))
        return false;
    admin_edit_describe(&plan, report);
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
