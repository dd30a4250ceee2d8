#include "common/platform/ownership.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROOT = 0, DEPTH_MAX = 16 };

FolderOwner folder_owner(const char *folder)
{
    FolderOwner owner = {0};
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", folder);
    memcpy(owner.top, path, sizeof path);
    struct stat status;
    while (stat(path, &status) != 0) {
        if (errno != ENOENT || strcmp(path, ".") == 0)
            return owner;
        memcpy(owner.top, path, sizeof path);
        const char *parent = dirname(path);
        memmove(path, parent, strlen(parent) + 1);
    }
    owner.is_another_user = geteuid() == ROOT && status.st_uid != ROOT;
    owner.user = status.st_uid;
    owner.group = status.st_gid;
    return owner;
}

/* Takes the descriptor, and returns 0 or an errno. The owner can change the folder meanwhile, so
 * this follows no symbolic link and skips files with a second name: either could lead to a file of
 * root's elsewhere. */
static int give(int file, const FolderOwner *owner, int depth) /* NOLINT(misc-no-recursion) */
{
    struct stat status;
    int cause = fstat(file, &status) == 0 ? 0 : errno;
    bool is_folder = !cause && S_ISDIR(status.st_mode);
    bool is_plain_file = !cause && S_ISREG(status.st_mode) && status.st_nlink == 1;
    if ((is_folder || is_plain_file) && status.st_uid == ROOT &&
        fchown(file, owner->user, owner->group) != 0)
        cause = errno;
    DIR *folder = is_folder && depth < DEPTH_MAX ? fdopendir(file) : NULL;
    if (!folder) {
        close(file);
        return cause;
    }
    for (const struct dirent *entry; !cause && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        int inner = openat(dirfd(folder), entry->d_name,
                           O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
        if (inner >= 0)
            cause = give(inner, owner, depth + 1);
    }
    closedir(folder);
    return cause;
}

bool folder_give_to_owner(const FolderOwner *owner, Error *error)
{
    if (!owner->is_another_user)
        return true;
    int top = open(owner->top, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int cause = top >= 0 ? give(top, owner, 0) : errno;
    return cause == 0 || cause == ENOENT ||
           error_set(error, "cannot give the files in %s to its owner: %s", owner->top,
                     strerror(cause));
}
