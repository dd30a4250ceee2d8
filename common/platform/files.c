#include "common/platform/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/fs.h"

enum { OWNER_ONLY_FOLDER = 0700, USUAL_FILE = 0666 };

bool path_join(char path[PATH_SIZE], const char *folder, const char *name, Error *error)
{
    return snprintf(path, PATH_SIZE, "%s/%s", folder, name) < PATH_SIZE ||
           error_set(error, "the path %.64s... is too long", folder);
}

const char *path_last_part(const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && os_is_separator(path[length - 1]))
        length--;
    while (length > 0 && !os_is_separator(path[length - 1]))
        length--;
    return path + length;
}

const char *path_parent(char parent[PATH_SIZE], const char *path)
{
    int length = (int)(path_last_part(path) - path);
    snprintf(parent, PATH_SIZE, "%.*s", max_int(length, 1), length ? path : ".");
    return parent;
}

bool path_is_absolute(const char *path)
{
    bool has_drive = os_is_separator('\\') && path[0] && path[1] == ':';
    return has_drive || os_is_separator(path[0]);
}

bool path_in_user_data(char path[PATH_SIZE], const char *name, Error *error)
{
    char data[PATH_SIZE];
    return os_user_data(data, error) && path_join(path, data, name, error);
}

bool path_in_home(char path[PATH_SIZE], const char *name, Error *error)
{
    char home[PATH_SIZE];
    return path_join(path, uv_os_homedir(home, &(size_t){sizeof home}) == 0 ? home : ".", name,
                     error);
}

bool path_beside_program(char path[PATH_SIZE], const char *name, Error *error)
{
    char program[PATH_SIZE];
    size_t size = sizeof program;
    int code = uv_exepath(program, &size);
    if (code)
        return error_set(error, "cannot find this program's folder: %s", os_error_text(code));
    int length = (int)(path_last_part(program) - program);
    return snprintf(path, PATH_SIZE, "%.*s%s", length, program, name) < PATH_SIZE ||
           error_set(error, "the path %.64s... is too long", program);
}

bool path_find_resource(char path[PATH_SIZE], const char *name)
{
    static const char *const places[] = {".", "../share/witchspace", ".."};
    for (int i = 0; i < COUNT_OF(places); i++) {
        char folder[PATH_SIZE];
        if (path_beside_program(folder, places[i], &(Error){0}) &&
            path_join(path, folder, name, &(Error){0}) && path_info(path).kind != PATH_MISSING)
            return true;
    }
    return false;
}

bool path_resolve(char resolved[PATH_SIZE], const char *path, Error *error)
{
    uv_fs_t request;
    int code = uv_fs_realpath(NULL, &request, path, NULL);
    if (!code && snprintf(resolved, PATH_SIZE, "%s", (const char *)request.ptr) >= PATH_SIZE)
        code = UV_ENAMETOOLONG;
    uv_fs_req_cleanup(&request);
    return !code || error_set(error, "cannot find %s: %s", path, os_error_text(code));
}

bool path_exists(const char *path)
{
    uv_fs_t request;
    return FS_CALL(&request, stat, path) != UV_ENOENT;
}

static PathKind kind_of(const uv_stat_t *status)
{
    switch (status->st_mode & S_IFMT) {
    case S_IFREG:
        return PATH_FILE;
    case S_IFDIR:
        return PATH_FOLDER;
    case S_IFLNK:
        return PATH_LINK;
    default:
        return PATH_OTHER;
    }
}

static PathInfo info_from(const uv_stat_t *status)
{
    return (PathInfo){kind_of(status),         (int64_t)status->st_size, status->st_mtim.tv_sec,
                      status->st_mtim.tv_nsec, status->st_dev,           status->st_ino};
}

PathInfo path_info(const char *path)
{
    uv_fs_t request;
    return FS_CALL(&request, stat, path) == 0 ? info_from(&request.statbuf) : (PathInfo){0};
}

PathInfo path_link_info(const char *path)
{
    uv_fs_t request;
    return FS_CALL(&request, lstat, path) == 0 ? info_from(&request.statbuf) : (PathInfo){0};
}

bool path_set_modified_time(const char *path, int64_t unix_s, Error *error)
{
    uv_fs_t request;
    int code = FS_CALL(&request, utime, path, (double)unix_s, (double)unix_s);
    return !code || error_set(error, "cannot date %s: %s", path, os_error_text(code));
}

int64_t path_free_bytes(const char *path)
{
    uv_fs_t request;
    int64_t bytes = -1;
    if (uv_fs_statfs(NULL, &request, path, NULL) == 0) {
        const uv_statfs_t *disk = request.ptr;
        bytes = (int64_t)(disk->f_bavail * disk->f_bsize);
    }
    uv_fs_req_cleanup(&request);
    return bytes;
}

static bool make_folder(const char *path, bool may_exist, Error *error)
{
    uv_fs_t request;
    int code = FS_CALL(&request, mkdir, path, OWNER_ONLY_FOLDER);
    if (!code)
        os_keep_private(path);
    return !code || (may_exist && code == UV_EEXIST) ||
           error_set(error, "cannot make the folder %s: %s", path, os_error_text(code));
}

bool folder_create(const char *path, Error *error)
{
    char partial[PATH_SIZE];
    if (!path_join(partial, path, "", error))
        return false;
    /* Start from the nearest part that exists, since a drive or a network share cannot be made. */
    size_t end = strlen(partial);
    char known[PATH_SIZE];
    do {
        snprintf(known, sizeof known, "%.*s", (int)end, partial);
    } while (path_info(known).kind != PATH_FOLDER &&
             (end = (size_t)(path_last_part(known) - known)) > 0);
    for (char *next = partial + end; *next; next++) {
        char separator = *next;
        if (next == partial || !os_is_separator(separator))
            continue;
        *next = '\0';
        if (!make_folder(partial, true, error))
            return false;
        *next = separator;
    }
    return true;
}

bool folder_create_new(const char *path, Error *error)
{
    return make_folder(path, false, error);
}

void folder_remove_if_empty(const char *path)
{
    uv_fs_t request;
    FS_CALL(&request, rmdir, path);
}

void folder_remove(const char *path) /* NOLINT(misc-no-recursion): PATH_SIZE bounds the depth */
{
    Error ignored;
    if (path_link_info(path).kind != PATH_FOLDER) {
        file_remove(path, &ignored);
        return;
    }
    FolderEntry *entries;
    int count = folder_list(path, &entries);
    char *inner = allocate(PATH_SIZE, 1);
    for (int i = 0; i < count; i++)
        if (path_join(inner, path, entries[i].name, &ignored))
            folder_remove(inner);
    free(inner);
    free(entries);
    folder_remove_if_empty(path);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

int folder_list(const char *path, FolderEntry **entries)
{
    uv_fs_t request;
    int room = max_int(uv_fs_scandir(NULL, &request, path, 0, NULL), 0), count = 0;
    *entries = allocate(room, sizeof **entries);
    for (uv_dirent_t found; room > 0 && uv_fs_scandir_next(&request, &found) == 0;) {
        FolderEntry *entry = &(*entries)[count];
        char inner[PATH_SIZE];
        if (snprintf(entry->name, sizeof entry->name, "%s", found.name) >= FILE_NAME_SIZE ||
            !path_join(inner, path, found.name, &(Error){0}))
            continue;
        entry->info = path_link_info(inner);
        count++;
    }
    uv_fs_req_cleanup(&request);
    qsort(*entries, count, sizeof **entries, compare_names);
    return count;
}

FILE *file_open(const char *path, FileOpenMode mode, Error *error)
{
    static const int flags[] = {
        [FILE_OPEN_READ] = UV_FS_O_RDONLY,
        [FILE_OPEN_WRITE] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC,
        [FILE_OPEN_NEW] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL,
    };
    bool reading = mode == FILE_OPEN_READ;
    /* Windows would open a folder, and then fail to read it without saying why. */
    uv_file file = reading && path_info(path).kind == PATH_FOLDER
                       ? UV_EISDIR
                       : fs_open(path, flags[mode], USUAL_FILE);
    if (file >= 0)
        return os_open_stream(file, reading ? "rb" : "wb");
    error_set(error, "cannot %s %s: %s", reading ? "read" : "create", path, os_error_text(file));
    return NULL;
}

char *file_read(const char *path, size_t size_max, Error *error)
{
    FILE *file = file_open(path, FILE_OPEN_READ, error);
    if (!file)
        return NULL;
    size_t size = (size_t)path_info(path).bytes;
    char *text = size <= size_max ? allocate(size + 1, 1) : NULL;
    if (!text) {
        error_set(error, "%s is larger than %zu bytes", path, size_max);
    } else if (fread(text, 1, size, file) != size) {
        error_set(error, "cannot read %s: %s", path,
                  ferror(file) ? strerror(errno) : "it changed while it was being read");
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

size_t file_read_at(const char *path, int64_t offset, void *bytes, size_t size, PathInfo *info)
{
    *info = (PathInfo){0};
    uv_file file = fs_open(path, UV_FS_O_RDONLY | OS_OPEN_PLAIN_FILE, 0);
    if (file < 0)
        return 0;
    uv_fs_t request;
    if (FS_CALL(&request, fstat, file) == 0)
        *info = info_from(&request.statbuf);
    int count = info->kind == PATH_FILE ? fs_read(file, bytes, size, offset) : 0;
    fs_close(file);
    return (size_t)max_int(count, 0);
}

bool file_remove(const char *path, Error *error)
{
    uv_fs_t request;
    int code = FS_CALL(&request, unlink, path);
    return !code || code == UV_ENOENT ||
           error_set(error, "cannot remove %s: %s", path, os_error_text(code));
}
