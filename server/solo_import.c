#include "server/solo_import.h"

#include <unistd.h>

#include "common/program/classic_file.h"
#include "server/data_folder.h"
#include "server/store/backup.h"

static bool import_into(Store *store, const char *data, const Import *import, Problem *problem)
{
    char kept[PATH_SIZE];
    bool replaces = clerk_find(store_reader(store), import->who, &(Holder){0}, &(Problem){0});
    if (replaces && !(backup_choose_path(kept, data, "replaced", time(NULL), problem) &&
                      backup_make(data, kept, problem)))
        return false;
    if (!clerk_import(&(Clerk){.store = store, .answer = stdout, .problem = problem}, import))
        return false;
    if (replaces)
        printf("The commander that it replaced is in %s\n", kept);
    return true;
}

bool solo_import(const char *data, const char *file, Import *import, Problem *problem)
{
    import->replace = true;
    if (!classic_file_read(file, &import->save, problem))
        return false;
    int lock = data_folder_lock(data, problem);
    if (lock < 0)
        return false;
    Store *store = store_open(data, problem);
    bool done = store && import_into(store, data, import, problem);
    if (store)
        store_close(store);
    close(lock);
    return done;
}
