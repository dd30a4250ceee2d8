#include "server/host/solo_import.h"

#include <unistd.h>

#include "common/platform/classic_file.h"
#include "server/store/backup.h"
#include "server/store/data_folder.h"

static bool import_into(Store *store, const char *data, const Import *import, Error *error)
{
    char kept[PATH_SIZE];
    bool replaces = admin_edit_find(store_reader(store), import->who, &(Holder){0}, &(Error){0});
    if (replaces && !(backup_choose_path(kept, data, "replaced", time(NULL), error) &&
                      backup_make(data, kept, error)))
        return false;
    if (!admin_edit_import(&(AdminEdit){.store = store, .answer = stdout, .error = error}, import))
        return false;
    if (replaces)
        printf("The commander that it replaced is in %s\n", kept);
    return true;
}

bool solo_import(const char *data, const char *file, Import *import, Error *error)
{
    import->replace = true;
    if (!classic_file_read(file, &import->save, error))
        return false;
    int lock = data_folder_lock(data, error);
    if (lock < 0)
        return false;
    Store *store = store_open(data, error);
    bool done = store && import_into(store, data, import, error);
    if (store)
        store_close(store);
    close(lock);
    return done;
}
