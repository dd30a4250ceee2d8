#include "server/store/data_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool data_folder_choose(char folder[PATH_SIZE], const char *given, Error *error)
{
    if (!given)
        return path_in_user_data(folder, "witchspace-server", error);
    return (*given && snprintf(folder, PATH_SIZE, "%s", given) < PATH_SIZE) ||
           error_set(error, "the data folder's path is empty or too long");
}

bool data_folder_find_store(char path[PATH_SIZE], const char *folder, Error *error)
{
    return path_join(path, folder, DATA_STORE_FILE, error) &&
           (path_exists(path) ||
            error_set(error, "no server has run in %s; name its folder with --data", folder));
}

int data_folder_lock(const char *folder, Error *error)
{
    char path[PATH_SIZE];
    if (!folder_create(folder, error) || !path_join(path, folder, "lock", error))
        return -1;
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    bool in_use = errno == EWOULDBLOCK;
    if (in_use)
        error_set(error, "another server is using %s; give this one its own with --data", folder);
    else
        error_set(error, "cannot use the data folder %s: %s", folder, strerror(errno));
    if (lock >= 0)
        close(lock);
    return in_use ? DATA_FOLDER_IN_USE : -1;
}
