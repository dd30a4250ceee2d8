#include "common/platform/recording_files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "common/base/util.h"

static int newest_first(const void *a, const void *b)
{
    const StoredRecording *first = a, *second = b;
    if (first->changed_s != second->changed_s)
        return first->changed_s < second->changed_s ? 1 : -1;
    return (first->changed_ns < second->changed_ns) - (first->changed_ns > second->changed_ns);
}

RecordingFolder recording_folder_read(const char *folder)
{
    RecordingFolder found = {0};
    int capacity = 0;
    DIR *directory = opendir(folder);
    if (!directory)
        return found;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        struct stat status;
        if (fnmatch("*.wsr", entry->d_name, 0) != 0 ||
            fstatat(dirfd(directory), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        found.files = allocate_room(found.files, found.count, &capacity, sizeof *found.files);
        StoredRecording *file = &found.files[found.count++];
        *file =
            (StoredRecording){"", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
        snprintf(file->name, sizeof file->name, "%s", entry->d_name);
    }
    closedir(directory);
    if (found.count > 0)
        qsort(found.files, found.count, sizeof *found.files, newest_first);
    return found;
}

FILE *recording_file_create(const char *folder, const char *label, char *name, size_t name_size,
                            Error *error)
{
    if (!folder_create(folder, error))
        return NULL;
    char stamp[32], path[PATH_SIZE];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&now, &(struct tm){0}));
    snprintf(name, name_size, "%s-%s.wsr", stamp, label);
    for (int number = 2; path_join(path, folder, name, error); number++) {
        FILE *file = fopen(path, "wbxe");
        if (file)
            return file;
        if (errno != EEXIST) {
            error_set(error, "cannot create %s: %s", path, strerror(errno));
            break;
        }
        snprintf(name, name_size, "%s-%s-%d.wsr", stamp, label, number);
    }
    return NULL;
}
