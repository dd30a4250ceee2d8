#include "server/data_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool data_folder_choose(char folder[PATH_SIZE], const char *given, Problem *problem)
{
    if (!given)
        return path_in_user_data(folder, "witchspace-server", problem);
    return (*given && snprintf(folder, PATH_SIZE, "%s", given) < PATH_SIZE) ||
           problem_set(problem, "the data folder's path is empty or too long");
}

bool data_folder_find_store(char path[PATH_SIZE], const char *folder, Problem *problem)
{
    return path_join(path, folder, DATA_STORE_FILE, problem) &&
           (path_exists(path) ||
            problem_set(problem, "no server has run in %s; name its folder with --data", folder));
}

int data_folder_lock(const char *folder, Problem *problem)
{
    char path[PATH_SIZE];
    if (!folder_create(folder, problem) || !path_join(path, folder, "lock", problem))
        return -1;
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    bool in_use = errno == EWOULDBLOCK;
    if (in_use)
        problem_set(problem, "another server is using %s; give this one its own with --data",
                    folder);
    else
        problem_set(problem, "cannot use the data folder %s: %s", folder, strerror(errno));
    if (lock >= 0)
        close(lock);
    return in_use ? DATA_FOLDER_IN_USE : -1;
}
