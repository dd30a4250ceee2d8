#include "common/platform/input_stream.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/fs.h"

enum { STANDARD_INPUT = 0 };

struct InputStream {
    uv_file file;
};

InputStream *input_stream_open(const char *path, Error *error)
{
    uv_file file = strcmp(path, "-") == 0 ? STANDARD_INPUT : fs_open(path, UV_FS_O_RDONLY, 0);
    if (file < 0) {
        error_set(error, "%s", os_error_text(file));
        return NULL;
    }
    InputStream *stream = allocate(1, sizeof *stream);
    stream->file = file;
    return stream;
}

InputStatus input_stream_read(InputStream *stream, char *bytes, size_t size, size_t *count,
                              Error *error)
{
    int result = os_is_readable(stream->file) ? fs_read(stream->file, bytes, size, -1) : UV_EAGAIN;
    *count = (size_t)max_int(result, 0);
    if (result >= 0)
        return result > 0 ? INPUT_READ : INPUT_ENDED;
    if (result == UV_EAGAIN)
        return INPUT_WAITING;
    error_set(error, "%s", os_error_text(result));
    return INPUT_FAILED;
}

void input_stream_close(InputStream *stream)
{
    if (stream->file != STANDARD_INPUT)
        fs_close(stream->file);
    free(stream);
}
