#include "common/platform/file_lock.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/fs.h"

struct FileLock {
    uv_file file;
};

LockResult file_lock_take(const char *path, FileLock **lock, Error *error)
{
    *lock = NULL;
    uv_file file = fs_open(path, UV_FS_O_RDWR | UV_FS_O_CREAT, 0600);
    int code = file < 0 ? file : os_lock(file, false);
    if (!code) {
        *lock = allocate(1, sizeof **lock);
        (*lock)->file = file;
        return LOCK_TAKEN;
    }
    if (file >= 0)
        fs_close(file);
    error_set(error, "%s", os_error_text(code));
    return code == UV_EAGAIN ? LOCK_BUSY : LOCK_FAILED;
}

void file_lock_release(FileLock *lock)
{
    if (lock)
        fs_close(lock->file);
    free(lock);
}
