#include "common/platform/font_files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/util.h"
#include "common/platform/files.h"
#include "common/platform/process.h"

enum { FONT_BYTES_MAX = 256 << 20, FOLDER_DEPTH_MAX = 4 };

/* Every system's folders are listed, because one that is not there costs nothing. */
static const struct {
    const char *variable; /* the environment variable that `folder` is within, or NULL */
    const char *folder;
} SYSTEM_FOLDERS[] = {
    {NULL, "/usr/share/fonts"},
    {NULL, "/usr/local/share/fonts"},
    {"HOME", ".local/share/fonts"},
    {"HOME", ".fonts"},
    {NULL, "/System/Library/Fonts"},
    {NULL, "/Library/Fonts"},
    {"HOME", "Library/Fonts"},
    {"WINDIR", "Fonts"},
    {"LOCALAPPDATA", "Microsoft/Windows/Fonts"},
};

struct FontFiles {
    bool system_listed; /* the system's folders are read only once, and only if needed */
    char **paths;
    int count, capacity;
};

FontFiles *font_files_open(void)
{
    return allocate(1, sizeof(FontFiles));
}

void font_files_close(FontFiles *files)
{
    for (int i = 0; i < files->count; i++)
        free(files->paths[i]);
    free(files->paths);
    free(files);
}

static void add_path(FontFiles *files, const char *path)
{
    size_t size = strlen(path) + 1;
    files->paths = array_reserve(files->paths, files->count, &files->capacity, sizeof(char *));
    files->paths[files->count++] = memcpy(allocate(size, 1), path, size);
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited */
static void list_folder(FontFiles *files, const char *folder, int depth)
{
    FolderEntry *entries;
    int count = folder_list(folder, &entries);
    for (int i = 0; i < count; i++) {
        char path[PATH_SIZE];
        if (!path_join(path, folder, entries[i].name, &(Error){0}))
            continue;
        if (path_info(path).kind != PATH_FOLDER)
            add_path(files, path);
        else if (depth < FOLDER_DEPTH_MAX)
            list_folder(files, path, depth + 1);
    }
    free(entries);
}

static void list_system_folders(FontFiles *files)
{
    for (int i = 0; i < COUNT_OF(SYSTEM_FOLDERS); i++) {
        const char *variable = SYSTEM_FOLDERS[i].variable, *folder = SYSTEM_FOLDERS[i].folder;
        const char *parent = variable ? environment_get(variable) : NULL;
        char path[PATH_SIZE];
        if (!variable)
            list_folder(files, folder, 0);
        else if (parent && path_join(path, parent, folder, &(Error){0}))
            list_folder(files, path, 0);
    }
    files->system_listed = true;
}

static bool read_font(const char *path, FontData *data)
{
    data->size = (size_t)path_info(path).bytes;
    data->bytes = file_read(path, FONT_BYTES_MAX, &(Error){0});
    return data->bytes != NULL;
}

FontFileStatus font_files_load(FontFiles *files, const char *name, FontData *data)
{
    char folder[PATH_SIZE], path[PATH_SIZE];
    if (path_find_resource(folder, "fonts") && path_join(path, folder, name, &(Error){0}) &&
        read_font(path, data))
        return FONT_FILE_LOADED;
    if (!files->system_listed)
        list_system_folders(files);
    for (int i = 0; i < files->count; i++)
        if (strcasecmp(path_last_part(files->paths[i]), name) == 0 &&
            read_font(files->paths[i], data))
            return FONT_FILE_LOADED;
    return FONT_FILE_MISSING;
}
