/* A page cannot read the system's fonts. It fetches the site's, each when it is first needed. */
#include "common/platform/font_files.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/browser/js.h"
#include "common/platform/files.h"

struct FontFiles {
    char path[PATH_SIZE];
};

FontFiles *font_files_open(void)
{
    return allocate(1, sizeof(FontFiles));
}

void font_files_close(FontFiles *files)
{
    free(files);
}

FontFileStatus font_files_load(FontFiles *files, const char *name, FontData *data)
{
    Error error;
    if (!path_join(files->path, JS_FONT_FOLDER, name, &error))
        return FONT_FILE_MISSING;
    if (!path_exists(files->path))
        return js_font_fetch(name) ? FONT_FILE_PENDING : FONT_FILE_MISSING;
    data->size = (size_t)path_info(files->path).bytes;
    data->bytes = file_read(files->path, data->size, &error);
    return data->bytes ? FONT_FILE_LOADED : FONT_FILE_MISSING;
}
