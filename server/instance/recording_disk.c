#include "server/instance/recording_disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/util.h"
#include "common/platform/clock.h"

/* Some file systems round a file's date up by as much as this. */
enum { DATE_PRECISION_S = 2 };

static void set_date(const RecordingDisk *disk, const char *name, int64_t unix_s)
{
    char path[PATH_SIZE];
    Error ignored; /* the file then keeps its place in the order, which does no other harm */
    if (path_join(path, disk->folder, name, &ignored))
        path_set_modified_time(path, unix_s, &ignored);
}

/* Files dated in the future would count as newer than every new recording, which would then be the
 * first to be deleted. This moves them back to before the present, in the same order, and behind
 * the recording that is being written. */
static void repair_dates(const RecordingDisk *disk, const RecordingFolder *folder)
{
    int64_t latest_s = unix_time_s();
    if (folder->count == 0 || folder->files[0].changed_s <= latest_s + DATE_PRECISION_S)
        return;
    if (disk->name[0])
        set_date(disk, disk->name, latest_s);
    for (int i = 0; i < folder->count; i++) {
        const StoredRecording *file = &folder->files[i];
        if (strcmp(file->name, disk->name) == 0)
            continue;
        latest_s -= DATE_PRECISION_S;
        if (file->changed_s < latest_s)
            break;
        set_date(disk, file->name, latest_s);
    }
}

static void delete_oldest(const RecordingDisk *disk, const RecordingFolder *folder,
                          int64_t keep_bytes)
{
    for (int i = 0; i < folder->count; i++) {
        char path[PATH_SIZE];
        Error ignored;
        keep_bytes -= folder->files[i].bytes;
        if (keep_bytes < 0 && path_join(path, disk->folder, folder->files[i].name, &ignored))
            file_remove(path, &ignored);
    }
}

bool recording_disk_begin(RecordingDisk *disk, int64_t started_s, const char *label,
                          int64_t keep_bytes, Error *error)
{
    RecordingFolder folder = recording_folder_read(disk->folder);
    repair_dates(disk, &folder);
    delete_oldest(disk, &folder, keep_bytes);
    free(folder.files);
    disk->file =
        recording_file_create(disk->folder, started_s, label, disk->name, sizeof disk->name, error);
    if (!disk->file)
        disk->name[0] = '\0';
    return disk->file;
}

bool recording_disk_write(RecordingDisk *disk, const uint8_t *bytes, size_t size, Error *error)
{
    if (!disk->file || (fwrite(bytes, size, 1, disk->file) == 1 && fflush(disk->file) == 0))
        return true;
    error_set(error, "%s ends here: %s", disk->name, strerror(errno));
    recording_disk_end(disk);
    return false;
}

static void withhold(RecordingDisk *disk, const char name[RECORDING_NAME_SIZE])
{
    double now_s = monotonic_s();
    int count = 0;
    for (int i = 0; i < disk->withheld_count; i++)
        if (disk->withheld[i].until_s > now_s)
            disk->withheld[count++] = disk->withheld[i];
    disk->withheld =
        array_reserve(disk->withheld, count, &disk->withheld_capacity, sizeof *disk->withheld);
    memcpy(disk->withheld[count].name, name, RECORDING_NAME_SIZE);
    disk->withheld[count].until_s = now_s + disk->delay_s;
    disk->withheld_count = count + 1;
}

void recording_disk_end(RecordingDisk *disk)
{
    if (!disk->file)
        return;
    fclose(disk->file);
    disk->file = NULL;
    RecordingFolder folder = recording_folder_read(disk->folder);
    repair_dates(disk, &folder);
    free(folder.files);
    withhold(disk, disk->name);
    disk->name[0] = '\0';
}

/* Names are compared in any letter case, because some file systems open them that way. */
static bool may_send(const RecordingDisk *disk, const char *name)
{
    double now_s = monotonic_s();
    for (int i = 0; i < disk->withheld_count; i++)
        if (disk->withheld[i].until_s > now_s && strcasecmp(name, disk->withheld[i].name) == 0)
            return false;
    return recording_name_is_safe(name) && strcasecmp(name, disk->name) != 0;
}

RecordingFolder recording_disk_offered(const RecordingDisk *disk)
{
    RecordingFolder folder = recording_folder_read(disk->folder);
    int kept = 0;
    for (int i = 0; i < folder.count; i++)
        if (may_send(disk, folder.files[i].name) && folder.files[i].bytes <= UINT32_MAX)
            folder.files[kept++] = folder.files[i];
    folder.count = kept;
    return folder;
}

void recording_disk_list(const RecordingDisk *disk, uint32_t skip, MsgRecordings *list)
{
    list->count = 0;
    RecordingFolder folder = recording_disk_offered(disk);
    for (int64_t i = skip; i < folder.count && list->count < RECORDINGS_LISTED_MAX; i++) {
        const StoredRecording *file = &folder.files[i];
        memcpy(list->files[list->count].name, file->name, RECORDING_NAME_SIZE);
        list->files[list->count++].bytes = (uint32_t)file->bytes;
    }
    free(folder.files);
}

size_t recording_disk_read(const RecordingDisk *disk, const MsgFetchRecording *request,
                           uint8_t bytes[RECORDING_BATCH_BYTES])
{
    char path[PATH_SIZE];
    if (!may_send(disk, request->name) ||
        !path_join(path, disk->folder, request->name, &(Error){0}))
        return 0;
    return file_read_at(path, request->offset, bytes, RECORDING_BATCH_BYTES, &(PathInfo){0});
}

void recording_disk_close(RecordingDisk *disk)
{
    recording_disk_end(disk);
    free(disk->withheld);
}
