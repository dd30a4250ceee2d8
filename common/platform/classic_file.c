#include "common/platform/classic_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/platform/files.h"

bool classic_file_read(const char *path, ClassicSave *save, Error *error)
{
    FILE *file = file_open(path, FILE_OPEN_READ, error);
    if (!file)
        return false;
    uint8_t bytes[CLASSIC_BBC_SIZE + 1]; /* the extra byte detects a file that is too long */
    size_t size = fread(bytes, 1, sizeof bytes, file);
    const char *cause =
        ferror(file) ? strerror(errno) : classic_save_decode(save, bytes, size, path);
    fclose(file);
    return !cause || error_set(error, "cannot read %s: %s", path, cause);
}
