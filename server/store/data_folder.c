#include "server/store/data_folder.h"

#include <stdio.h>

bool data_folder_choose(char folder[PATH_SIZE], const char *given, Error *error)
{
    if (!given)
        return path_in_user_data(folder, "witchspace-server", error);
    return (*given && snprintf(folder, PATH_SIZE, "%s", given) < PATH_SIZE) ||
           error_set(error, "the data folder's path is empty or too long");
}

bool data_folder_note_url(const char *folder, const char *url, Error *error)
{
    char path[PATH_SIZE];
    return path_join(path, folder, DATA_URL_FILE, error) &&
           (*url ? file_replace(path, url, error) : !path_exists(path) || file_remove(path, error));
}

bool data_folder_has_url(const char *folder)
{
    char path[PATH_SIZE];
    return path_join(path, folder, DATA_URL_FILE, &(Error){0}) && path_exists(path);
}

char *data_folder_read_url(const char *folder, Error *error)
{
    char path[PATH_SIZE];
    return path_join(path, folder, DATA_URL_FILE, error) ? file_read(path, PATH_SIZE, error) : NULL;
}

bool data_folder_find_store(char path[PATH_SIZE], const char *folder, Error *error)
{
    return path_join(path, folder, DATA_STORE_FILE, error) &&
           (path_exists(path) || data_folder_has_url(folder) ||
            error_set(error, "no server has run in %s; name its folder with --data", folder));
}

LockResult data_folder_lock(const char *folder, FileLock **lock, Error *error)
{
    char path[PATH_SIZE];
    *lock = NULL;
    if (!folder_create(folder, error) || !path_join(path, folder, "lock", error))
        return LOCK_FAILED;
    LockResult result = file_lock_take(path, lock, error);
    if (result == LOCK_BUSY)
        error_set(error, "another server is using %s; give this one its own with --data", folder);
    else if (result == LOCK_FAILED)
        error_set(error, "cannot use the data folder %s: %s", folder, error->text);
    return result;
}
