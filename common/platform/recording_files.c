#include "common/platform/recording_files.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"

#define EXTENSION ".wsr"

static int newest_first(const void *a, const void *b)
{
    const StoredRecording *first = a, *second = b;
    if (first->changed_s != second->changed_s)
        return first->changed_s < second->changed_s ? 1 : -1;
    return (first->changed_ns < second->changed_ns) - (first->changed_ns > second->changed_ns);
}

RecordingFolder recording_folder_read(const char *folder)
{
    FolderEntry *entries;
    int entry_count = folder_list(folder, &entries);
    RecordingFolder found = {.files = allocate(entry_count, sizeof *found.files)};
    for (const FolderEntry *entry = entries; entry < entries + entry_count; entry++) {
        const char *extension = strrchr(entry->name, '.');
        const PathInfo *info = &entry->info;
        if (info->kind != PATH_FILE || !extension || strcmp(extension, EXTENSION) != 0)
            continue;
        StoredRecording *file = &found.files[found.count++];
        *file = (StoredRecording){"", info->bytes, info->changed_s, info->changed_ns};
        snprintf(file->name, sizeof file->name, "%s", entry->name);
    }
    free(entries);
    qsort(found.files, found.count, sizeof *found.files, newest_first);
    return found;
}

void recording_file_name(int64_t unix_s, const char *label, char *name, size_t name_size)
{
    snprintf(name, name_size, "%s-%s" EXTENSION, time_format_utc(unix_s, TIME_COMPACT).text, label);
}

FILE *recording_file_create(const char *folder, int64_t unix_s, const char *label, char *name,
                            size_t name_size, Error *error)
{
    if (!folder_create(folder, error))
        return NULL;
    char path[PATH_SIZE];
    TimeText stamp = time_format_utc(unix_s, TIME_COMPACT);
    recording_file_name(unix_s, label, name, name_size);
    for (int number = 2; path_join(path, folder, name, error); number++) {
        FILE *file = file_open(path, FILE_OPEN_NEW, error);
        if (file || path_link_info(path).kind == PATH_MISSING)
            return file;
        snprintf(name, name_size, "%s-%s-%d" EXTENSION, stamp.text, label, number);
    }
    return NULL;
}
