/* The "Saving" part of files.h. A file is written under a temporary name beside its destination,
 * synced, and only then given its real name. */
#include <string.h>

#include "common/platform/files.h"
#include "common/platform/fs.h"

enum { LINKS_FOLLOWED_MAX = 40, COPY_BUFFER_BYTES = 16 * 1024 };

static bool report(int code, const char *path, Error *error)
{
    return !code || error_set(error, "cannot write %s: %s", path, os_error_text(code));
}

static int sync_parent(const char *path)
{
    char parent[PATH_SIZE];
    return os_sync(path_parent(parent, path));
}

bool path_sync(const char *path, Error *error)
{
    return report(os_sync(path), path, error);
}

/* Unlike path_resolve(), this also finds a target that does not exist yet. */
static int follow_links(char target[PATH_SIZE], const char *path)
{
    if (snprintf(target, PATH_SIZE, "%s", path) >= PATH_SIZE)
        return UV_ENAMETOOLONG;
    for (int followed = 0; path_link_info(target).kind == PATH_LINK; followed++) {
        uv_fs_t request;
        int code = uv_fs_readlink(NULL, &request, target, NULL);
        if (!code) {
            const char *next = request.ptr;
            int kept = path_is_absolute(next) ? 0 : (int)(path_last_part(target) - target);
            if (snprintf(target + kept, PATH_SIZE - kept, "%s", next) >= PATH_SIZE - kept)
                code = UV_ENAMETOOLONG;
        }
        uv_fs_req_cleanup(&request);
        if (code || followed == LINKS_FOLLOWED_MAX)
            return code ? code : UV_ELOOP;
    }
    return 0;
}

/* Renaming onto a device such as /dev/null would replace the device itself. */
static bool find_target(char target[PATH_SIZE], const char *path, Error *error)
{
    return report(follow_links(target, path), path, error) &&
           (path_info(target).kind != PATH_OTHER ||
            error_set(error, "cannot write %s: it is not a plain file", path));
}

/* Fills a new file from `source`, and returns a libuv error code. */
typedef int Filler(uv_file file, const void *source);

static int save(const char *target, Filler *fill, const void *source, FileWriteMode mode)
{
    char draft[PATH_SIZE + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", target);
    uv_fs_t request;
    uv_file file = uv_fs_mkstemp(NULL, &request, draft, NULL);
    if (file >= 0)
        snprintf(draft, sizeof draft, "%s", request.path);
    uv_fs_req_cleanup(&request);
    if (file < 0)
        return file;
    os_keep_private(draft);
    int code = fill(file, source), sync_error = fs_sync_and_close(file);
    if (!code && sync_error != UV_EINVAL) /* which means that this file system cannot sync */
        code = sync_error;
    if (!code && mode == FILE_REPLACE)
        code = os_rename(draft, target);
    else if (!code)
        code = os_rename_unless_taken(draft, target);
    FS_CALL(&request, unlink, draft);
    return code ? code : sync_parent(target);
}

static int fill_with_text(uv_file file, const void *text)
{
    return fs_write_all(file, text, strlen(text));
}

static int fill_with_copy(uv_file file, const void *path)
{
    uv_file original = fs_open(path, UV_FS_O_RDONLY, 0);
    if (original < 0)
        return original;
    char bytes[COPY_BUFFER_BYTES];
    int code = 0;
    for (int count; !code && (count = fs_read(original, bytes, sizeof bytes, -1)) != 0;)
        code = count < 0 ? count : fs_write_all(file, bytes, (size_t)count);
    fs_close(original);
    return code;
}

bool file_write(const char *path, const char *text, FileWriteMode mode, Error *error)
{
    char target[PATH_SIZE];
    return find_target(target, path, error) &&
           report(save(target, fill_with_text, text, mode), path, error);
}

bool file_copy(const char *from, const char *to, FileWriteMode mode, Error *error)
{
    char target[PATH_SIZE];
    if (!find_target(target, to, error))
        return false;
    int code = save(target, fill_with_copy, from, mode);
    return !code || error_set(error, "cannot copy %s to %s: %s", from, to, os_error_text(code));
}

bool path_rename(const char *from, const char *to, Error *error)
{
    char target[PATH_SIZE];
    if (!find_target(target, to, error))
        return false;
    int code = os_rename(from, target);
    if (code == UV_EXDEV) /* the link leads to another disk */
        return file_copy(from, to, FILE_REPLACE, error) && file_remove(from, error);
    return report(code ? code : sync_parent(target), to, error);
}
