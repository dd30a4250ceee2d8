#include "common/platform/classic_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text_buffer.h"
#include "common/base/util.h"
#include "common/platform/files.h"

enum { FILE_BYTES_MAX = CLASSIC_FILE_MB_MAX << 20 };

static bool read_list(const char *path, ClassicList *list, Error *error)
{
    FILE *file = file_open(path, FILE_OPEN_READ, error);
    if (!file)
        return false;
    uint8_t *bytes = allocate(FILE_BYTES_MAX + 1, 1); /* the extra one detects a longer file */
    size_t size = fread(bytes, 1, FILE_BYTES_MAX + 1, file);
    bool read = ferror(file) ? error_set(error, "%s", strerror(errno))
                : size > FILE_BYTES_MAX
                    ? error_set(error, "the file is too long: over %d MB", CLASSIC_FILE_MB_MAX)
                    : classic_list_decode(list, bytes, size, path, error);
    fclose(file);
    free(bytes);
    return read || error_set(error, "cannot read %s: %s", path, error->text);
}

/* Cuts the #NAME off a path and returns NAME, or NULL. Either part may have a # of its own. */
static const char *split_off_name(char *path)
{
    if (path_exists(path))
        return NULL;
    for (char *mark = strchr(path, '#'); mark; mark = strchr(mark + 1, '#')) {
        *mark = '\0';
        if (path_info(path).kind == PATH_FILE)
            return mark + 1;
        *mark = '#';
    }
    return NULL;
}

static bool append_names(const ClassicList *list, Error *error)
{
    TextBuffer names = {0};
    for (int i = 0; i < list->count; i++)
        text_buffer_printf(&names, "%s%s", i ? ", " : "", list->entries[i].name);
    error_set(error, "%s: %s", error->text, text_buffer_text(&names));
    text_buffer_free(&names);
    return false;
}

static bool keep_only(ClassicList *list, const char *path, const char *name, Error *error)
{
    const ClassicEntry *entry = classic_list_find(list, name);
    if (!entry) {
        error_set(error, "%s holds no commander called %s, but only", path, name);
        return append_names(list, error);
    }
    list->entries[0] = *entry;
    list->count = 1;
    return true;
}

ClassicList *classic_file_list(const char *path, Error *error)
{
    char file[PATH_SIZE];
    snprintf(file, sizeof file, "%s", path);
    const char *name = split_off_name(file);
    ClassicList *list = allocate(1, sizeof *list);
    if (read_list(file, list, error) && (!name || keep_only(list, file, name, error)))
        return list;
    free(list);
    return NULL;
}

bool classic_file_read(const char *path, ClassicSave *save, Error *error)
{
    ClassicList *list = classic_file_list(path, error);
    if (!list)
        return false;
    bool single = list->count == 1;
    *save = list->entries[0].save;
    if (!single) {
        error_set(error, "%s holds %d commanders. Add #NAME to its path, with one of these", path,
                  list->count);
        append_names(list, error);
    }
    free(list);
    return single;
}
