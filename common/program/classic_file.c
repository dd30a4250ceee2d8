#include "common/program/classic_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool classic_file_read(const char *path, ClassicSave *save, Problem *problem)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return problem_set(problem, "cannot open %s: %s", path, strerror(errno));
    uint8_t bytes[CLASSIC_BBC_SIZE + 1]; /* one over, to notice a file that is too long */
    size_t size = fread(bytes, 1, sizeof bytes, file);
    const char *cause =
        ferror(file) ? strerror(errno) : classic_save_decode(save, bytes, size, path);
    fclose(file);
    return !cause || problem_set(problem, "cannot read %s: %s", path, cause);
}
