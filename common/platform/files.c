#include "common/platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/util.h"

bool path_join(char path[PATH_SIZE], const char *folder, const char *name, Error *error)
{
    return snprintf(path, PATH_SIZE, "%s/%s", folder, name) < PATH_SIZE ||
           error_set(error, "the path %.64s... is too long", folder);
}

bool path_in_user_data(char path[PATH_SIZE], const char *name, Error *error)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/')
        return path_join(path, data, name, error);
    if (!home || !*home)
        return error_set(error, "neither HOME nor XDG_DATA_HOME says where to keep files");
    char usual[PATH_SIZE];
    return path_join(usual, home, ".local/share", error) && path_join(path, usual, name, error);
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0 || errno != ENOENT;
}

bool folder_create(const char *path, Error *error)
{
    char partial[PATH_SIZE];
    if (!path_join(partial, path, "", error))
        return false;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, S_IRWXU) != 0 && errno != EEXIST)
            return error_set(error, "cannot make the folder %s: %s", partial, strerror(errno));
        *slash = '/';
    }
    return true;
}

void folder_remove(const char *path)
{
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return;
    for (FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree))
        if (entry->fts_info != FTS_D)
            remove(entry->fts_path);
    fts_close(tree);
}

char *file_read(const char *path, size_t size_max, Error *error)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file) {
        error_set(error, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    size_t size = (size_t)status.st_size;
    char *text = size <= size_max ? allocate(size + 1, 1) : NULL;
    if (!text) {
        error_set(error, "%s is larger than %zu bytes", path, size_max);
    } else if (fread(text, 1, size, file) != size) {
        error_set(error, "cannot read %s: %s", path, strerror(errno));
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

bool path_sync(const char *path, Error *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool synced = (file >= 0 && fsync(file) == 0) ||
                  error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    return synced;
}

static bool path_sync_parent(const char *path, Error *error)
{
    char copy[PATH_SIZE];
    snprintf(copy, sizeof copy, "%s", path);
    return path_sync(dirname(copy), error);
}

bool path_rename(const char *from, const char *to, Error *error)
{
    if (rename(from, to) != 0)
        return error_set(error, "cannot write %s: %s", to, strerror(errno));
    return path_sync_parent(to, error);
}

bool file_write(const char *path, const char *text, FileWriteMode mode, Error *error)
{
    char draft[PATH_SIZE + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft);
    if (file < 0)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    /* Unlike rename, link leaves alone a file that another process made meanwhile. */
    bool written = dprintf(file, "%s", text) >= 0 && fsync(file) == 0 &&
                   (mode == FILE_REPLACE ? rename(draft, path) == 0
                                         : link(draft, path) == 0 || errno == EEXIST);
    if (!written)
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    close(file);
    unlink(draft);
    return written && path_sync_parent(path, error);
}
