/* libuv's file calls in their blocking form, each with its request cleaned up. Only common/platform
 * includes this header. A negative result is an error code for os_error_text(). */
#pragma once

#include "common/platform/os.h"

static inline int fs_finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

/* FS_CALL(&request, unlink, path) runs uv_fs_unlink. A stat's result stays in request.statbuf. */
#define FS_CALL(request, call, ...) \
    fs_finish(request, uv_fs_##call(NULL, request, __VA_ARGS__, NULL))

static inline int fs_open(const char *path, int flags, int permissions)
{
    uv_fs_t request;
    return FS_CALL(&request, open, path, flags, permissions);
}

static inline void fs_close(uv_file file)
{
    uv_fs_t request;
    FS_CALL(&request, close, file);
}

static inline int fs_sync_and_close(uv_file file)
{
    uv_fs_t request;
    int code = FS_CALL(&request, fsync, file);
    fs_close(file);
    return code;
}

/* An `offset` of -1 reads from the file's present position. Returns the count of bytes. */
static inline int fs_read(uv_file file, void *bytes, size_t size, int64_t offset)
{
    uv_fs_t request;
    uv_buf_t buffer = uv_buf_init(bytes, (unsigned)size);
    return FS_CALL(&request, read, file, &buffer, 1, offset);
}

/* Returns the count of bytes, which may be less than `size`. */
static inline int fs_write(uv_file file, const void *bytes, size_t size)
{
    uv_fs_t request;
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    return FS_CALL(&request, write, file, &buffer, 1, -1);
}

static inline int fs_write_all(uv_file file, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        int count = fs_write(file, bytes + done, size - done);
        if (count < 0)
            return count;
        done += (size_t)count;
    }
    return 0;
}
