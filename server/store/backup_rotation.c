#include "server/store/backup_rotation.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/store/backup.h"
#include "server/store/data_folder.h"

#define KIND "auto"

typedef struct {
    char name[FILE_NAME_SIZE];
    bool finished;
    int number;
    int64_t made_s;
} AutoBackup;

typedef struct {
    char folder[PATH_SIZE];
    AutoBackup *items; /* those that a crash left unfinished, and then the rest, oldest first */
    int count;
} Listing;

static int compare_age(const void *first, const void *second)
{
    const AutoBackup *a = first, *b = second;
    if (a->finished != b->finished)
        return a->finished - b->finished;
    return a->number != b->number ? a->number - b->number : strcmp(a->name, b->name);
}

/* False for anything else in the folder, including a backup that the host has renamed to keep. */
static bool describe(const char *folder, const char *name, AutoBackup *backup)
{
    static const char PREFIX[] = KIND "-";
    char path[PATH_SIZE];
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0 || !path_join(path, folder, name, &(Error){0}))
        return false;
    const char *rest = time_parse_utc(name + strlen(PREFIX), TIME_ISO_IN_NAME, &backup->made_s);
    if (!rest || (*rest && strcmp(rest, BACKUP_UNFINISHED) != 0))
        return false;
    snprintf(backup->name, sizeof backup->name, "%s", name);
    backup->finished = !*rest;
    backup->number = backup_number(path);
    return true;
}

/* The caller frees `items`. */
static Listing list_backups(const char *data)
{
    Listing listing = {0};
    FolderEntry *entries = NULL;
    int count = path_join(listing.folder, data, DATA_BACKUPS_FOLDER, &(Error){0})
                    ? folder_list(listing.folder, &entries)
                    : 0;
    listing.items = allocate(count + 1, sizeof *listing.items);
    for (int i = 0; i < count; i++)
        listing.count += describe(listing.folder, entries[i].name, &listing.items[listing.count]);
    free(entries);
    qsort(listing.items, listing.count, sizeof *listing.items, compare_age);
    return listing;
}

static const AutoBackup *newest_of(const Listing *listing)
{
    const AutoBackup *last = &listing->items[max_int(listing->count - 1, 0)];
    return listing->count > 0 && last->finished ? last : NULL;
}

static void remove_listed(const Listing *listing, int index)
{
    char path[PATH_SIZE];
    if (path_join(path, listing->folder, listing->items[index].name, &(Error){0}))
        backup_remove(path);
}

bool backup_rotate(const char *data, int keep, int64_t unix_s, char path[PATH_SIZE], Error *error)
{
    if (!data_folder_find_store(path, data, &(Error){0}))
        return error_set(error, "%s is no longer in %s", DATA_STORE_FILE, data);
    Listing older = list_backups(data);
    int removed = 0;
    while (removed < older.count && !older.items[removed].finished)
        remove_listed(&older, removed++);
    const AutoBackup *newest = newest_of(&older);
    bool made = backup_choose_path(path, data, KIND, unix_s, error) &&
                backup_make_numbered(data, path, newest ? newest->number + 1 : 1, error);
    while (made && older.count - removed > max_int(keep - 1, 0))
        remove_listed(&older, removed++);
    free(older.items);
    return made;
}

int64_t backup_newest_age_s(const char *data, int64_t unix_s)
{
    Listing listing = list_backups(data);
    const AutoBackup *newest = newest_of(&listing);
    int64_t age_s =
        newest && newest->made_s <= unix_s ? unix_s - newest->made_s : BACKUP_AGE_UNKNOWN;
    free(listing.items);
    return age_s;
}
